"""The scorecard on the battle page: its rows, when it takes the stage, and the step that leads on from it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from battles.forms.offers import Offer
from battles.table.dock import Due
from battles.table.kept import KeptTable
from battles.table.regions import Region, as_json
from rules_core.battle.effects import PhaseBegun
from rules_core.battle.scoring import AT_THE_END, ScoreLine, summed
from rules_core.battle.state import State
from rules_core.engine.log import Log
from rules_core.engine.mission_choice import plays_red, printed_mission
from rules_core.engine.scorecard import Row, Scorecard, Standing, has_claims, scorecard
from rules_core.forms import Button, EntryForm
from rules_core.missions.objectives import MOST_ROUNDS, Objective
from rules_core.refusal import Refusal

VIEWS = ("score", "ending")  # The second is the scorecard on the way to ending the battle.
END = {"type": "end", "interactive": "all"}
KEYS_IN_A_ROW = 5  # Where there are more counts, the last key opens the rest.


class Line(NamedTuple):
    """A row of the scorecard. Where it has a side's `claims`, its `keys` set them."""

    title: str
    detail: str = ""
    points: str = ""
    side: int = 0  # From 1, if it is one side's.
    id: str = ""
    claims: int | None = None
    keys: tuple[Button, ...] = ()
    further: tuple[Button, ...] = ()


class Scoring(NamedTuple):
    """Where a battle stands towards its scorecard."""

    due: bool  # It takes the stage.
    onward: Offer | None  # The dock's main button while it is on show.
    first: dict[str, str]  # The view that comes before each tap that would leave claims behind, by what the tap sends.


def scoring_now(log: Log[Any], due: Due) -> Scoring:
    state, phases = log.state, log.ruleset.battles.phases
    is_due = phases.closing(state) and not (state.ended or state.pending or due.unit)
    offers = [offer for offer in (due.onward, *(form.offer for form in due.forms)) if offer]
    closers = [offer for offer in offers if _closes_the_round(state, offer)]
    step = closers[0] if closers else due.onward if is_due else None
    if state.ended or not has_claims(state):
        return Scoring(is_due, step, {})
    first = {as_json(END): "ending"}
    for offer in closers:
        view = "ending" if offer.form.entry["type"] == "end" else "score"
        first |= dict.fromkeys((offer.ref, as_json(offer.form.entry)), view)
    return Scoring(is_due, _after_the_claims(closers[0], phases.round_word) if closers else step, first)


def _after_the_claims(closer: Offer, round_word: str) -> Offer:
    """The end asks about all that was never claimed, since the other side may have a secret to claim."""
    form = closer.form
    if form.entry["type"] == "end":
        return Offer(EntryForm(form.label, END), closer.title)
    return Offer(EntryForm(f"Begin {round_word} {form.entry['round']}", form.entry), closer.title)


def _closes_the_round(state: State[Any], offer: Offer) -> bool:
    entry = offer.form.entry
    return not offer.form.fields and (entry["type"] == "end" or entry.get("round", 0) > state.round)


def scorecard_regions(
    page: Mapping[str, Any], table: KeptTable, *, own: list[str], names: dict[str, str], asked: int | None
) -> tuple[Region, Region]:
    """The scorecard for the round `asked` for, and the mission's card.

    Out of sight, a marker can change it only through the score. It is worked out afresh whenever it is on show.
    """
    log, playing = table.log, page["playing"]
    state = log.state
    number = asked if asked and asked <= max(state.round, state.last_round or 0) else state.round
    moment = (state.round, state.phase, state.ended, state.mission, state.awards, state.revealed, state.played)
    basis = (moment, page["result"].lines, [unit.loss for unit in state.units.values()], names, number, playing)
    reader = sorted({*own, *log.sides_seen()})

    def make() -> Region:
        context = _context(log, page["due"], reader, names, number, playing=playing)
        return Region("scorecard", "scorecard/card", context, plain_data=True)

    def mission() -> Region:
        red = plays_red(state)
        named = {"mission": printed_mission(state), "red": names[red], "blue": names[state.opponent_of(red)]}
        word = {"round_word": log.ruleset.battles.phases.round_word}
        return Region("mission", "scorecard/mission", named | word, plain_data=True)

    key, on_show = ("scorecard", *reader), page["view"] in VIEWS
    afresh = table.memo.once((*key, number, playing), make, while_same=names) if on_show else None
    if afresh:
        table.lasting.keep(key, afresh, while_same=basis)
    return (
        afresh or table.lasting.once(key, make, while_same=basis),
        table.lasting.once("mission", mission, while_same=(state.mission, plays_red(state), names)),
    )


def _context(
    log: Log[Any], due: Due, reader: list[str], names: dict[str, str], number: int, *, playing: bool
) -> dict[str, Any]:
    state, rules = log.state, log.ruleset.battles
    card = scorecard(rules, state, reader, number)
    rows = _Rows(log, names, number, playing=playing, shared_phone=len(reader) > 1)
    secrets = [line for row in card.rows for line in rows.of(row, hidden=True)]
    secrets += [rows.would_score(line) for line in card.hidden]
    return {
        "title": card.mission.name if card.mission else "The score",
        "typed": bool(card.mission and card.mission.typed and not state.ended),
        "round_word": rules.phases.round_word,
        "round": number,
        "now": state.round,
        "last_round": state.last_round,
        "lines": [*(line for row in card.rows for line in rows.of(row, hidden=False)), *rows.others(card)],
        "secrets": secrets,
        "shared_phone": rows.shared_phone,
        "choices": [(names[each.side], each) for each in card.choices if each.owed and playing],
        "closing": _closing(log, due) if number == state.round and not state.ended else None,
        "rounds": list(_rounds(state, card)),
        "playing": playing,
    }


