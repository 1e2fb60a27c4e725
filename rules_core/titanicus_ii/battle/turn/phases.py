"""The turn: its phases, and whose go it is. These rules only warn, since a log may have gaps."""

from collections.abc import Iterator

from rules_core.battle import goes
from rules_core.battle.effects import PhaseBegun
from rules_core.battle.entries import Entry, Phase
from rules_core.battle.entry_kinds import EntryKind
from rules_core.battle.phases import Phases
from rules_core.forms import EntryForm, Field
from rules_core.titanicus_ii.battle import units
from rules_core.titanicus_ii.battle.units import Scene, State, Titan

PHASES = Phases(
    {"movement": "Movement", "shooting": "Shooting", "close-combat": "Close combat", "rally": "Rally"},
    also={
        "strategy": "movement",
        "combat": "shooting",
        "assault": "close-combat",
        "damagecontrol": "rally",
        "repair": "rally",
        "end": "rally",
    },
    round_word="turn",
)
_NEXT, _ACTING = "next side", "acting"


class FirstPlayer(Entry, frozen=True, kw_only=True, tag="first-player"):
    side: str


def enter(scene: Scene, entry: Phase) -> None:
    state, phase = scene.state, PHASES.named(entry.phase)
    if state.phase and PHASES.moment(entry.round, phase) < PHASES.now(state):
        scene.warn(f"This goes back from turn {state.round}, {PHASES.labels[state.phase]} phase.")
    scene.summary = f"Turn {entry.round}: {PHASES.labels[phase]} phase."
    PHASES.warn_if_past_the_end(scene, entry.round)
    if entry.round != state.round:
        _begin_turn(scene)
    scene.mark(None, _NEXT, None)
    scene.mark(None, _ACTING, None)
    scene.do(PhaseBegun(entry.round, phase))
    for titan in scene.state.survivors():
        scene.remind(titan.id, f"{phase} phase")


def _begin_turn(scene: Scene) -> None:
    scene.renew_boons()
    for titan in scene.state.units.values():
        for mark in titan.marks:
            if mark.startswith(units.TURN):
                scene.mark(titan.id, mark, None)
        if restored := -scene.move(titan.id, units.RESTORING, -titan.tracks[units.RESTORING]):
            scene.move(titan.id, units.SHIELDS, restored)
            scene.say(f"{titan.name}: repaired void shields come up, {restored} in all.")


def choose_first(scene: Scene, entry: FirstPlayer) -> None:
    side = scene.side(entry.side)
    scene.mark(None, _NEXT, side.id)
    scene.summary = f"{side.name} goes first."


def passed_over(state: State, titan: Titan) -> bool:
    """Titans move in order of Manoeuvre, so one is passed over once a nimbler friend has moved."""
    moved = (other for other in state.units.values() if other.side == titan.side and units.MOVED in other.marks)
    return any(other.figures.profile.man > titan.figures.profile.man for other in moved)


def has_more(state: State, titan: Titan) -> bool:
    """Whether anything is left for it to do in this phase."""
    if titan.loss or goes.did(state, titan, goes.DONE):
        return False
    match state.phase:
        case "movement":
            return units.MOVED not in titan.marks and not passed_over(state, titan)
        case "shooting":
            free = units.OVERCHARGED not in titan.marks and not units.touching(state, titan, friends=False)
            return bool(free and units.unfired(titan) and units.targets_for(state, titan))
        case "close-combat":
            return bool(unfought(state, titan))
        case "rally":
            return units.REPAIRED not in titan.marks and units.needs_repair(titan)
    return False


def unfought(state: State, titan: Titan) -> list[Titan]:
    return [
        foe for foe in units.touching(state, titan, friends=False) if not goes.did(state, titan, f"fought {foe.id}")
    ]


def next_to_act(state: State) -> list[Titan]:
    """The Titan whose go is not over, or else those that may go next, the likeliest first."""
    if titan := goes.under_way(state, lambda titan: has_more(state, titan)):
        return [titan]
    sides = [due] if (due := _side_due(state)) else [side.id for side in state.setup.sides]
    return [titan for side in sides for titan in _yet_to_act(state, side)]


def _yet_to_act(state: State, side: str) -> list[Titan]:
    if state.side(side).unlisted:
        return []
    own = sorted(state.survivors(side), key=lambda titan: titan.figures.profile.man)
    return [
        titan
        for titan in own
        if has_more(state, titan) and not (state.phase == "shooting" and units.SHOT in titan.marks)
    ]


def _side_due(state: State) -> str | None:
    side = state.marks.get(_NEXT)
    sides = (side, state.opponent_of(side)) if side else ()
    return next((each for each in sides if _yet_to_act(state, each)), None)


def take_go(scene: Scene, titan: Titan, phase: str) -> None:
    """The sides alternate, a Titan at a time."""
    state = scene.state
    if not in_phase(scene, phase) or state.marks.get(_ACTING) == titan.id:
        return
    if (due := _side_due(state)) and due != titan.side:
        scene.warn(f"{titan.name} acts out of turn: {state.side(due).name} was next.")
    scene.mark(None, _ACTING, titan.id)
    scene.mark(None, _NEXT, state.opponent_of(titan.side))


def in_phase(scene: Scene, phase: str) -> bool:
    if scene.state.phase not in (None, phase):
        scene.warn(f"This belongs in the {PHASES.labels[phase]} phase.")
    return scene.state.phase == phase


def last_standing(state: State) -> str | None:
    sides = {titan.side for titan in state.survivors()}
    return sides.pop() if len(sides) == 1 and any(titan.loss for titan in state.units.values()) else None


def finish(scene: Scene, entry: goes.Done) -> None:
    """Holding its fire takes a Titan's go."""
    titan = scene.unit(entry.unit)
    if scene.state.phase == "shooting" and has_more(scene.state, titan):
        take_go(scene, titan, "shooting")
    goes.finish(scene, entry)


def _done_forms(state: State, titan: Titan) -> Iterator[EntryForm]:
    if state.phase != "movement" and has_more(state, titan):
        # In close combat it would take the main button from the fight.
        yield EntryForm("Done", PHASES.during(state), usual=state.phase != "close-combat", inline=True)


def _next_phase_forms(state: State) -> Iterator[EntryForm]:
    yield PHASES.onward(state)
    if last_standing(state) or PHASES.played_out(state):
        yield EntryForm("End the battle", {"type": "end", "interactive": True}, inline=True)


def _first_player_forms(state: State) -> Iterator[EntryForm]:
    if state.phase in ("movement", "shooting"):
        side = Field(name="side", label="Side", options=state.side_options(), required=True, control="buttons")
        yield EntryForm("Who goes first", PHASES.during(state), (side,), inline=True)


PHASE = EntryKind(Phase, enter, battle_forms=_next_phase_forms)
DONE = EntryKind(goes.Done, finish, unit_forms=_done_forms)
FIRST_PLAYER = EntryKind(FirstPlayer, choose_first, battle_forms=_first_player_forms)
