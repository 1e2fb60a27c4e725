"""Everything on the battle page, region by region."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import AnonymousUser, User
from django.http import QueryDict

from battles.campaign_port import Role, campaign_port
from battles.forms.offers import Offer
from battles.live.editions import edition_of, followed
from battles.log_cache import history_of
from battles.models import Battle
from battles.selectors import awaits_set_up, commands_of, footing_of, logger_names, seats_of, seen_by, side_names
from battles.table.allies import Allies
from battles.table.board_regions import regions_of
from battles.table.crews import crew_cards
from battles.table.dock import Due, due_now, next_screen, roll_due
from battles.table.hand import hand_shown
from battles.table.kept import kept_table
from battles.table.kills import unclaimed_kill
from battles.table.log_lines import latest_outcome, log_lines
from battles.table.regions import Region
from battles.table.scorecard import VIEWS, scorecard_regions, scoring_now
from battles.table.screens import form_screen, question_screen
from battles.table.secrecy import secrets_shown
from battles.table.terminals import ShownTerminal
from battles.table.undo import undo_button
from rules_core.engine.result import result_of
from sitekit.posts import number_in

RECENT_LINES = 25


@dataclass(frozen=True)
class Board:
    context: dict[str, Any]
    regions: dict[str, Region]
    news: dict[str, Any]  # What the page's script acts on.


def board(
    battle: Battle, role: Role, *, user: User | AnonymousUser, query: QueryDict, draft: QueryDict | None = None
) -> Board:
    """`query` says what to show: a `unit`, an `offer`, all of the `log`, the scorecard's `round`, or the moment `upto`.

    `draft` is the open form as it is filled in so far.
    """
    history = history_of(battle)
    edition = edition_of(followed(battle, history))  # First, so that it is never newer than what is drawn.
    seen = seen_by(history, battle, user)
    last = len(seen.records)
    log = seen.upto(number_in(query, "upto") or last)
    state, seats, table = log.state, seats_of(battle), kept_table(battle.pk, log)
    units, once = [kept.shown for kept in table.terminals], table.memo.once
    result, phases = once("result", lambda: result_of(log.ruleset.battles, state)), log.ruleset.battles.phases
    loggers, most = logger_names(history), None if query.get("log") == "all" else RECENT_LINES
    may_log = role != "viewer" and state.entries == last
    playing = may_log and not state.ended
    allies = Allies(commands_of(battle, user))
    own = allies.sides or [seat.side for seat in seats if user.pk and seat.player_id == user.pk]
    own_side = own[0] if own else None
    names = side_names(seats)
    lead = once("lead", lambda: log.ruleset.battles.lead(state)).for_side(own_side if len(own) == 1 else None)
    due = once(("due", lead.side), lambda: due_now(log, units, names, lead), while_same=(names, lead.units))
    due_unit = allies.followed(due.lead.unit)
    current = _current(units, query.get("unit") or due_unit, own, allies)
    offer = _offer_named(query.get("offer"), units, due) if playing else None
    question = question_screen(log, state.pending, draft, names) if state.pending and playing else None
    # A question comes to the screen of whoever must answer it, and of whoever began its action.
    mine = state.pending and (
        (state.pending.question.side in own and allies.are_asked(log.entry(state.pending.entry) or {}))
        or history.stamps[state.pending.entry - 1].actor_id == user.pk
    )
    logged_last = history.stamps[state.entries - 1].actor_id == user.pk
    following = next_screen(log, due.lead) if playing else None
    roll = roll_due(log, due.lead, own) if playing and due_unit else None
    # A side with nobody in its seat is played from this phone too.
    kept_here = {*own, *log.sides_seen(), *(seat.side for seat in seats if own and not seat.player_id)}
    hand = hand_shown(due.lead, names, kept_here, playing=playing, rivals=names.keys() - kept_here if own else ())
    scoring = once(("scoring", lead.side), lambda: scoring_now(log, due))
    page = {
        "battle": battle,
        "campaign": campaign_port().links(battle) if battle.campaign_id else None,
        "footing": footing_of(battle, seen, user),
        "state": state,
        "round_word": phases.round_word,
        "phase": phases.labels.get(state.phase or "", ""),
        "phases": [phases.moment(state.round, phase) - phases.now(state) for phase in phases.labels],
        "result": result,
        "winner": state.side(result.winner).name if result.winner else "",
        "sides": [(seat, result.score[seat.side]) for seat in seats],
        "names": [(names[seat.side], result.score[seat.side]) for seat in seats],
        "units": units,
        "forces": {side: [each for each in units if str(each.side) == side and not each.is_asset] for side in "12"},
        "current": current,
        "allies": allies,
        "due": due,
        "hand": hand,
        **(crew_cards(battle, history, result, seats, user, allies) if state.ended else {}),
        "flagged": [log.outcome(number).summary for number in log.flagged],
        "last": last,
        "past": state.entries < last,
        "setting_up": awaits_set_up(seen),
        "may_log": may_log,
        "playing": playing,
        "secrets": secrets_shown(history, log),
        # Wherever stratagems are in use, so that it does not tell whether the other side holds any.
        "ending_reveals": bool(history.sealed) or "stratagems" in state.setup.options | state.marks,
        "undo": undo_button(log),
        "latest": None if state.ended else latest_outcome(log),
        "kill": unclaimed_kill(log) if may_log and not state.pending and (logged_last or not allies.owners) else None,
        "question": question,
        "waiting_for": names.get(state.pending.question.side, "") if state.pending else "",
        "view": _view(
            query, form=bool(offer), question=bool(question), mine=bool(mine), hand=bool(hand), scoring=scoring.due
        ),
        "scoring": scoring,
        "battle_id": battle.pk,
        "own_side": own_side,
        "form": offer and form_screen(log, offer, draft, own_side, names),
        "side_names": names,
        "lines": once(("lines", most), lambda: log_lines(history, log, loggers, most=most), while_same=loggers),
    }
    news = {
        "edition": edition,
        "last": last,
        "playing": playing,
        "unit": due_unit,
        "offer": following[1] if following and history.stamps[following[0] - 1].actor_id == user.pk else roll,
        "round": state.round,
        "scoring": scoring.due,
        "scoreFirst": scoring.first,
        "waiting": bool(question),
        "asks": question.ref if question and mine else None,
    }
    scorecard = scorecard_regions(page, table, own=own, names=names, asked=number_in(query, "round"))
    return Board(page, {region.id: region for region in (*regions_of(page, table), *scorecard)}, news)


def _current(units: list[ShownTerminal], wanted: str | None, own: list[str], allies: Allies) -> ShownTerminal | None:
    """The unit asked for, or else the first of this player's that still stands."""

    def distance(shown: ShownTerminal) -> tuple[bool, ...]:
        unit = shown.unit
        return unit.id != wanted, unit.side not in own, unit.id not in allies.own, bool(unit.loss)

    return min(units, key=distance, default=None)


def _offer_named(ref: str | None, units: list[ShownTerminal], due: Due) -> Offer | None:
    if not ref:
        return None
    parts = (row.offer for shown in units for row in shown.switches)
    offers = (due.onward, *due.others, *due.cards, *parts, *(offer for shown in units for offer in shown.offers))
    return next((offer for offer in offers if offer and offer.ref == ref), None)


def _view(query: QueryDict, *, form: bool, question: bool, mine: bool, hand: bool, scoring: bool) -> str:
    """What takes the stage when the page is opened."""
    show = query.get("show", "more" if "log" in query else "")
    if show in ("more", *VIEWS) or (show == "hand" and hand):
        return show
    if question and (show == "question" or (mine and not show and not form)):
        return "question"
    return "form" if form else "score" if scoring and not show and "unit" not in query else "unit"
