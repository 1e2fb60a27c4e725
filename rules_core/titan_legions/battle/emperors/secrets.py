"""Plasma and speed orders kept face down: each is a secret named for the choice, which marks its unit."""

from collections.abc import Iterator

from msgspec import convert
from msgspec.structs import replace

from rules_core.battle import secrecy
from rules_core.battle.entries import Entry, FaceDown, Keep
from rules_core.battle.entry_kinds import EntryKind
from rules_core.battle.hands import Secret
from rules_core.documents import Json
from rules_core.forms import EntryForm, Field, Option
from rules_core.names import name_key
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle.emperors import helm, plasma
from rules_core.titan_legions.battle.emperors.helm import Speed
from rules_core.titan_legions.battle.emperors.plasma import Allocate, Level
from rules_core.titan_legions.battle.units import Scene, State, Unit
from rules_core.titan_legions.figures import Count

_TURNED_OVER = "datacard revealed"  # The number of the last entry before its secrets were revealed.


class SecretPlasma(FaceDown, frozen=True, kw_only=True, tag="secret-plasma"):
    """A whole allocation, face down."""

    engines: Level = "off"
    fire_control: Level = "off"
    shields: Level = "off"
    hellstorm: Level = "off"
    green_chambers: Count = 0
    red_chambers: Count = 0

    def allocation(self) -> Allocate:
        return Allocate(unit=self.unit, **{place: getattr(self, place) for place in plasma.POWER_LOCATIONS})

    def secret_name(self) -> str:
        return "; ".join(f"{label}: {getattr(self, place)}" for place, label in plasma.POWER_LOCATIONS.items())


class RevealDatacard(Entry, frozen=True, kw_only=True, tag="reveal-datacard"):
    """Puts one unit's secret plasma or speed orders in force."""

    unit: str


def keep_plasma(scene: Scene, entry: SecretPlasma) -> None:
    """Too much cannot be overridden, since the warning would give the secret away."""
    unit, _ = plasma.emperor(scene, entry.unit)
    if entry.side != unit.side:
        raise Refusal("wrong_side", f"{unit.name} does not fight for {scene.side(entry.side).name}. Give its own side.")
    if fault := plasma.fault_in(unit, entry.allocation()):
        raise fault
    secrecy.keep(scene, Keep(side=unit.side, unit=unit.id))


def reveal(scene: Scene, entry: RevealDatacard) -> None:
    unit = scene.unit(entry.unit)
    if face_down(scene.state, unit):
        scene.summary = _enact(scene, unit)
    elif plasma.TURNED_OVER in unit.marks and secrecy.FACE_DOWN not in unit.marks:
        scene.summary = f"{unit.name} was revealed with its side’s orders."
    else:
        cause = f"{unit.name} has no secret plasma or orders that are yours to reveal"
        raise Refusal("unknown_secret", f"{cause}. Log them first, or ask that side’s player to reveal them.")


def reveal_with_side(scene: Scene, unit: Unit) -> None:
    """Plasma that does not add up stays face down, so that it holds up nobody else's orders."""
    if unit.figures.plasma and plasma.fault_in(unit, convert(_chosen(scene.state, unit), Allocate)):
        scene.warn(f"{unit.name} has not the plasma for its allocation, which stays face down. Allocate it again.")
    else:
        scene.say(_enact(scene, unit))
        scene.mark(unit.id, plasma.TURNED_OVER, "yes")


def face_down(state: State, unit: Unit) -> list[Secret]:
    """Its secret plasma or speed orders that are not yet in force, oldest first."""
    if unit.loss or not (unit.figures.plasma or unit.figures.krew):
        return []
    known = secrecy.not_in_force(state, unit.side, since=int(unit.marks.get(_TURNED_OVER, 0)))
    own = [secret for secret in known if unit.id in secret.targets]
    meanings = _meanings(unit, state.round) if own else {}
    return [secret for secret in own if set(_choices_in(secret)) <= meanings.keys()]


def _enact(scene: Scene, unit: Unit) -> str:
    chosen = _chosen(scene.state, unit)
    for secret in face_down(scene.state, unit):
        secrecy.turn_over(scene, secret)
    scene.mark(unit.id, _TURNED_OVER, str(scene.state.entries))
    if unit.figures.plasma:
        return plasma.distribute(scene, convert(chosen, Allocate))
    return helm.set_speed(scene, convert(chosen, Speed))


def _chosen(state: State, unit: Unit) -> Json:
    """The fields of the entry that its secrets stand for. A change of mind wins."""
    chosen: Json = {"unit": unit.id}
    meanings = _meanings(unit, state.round)
    for secret in face_down(state, unit):
        for choice in _choices_in(secret):
            chosen |= meanings[choice]
    return chosen


def _choices_in(secret: Secret) -> list[str]:
    return [name_key(choice) for choice in secret.name.split(";")]


def _meanings(unit: Unit, turn: int) -> dict[str, Json]:
    """What each choice stands for, by the key of its name."""
    if card := unit.figures.plasma:
        fitted = plasma.allocation(unit)
        return {
            name_key(f"{label}: {plasma.reading(place, amount)}"): {place: plasma.as_entered(place, amount)}
            for place, label in plasma.POWER_LOCATIONS.items()
            for amount in range(plasma.most(card, place) + 1 if place in fitted else 1)
        }
    return {name_key(name): choice for name, choice in _speeds(unit, turn).items()}


def _speeds(unit: Unit, turn: int) -> dict[str, Json]:
    return {
        f"{pace.label}, {course}" if pace.turns else pace.label: {"speed": speed, "course": course}
        for speed, pace in helm.PACES.items()
        if unit.figures.krew and (speed != "backward" or helm.may_reverse(unit, turn))
        for course in (helm.COURSES if pace.turns else ("ahead",))
    }


def _still_choosing(state: State, unit: Unit) -> bool:
    return state.phase in (None, "orders") or secrecy.FACE_DOWN in unit.marks


def _plasma_forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    if _still_choosing(state, unit) and (form := plasma.allocation_form(unit, "Secret plasma")):
        yield replace(form, entry={"side": unit.side})


def _speed_and_reveal_forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    if _still_choosing(state, unit) and (speeds := _speeds(unit, state.round)):
        options = tuple(Option(name, name, helm.PACES[choice["speed"]].meaning) for name, choice in speeds.items())
        chosen = Field(name="name", label="Speed and course", options=options, required=True, control="buttons")
        yield EntryForm("Secret speed", secrecy.laid_beside(unit.id, unit.side), (chosen,))
    if face_down(state, unit):
        yield EntryForm(f"Reveal {'plasma' if unit.figures.plasma else 'orders'}", {}, inline=True)


SECRET_PLASMA = EntryKind(SecretPlasma, keep_plasma, unit_forms=_plasma_forms)
REVEAL_DATACARD = EntryKind(RevealDatacard, reveal, unit_forms=_speed_and_reveal_forms)
