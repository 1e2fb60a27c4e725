"""What one unit has still to do in this phase, and which of its forms are therefore on screen."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules_core.battle import goes
from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.battle.secrecy import FACE_DOWN
from rules_core.forms import EntryForm
from rules_core.titan_legions.battle import contact, power_fields, units
from rules_core.titan_legions.battle.attack import still_to_fire
from rules_core.titan_legions.battle.attack.declaration import Attack
from rules_core.titan_legions.battle.attack.readiness import FIRED
from rules_core.titan_legions.battle.attack.shots import OPEN_VORTEX
from rules_core.titan_legions.battle.attack.special_weapons import HARPOONED
from rules_core.titan_legions.battle.damage import morale, repairs
from rules_core.titan_legions.battle.damage.defences import kustom_field_up
from rules_core.titan_legions.battle.emperors import helm, krew, plasma, riggers
from rules_core.titan_legions.battle.turn import movement, orders
from rules_core.titan_legions.battle.units import PHASES, Scene, State, Unit

FIRING = ("psychic", "first-fire", "advance-fire")
# By phase, the entries that a unit may still make without being asked to, and those that count as its go.
_OPTIONAL = {"movement": ("move", "engage"), "close-combat": ("fight", "swing", "boarding")}
_DEEDS = {
    "orders": ("harpoon", "kustom-field", "allocate", "reveal-datacard"),
    "movement": _OPTIONAL["movement"],
    "close-combat": _OPTIONAL["close-combat"],
    "end": ("repair", "riggers", "vortex", "fire-table", "rally"),
} | dict.fromkeys(FIRING, ("attack",))


def note(scene: Scene, entry: Entry) -> None:
    """Called after every entry, to keep what the page needs to lead on from it."""
    tag, unit_id = str(entry.__struct_config__.tag), getattr(entry, "unit", "")
    if tag in _DEEDS.get(scene.state.phase or "", ()):
        goes.note(scene, unit_id, tag)
    if isinstance(entry, Attack) and entry.target and any(mark.startswith(FIRED) for mark in scene.unit(unit_id).marks):
        goes.remember_attack(scene, unit_id, {"target": entry.target, "arc": entry.arc, "cover": entry.cover})


def entries(state: State, unit: Unit) -> list[str]:
    """The types of the entries that are due of it, in order."""
    if goes.did(state, unit, goes.DONE):
        return []
    if unit.loss:
        drifts = state.phase == "end" and OPEN_VORTEX in unit.marks and not goes.did(state, unit, "vortex")
        return ["vortex"] * drifts
    match state.phase:
        case None:
            return list(_setting_up(unit))
        case "orders":
            return [tag for tag in (*_setting_up(unit), *_ordering(state, unit)) if not goes.did(state, unit, tag)]
        case "close-combat":
            return ["fight"] * _has_a_fight(state, unit)
        case "end":
            return [tag for tag in _ending(state, unit) if not goes.did(state, unit, tag)]
    return ["attack"] * any(still_to_fire.is_due(state, unit, mount) for mount in unit.figures.weapons)


def awaits_order(state: State, unit: Unit) -> bool:
    if FACE_DOWN in unit.marks:
        return False
    if unit.figures.plasma:
        chosen = plasma.cost(plasma.allocation(unit)) or plasma.TURNED_OVER in unit.marks
        return not (chosen or goes.did(state, unit, "allocate") or goes.did(state, unit, "reveal-datacard"))
    return not helm.pace(unit) if unit.figures.krew else orders.takes_orders(unit) and not units.order(unit)


def may_move(state: State, unit: Unit) -> bool:
    if unit.loss or units.ABOARD in unit.marks or contact.pinned_by(state, unit):
        return False
    return movement.farthest(unit, state.round) != 0


def has_acted(state: State, unit: Unit) -> bool:
    if state.phase == "orders":
        return not entries(state, unit)
    return bool(goes.last_acted(state, unit)) and not entries(state, unit)


def marked(state: State, unit: Unit, forms: tuple[EntryForm, ...]) -> tuple[EntryForm, ...]:
    """Its forms, starting with the usual ones: the next that is due, and those that it may choose in this phase."""
    due = entries(state, unit)
    wanted = due[:1] if state.phase != "end" else due
    # "Done" would take the main button from a fight that nobody may decline.
    if due and state.phase not in (None, "orders") and (due != ["fight"] or goes.did(state, unit, "fight")):
        wanted = [*wanted, goes.DONE]
    on_screen = [
        form
        for tag in dict.fromkeys((*wanted, *_choices(state, unit)))
        for form in forms
        if form.entry["type"] == tag and all(field.name != "building" for field in form.fields)
    ]
    first = (replace(form, usual=True, optional=form.entry["type"] not in wanted) for form in on_screen)
    return (*first, *(form for form in forms if form not in on_screen))


def _choices(state: State, unit: Unit) -> tuple[str, ...]:
    if state.phase == "close-combat":
        return _OPTIONAL["close-combat"] if contact.engaged(state, unit) else ()
    if state.phase != "movement" or not may_move(state, unit):
        return ()
    may_charge = unit.figures.size == "emperor" or unit.figures.command or units.order(unit) in ("charge", None)
    return _OPTIONAL["movement"] if may_charge else ("move",)


def _setting_up(unit: Unit) -> Iterator[str]:
    if unit.figures.krew and krew.DRAWN not in unit.marks:
        yield "krew"
    elif power_fields.fields_unrolled(unit):
        yield "power-fields"


def _ordering(state: State, unit: Unit) -> Iterator[str]:
    if HARPOONED in unit.marks:
        yield "harpoon"
    if kustom_field_up(unit):
        yield "kustom-field"
    if unit.figures.plasma and plasma.GENERATED not in unit.marks:
        yield "plasma"
    if awaits_order(state, unit):
        yield "secret-plasma" if unit.figures.plasma else "secret"


def _has_a_fight(state: State, unit: Unit) -> bool:
    """A formation fights model by model, so only its player knows when it is done."""
    foes = [foe for foe in contact.engaged(state, unit) if unit.figures.titan or foe.figures.size != "emperor"]
    foes = [foe for foe in foes if not any(contact.kept_from_fighting(state, each) for each in (unit, foe))]
    if goes.did(state, unit, "fight"):
        return bool(foes) and max(map(units.models, (unit, *foes))) > 1
    return any(not goes.last_acted(state, foe) for foe in foes)


def _ending(state: State, unit: Unit) -> Iterator[str]:
    owed = {
        "repair": repairs.owed(state, unit),
        "riggers": riggers.have_work(state, unit),
        "vortex": OPEN_VORTEX in unit.marks,
        "fire-table": unit.tracks.get("fires"),
        "morale": morale.untested(state, unit),
        "rally": morale.may_rally(state, unit),
    }
    return (tag for tag, is_owed in owed.items() if is_owed)


def _done_forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    if state.phase not in (None, "orders") and entries(state, unit):
        yield EntryForm("Done", PHASES.during(state), inline=True)


DONE = EntryKind(goes.Done, goes.finish, unit_forms=_done_forms)
