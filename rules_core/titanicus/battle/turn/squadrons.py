"""Forming squadrons. Their turns are in `units/activations.py` and their shared orders in `orders.py`."""

from collections.abc import Iterator

from rules_core.battle.boons import amounts
from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.battle.namesakes import side_label
from rules_core.forms import EntryForm, Field
from rules_core.names import listed
from rules_core.refusal import Refusal
from rules_core.titanicus.battle.unit_dice import as_options
from rules_core.titanicus.battle.units.checks import advanced_rule, check_advanced, check_alive
from rules_core.titanicus.battle.units.titan import Titan, TitanScene, TitanState, advanced, is_titan, squadron_of

_LARGEST = {"Warhound": 3}  # By chassis, as its command terminal gives it.


class Squadron(Entry, frozen=True, kw_only=True, tag="squadron"):
    units: tuple[str, ...]


def largest_squadron(titan: Titan) -> int:
    """1 for a Titan that must fight alone."""
    chassis = titan.figures.chassis
    return _LARGEST.get(chassis, 1) + sum(amount for amount, _ in amounts(titan, "squadron", (chassis.lower(),)))


def form_squadron(scene: TitanScene, entry: Squadron) -> None:
    """The members leave any squadron that they were in, so one Titan alone just leaves its own."""
    members = [scene.unit(unit_id) for unit_id in dict.fromkeys(entry.units)]
    if len({member.side for member in members}) != 1 or not all(map(is_titan, members)):
        raise Refusal("bad_squadron", "A squadron is made of Titans of one side. Name them in “units”.")
    names = listed((member.name for member in members), "and")
    scene.summary = f"{names} {'form a squadron' if members[1:] else 'fights alone'}."
    check_advanced(scene, "Squadrons")
    for member in members:
        check_alive(scene, member)
        if len(members) > (most := largest_squadron(member)):
            limit = f"a squadron of more than {most}" if most > 1 else "a squadron"
            message = f"{member.name} cannot join {limit}, unless a special rule allows it."
            scene.forbid("bad_squadron", message, source=advanced_rule("Squadrons"))
    if scene.state.phase not in (None, "strategy"):
        scene.warn("Squadrons are formed before deployment or, by a special rule, as a round begins.")
    for member in members:
        scene.mark(member.id, "squadron", str(scene.state.entries + 1) if members[1:] else None)


def could_form(state: TitanState, form: EntryForm) -> bool:
    """Whether two of the Titans that a form offers may join a squadron, and have not."""
    titans = (state.units[option.value] for option in form.fields[0].options)
    return sum(largest_squadron(titan) > 1 and not squadron_of(state, titan) for titan in titans) > 1


def _forms(state: TitanState) -> Iterator[EntryForm]:
    if advanced(state) and state.phase in (None, "strategy"):
        for side in state.setup.sides:
            # The eligible come first. The rest are offered too, since many special rules let them join.
            if len(able := sorted(filter(is_titan, state.survivors(side.id)), key=largest_squadron, reverse=True)) > 1:
                members = Field(name="units", label="Members", kind="several", options=as_options(able), required=True)
                yield EntryForm(f"Form a squadron: {side_label(state, side.id)}", {}, (members,))


SQUADRON = EntryKind(Squadron, form_squadron, battle_forms=_forms)