class _Rows:
    def __init__(self, log: Log[Any], names: dict[str, str], number: int, *, playing: bool, shared_phone: bool) -> None:
        state, self.round_word = log.state, log.ruleset.battles.phases.round_word
        self.shared_phone = shared_phone
        self.state, self.names, self.number, self.playing = state, names, number, playing
        self.places = {side.id: place for place, side in enumerate(state.setup.sides, start=1)}

    def of(self, row: Row, *, hidden: bool) -> Iterator[Line]:
        objective, standings = row.objective, [each for each in row.standings if each.hidden == hidden]
        if objective.secret:
            yield from (self._secret(objective, each) for each in standings)
        elif standings and not objective.claimed:
            yield self._counted(objective, standings)
        elif standings and self.number < (objective.from_round or 1):
            yield Line(objective.name, objective.terms_in(self.round_word, self.state.last_round))
        else:
            yield from (self._claims(objective, each, self._owned(each.side, objective.name)) for each in standings)

    def others(self, card: Scorecard) -> Iterator[Line]:
        for line in summed(card.others):
            yield Line(line.why, self.names[line.side], f"{line.points:+}")

    def would_score(self, line: ScoreLine) -> Line:
        return Line(self._secret_title(line.side, line.why), f"It would score {line.points} now")

    def _claims(self, objective: Objective, standing: Standing, title: str) -> Line:
        side, taps = self.places[standing.side], standing.taps if self.playing else ()
        each = f"{objective.points} VP" + (" each" if 1 not in (objective.most, objective.most_a_round) else "")
        detail = f"{self.names[standing.side]} {standing.progress}" if standing.progress else each
        shown = len(taps) if len(taps) <= KEYS_IN_A_ROW else KEYS_IN_A_ROW - 1
        return Line(
            title,
            detail + (". A claim reveals it" if standing.hidden and taps else ""),
            side=side,
            id=f"claims-{self.number}-{self.state.objectives.index(objective)}-{side}",
            claims=standing.count if self.number >= (objective.from_round or 1) else None,
            keys=taps[:shown],
            further=taps[shown:],
        )

    def _counted(self, objective: Objective, standings: list[Standing]) -> Line:
        told = objective.bands or objective.per == "enemy-leader-destroyed"
        progress = " ".join(f"{self.names[each.side]} {each.progress}." for each in standings)
        points = "–".join(str(each.points) for each in standings)
        title = objective.name if len(standings) > 1 else self._owned(standings[0].side, objective.name)
        return Line(title, progress if told else objective.terms, points)

    def _secret(self, objective: Objective, standing: Standing) -> Line:
        title = (self._secret_title if standing.hidden else self._owned)(standing.side, objective.name)
        if objective.claimed:
            return self._claims(objective, standing, title)
        return self._counted(objective, [standing])._replace(title=title)

    def _owned(self, side: str, name: str) -> str:
        owner = self.names[side]
        return f"{owner}’ {name}" if owner.endswith("s") else f"{owner}’s {name}"

    def _secret_title(self, side: str, name: str) -> str:
        return f"{self._owned(side, 'secret') if self.shared_phone else 'Your secret'}: {name}"


def _closing(log: Log[Any], due: Due) -> tuple[str, list[Line]] | None:
    """What the round's last phase has done. For players who log no phases, what closing the round will do."""
    state, phases = log.state, log.ruleset.battles.phases
    told: tuple[str, ...] = ()
    if phases.closing(state):
        title, begun = f"This {phases.labels[state.phase or '']} phase", PhaseBegun(state.round, state.phase or "")
        outcomes = (log.outcome(number) for number in range(len(log.records), 1, -1))
        told = next((outcome.lines for outcome in outcomes if begun in outcome.effects), ())
    else:
        title = f"As the {phases.round_word} ends"
        if due.onward and due.onward.form.entry.get("round", 0) > state.round:
            with suppress(Refusal):
                told = log.decide(due.onward.form.entry).outcome.lines
    lines = [Line(head, rest[:1].upper() + rest[1:]) for head, _, rest in (line.partition(": ") for line in told)]
    lines += [Line(f"{name} ends", f"It goes out of play with this {phases.round_word}") for name in due.lead.ending]
    return (title, lines) if lines else None


def _rounds(state: State[Any], card: Scorecard) -> Iterator[tuple[int, str]]:
    """Each round with its points, where points go by round. One still to come is for players who log no rounds."""
    if card.by_round.keys() == {AT_THE_END} and not any(each.claimed for each in state.objectives):
        return
    last = max(state.round, state.last_round or 0)
    scored = {int(name) for name in card.by_round if name != AT_THE_END}
    for number in sorted({*range(max(1, last - MOST_ROUNDS + 1), last + 1), *scored}):
        points = card.by_round.get(str(number)) or (dict.fromkeys(card.score, 0) if number <= state.round else {})
        yield number, "–".join(map(str, points.values()))
