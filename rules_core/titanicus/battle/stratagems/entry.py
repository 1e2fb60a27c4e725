"""The `stratagem` entry, and the one that says whether stratagems take effect or are only logged."""

from collections.abc import Iterator
from typing import Literal

from rules_core.battle import secrecy
from rules_core.battle.effects import CardPlayed
from rules_core.battle.entries import Entry, Id, Name, Start, Targets
from rules_core.battle.entry_kinds import EntryKind
from rules_core.battle.namesakes import side_label
from rules_core.forms import EntryForm, Field, Option
from rules_core.names import listed, name_key
from rules_core.played_cards import PlayedCard
from rules_core.refusal import Refusal
from rules_core.titanicus.battle.interruptions import Interruptions
from rules_core.titanicus.battle.stratagems import counters, hand
from rules_core.titanicus.battle.stratagems.cards import card_named
from rules_core.titanicus.battle.stratagems.playing import play_card
from rules_core.titanicus.battle.stratagems.targets import Aim
from rules_core.titanicus.battle.units.assets import only_units
from rules_core.titanicus.battle.units.cues import AUTOMATIC, LOGGED, MODE, automatic
from rules_core.titanicus.battle.units.order_marks import shut_down
from rules_core.titanicus.battle.units.titan import TitanScene, TitanState, advanced
from rules_core.titanicus.catalogue.cards import CRUSADE, Stratagem
from rules_core.titanicus.catalogue.play_words import play_in_words, timing
from rules_core.titanicus.catalogue.plays import Play

MODE_FIELD = Field(
    name=MODE,
    label="Stratagems",
    value=AUTOMATIC,
    rare=True,
    options=(
        Option(AUTOMATIC, "Automatic", "The site applies each card that is played"),
        Option(LOGGED, "Only logged", "You apply them yourselves"),
    ),
)


class Enact(Entry, frozen=True, kw_only=True, tag="stratagem"):
    side: str
    name: Name
    targets: Targets | Id = ()
    again: bool = False  # It is a spent card that a special rule brings back, and no further copy.
    takes_assets = ("targets",)
    reveals_at_once = True


def enact(scene: TitanScene, entry: Enact) -> Interruptions:
    """Titanicus 2018, Advanced Rules, Enact Stratagems. The hand is secret, so the card is not looked for in it."""
    state, side = scene.state, scene.side(entry.side)
    if not name_key(entry.name):
        raise Refusal("bad_stratagem", "The stratagem has no name. Give it in “name”.")
    card = card_named(state, entry.name, side.id)
    name = card.name if card and name_key(card.name) == name_key(entry.name) else entry.name.strip()
    targets = (entry.targets,) if isinstance(entry.targets, str) else entry.targets
    marked = listed((scene.unit(target).name for target in targets), "and")
    scene.summary = f"{side.name} enacts {name}" + (f" on {marked}." if marked else ".")
    if card and card.summary:
        scene.say(card.summary)
    if not advanced(state):
        scene.warn("Stratagems belong to the Advanced Rules, and this battle uses the Basic Rules.")
    play = card.play if card and automatic(state) else None
    ordered = any("order" in unit.marks and not shut_down(unit) for unit in state.units.values())
    if state.phase == "strategy" and ordered and not (play and (play.cue or _changes_orders(play))):
        scene.warn("In the Strategy phase, stratagems come before orders.")
    if card is None or play is None:
        if automatic(state) and name_key(name) not in _objectives(state):
            scene.warn(f"The site has no effect for {name}, so apply it yourselves.")
        secrecy.declare(scene, side.id, name, only_units(state, targets))
        return
    used = hand.times_used(state, side.id, card.name, play)
    spent = used > 0 and (entry.again or not card.repeatable)
    again = spent and counters.use_again(scene, side.id, card)
    _check_timing(scene, side.id, card, play, repeated=spent and not again)
    names = (name, card.name, *[card.name.removeprefix(f"{CRUSADE} ")] * (card.legio == CRUSADE))
    secrecy.show_copy(scene, side.id, names, copy=1 if again else used + 1, targets=only_units(state, targets))
    aim = Aim(state.entries + 1, side.id, card.name)
    if counters.stopped(scene, side.id, card):
        scene.summary = f"{side.name} enacts {name}, which is discarded with no effect."
        scene.do(CardPlayed(PlayedCard(id=aim.id, side=side.id, name=card.name, round=state.round, status="stopped")))
        return
    yield from play_card(scene, aim, play, card.summary or play_in_words(play), tuple(dict.fromkeys(targets)))


