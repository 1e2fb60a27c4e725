"""What a player can do about an objection. Where the force only lacks a choice, making it comes before removal."""

from rules_core.names import listed
from rules_core.titanicus.catalogue.cards import CRUSADE, CustomLegio
from rules_core.titanicus.forces.battlegroup import Battlegroup, Purchase, Titan
from rules_core.titanicus.forces.conditions import meets


def legio_cure(only_for: str, titan: Titan, otherwise: str) -> str:
    """For a card of another Legio than the Titan's. `otherwise` does without the card, as "remove it" does."""
    owner = titan.maniple.title if titan.maniple else titan.name
    if titan.chassis and titan.chassis.independent:
        return f"{otherwise[0].upper()}{otherwise[1:]}."
    if only_for == CRUSADE and isinstance(titan.legio, CustomLegio):
        return f"Make it one of {titan.legio.name}’s picks, or {otherwise}."
    legio = "a custom Legio that picks it" if only_for == CRUSADE else f"Legio {only_for}"
    if titan.legio:
        return f"{otherwise[0].upper()}{otherwise[1:]}, or change {owner} to {legio}."
    return f"Choose {legio} for {owner}, or {otherwise}."


def stratagem_cure(code: str, only_for: str, force: Battlegroup) -> str:
    if code == "wrong_legio":
        for titan in force.titans:
            if not titan.legio or (only_for == CRUSADE and isinstance(titan.legio, CustomLegio)):
                return legio_cure(only_for, titan, "remove it")
    return "Remove it."


def wargear_cure(code: str, item: Purchase, titan: Titan) -> str:
    need = item.wargear.upgrades
    suited = [mount for mount, weapon in titan.weapons.items() if need is not None and meets(weapon, need)]
    match code:
        case "wrong_legio":
            return legio_cure(item.wargear.legio, titan, "remove it")
        case "misplaced_wargear":
            return "Move it there."
        case "needs_weapon" if suited:
            return f"Move it to the {listed(suited)} weapon, or remove it."
        case "needs_seniores" if titan.maniple:
            return "Give it the rank, or remove the item."
        case "needs_mutation" if titan.chassis and titan.chassis.mutations:
            return f"Choose {'that' if titan.corrupted else 'a'} base mutation, or remove it."
    return "Remove it."