def _changes_orders(play: Play) -> bool:
    return any(step.do in ("order", "use activation") for step in play.steps())


def _check_timing(scene: TitanScene, side: str, card: Stratagem, play: Play, *, repeated: bool) -> None:
    if not hand.in_time(scene.state, play):
        scene.warn(f"{card.name} is played {timing(play)}.")
    if repeated:
        scene.warn(f"{scene.side(side).name} has already played {card.name}{' in this round' * play.every_round}.")


def _objectives(state: TitanState) -> set[str]:
    return {*hand.SCORED, *(name_key(each.name) for each in state.objectives)}


def _enact_forms(state: TitanState) -> Iterator[EntryForm]:
    yield from (card.form for card in hand.hand(state) if card.form)
    if not advanced(state):
        return
    targets = secrecy.targets_field(state)
    for side in state.setup.sides:
        held = (secret.name for secret in (*state.hidden(side.id), *state.revealed) if secret.side == side.id)
        unknown = (name for name in held if not card_named(state, name) and not state.objective(name))
        if names := dict.fromkeys(unknown):  # With no card, they are not in the hand.
            which = Field(name="name", label="Stratagem", options=tuple(Option(n, n) for n in names), required=True)
            yield EntryForm(f"Stratagem of {side_label(state, side.id)}", {"side": side.id}, (which, targets))
    typed = Field(name="name", label="Stratagem", kind="text", required=True)
    yield EntryForm("Any stratagem", {}, (secrecy.side_field(state), typed, targets))


def mode_option(start: Start) -> dict[str, str]:
    """A start that does not say has them only logged, as every older battle does."""
    if start.stratagems is None:
        return {}
    if (mode := name_key(start.stratagems)) not in (AUTOMATIC, LOGGED):
        cure = f"Set “{MODE}” to {AUTOMATIC} or {LOGGED}."
        raise Refusal("unknown_option", f"Stratagems cannot be “{start.stratagems}”. {cure}")
    return {MODE: mode}


class SetMode(Entry, frozen=True, kw_only=True, tag="stratagems"):
    mode: Literal["automatic", "logged"]


def set_mode(scene: TitanScene, entry: SetMode) -> None:
    scene.summary = f"Stratagems {'take effect by themselves' if entry.mode == AUTOMATIC else 'are only logged'}."
    if scene.state.phase or scene.state.round > 1 or any(card.side for card in scene.state.played):
        scene.warn("That is agreed before round 1. It changes no stratagem that has been played.")
    if entry.mode == AUTOMATIC and not automatic(scene.state):
        for mark, copies in hand.spent_while_logged(scene.state):
            scene.mark(None, mark, str(copies))
    scene.mark(None, MODE, entry.mode)


def _mode_forms(state: TitanState) -> Iterator[EntryForm]:
    if advanced(state) and state.phase is None and state.round == 1:
        label, mode = ("Only log stratagems", LOGGED) if automatic(state) else ("Apply stratagems", AUTOMATIC)
        yield EntryForm(label, {"mode": mode}, inline=True)


STRATAGEM = EntryKind(
    Enact,
    enact,
    questions=("roll", "amount", "order", "option", "maniple", "endure", "coolant"),
    topic="secrets",
    battle_forms=_enact_forms,
)
STRATAGEM_MODE = EntryKind(SetMode, set_mode, topic="secrets", battle_forms=_mode_forms)
