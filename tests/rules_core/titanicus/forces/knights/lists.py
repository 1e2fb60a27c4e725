"""Short ways to write banners and Households."""

from tests.rules_core.titanicus.forces.lists import RV, WH, force, lead, maniple

VENATOR = maniple("Venator", lead(RV), WH, WH)


def banner(unit_id, kind, *knights, **more):
    """Each Knight is what it carries, joined by plus signs."""
    return {"id": unit_id, "class": kind, "knights": [{"weapons": arms.split("+")} for arms in knights], **more}


def errants(unit_id, **more):
    return banner(unit_id, "Questoris", *["Thermal+Melee"] * 3, **more)


def lance(prefix, first=None, second=None, third=None):
    first = first or errants(f"{prefix}1", seneschal=True)
    return {"banners": [first, second or errants(f"{prefix}2"), third or errants(f"{prefix}3")]}


def household(*lances, allegiance="Imperialis", **more):
    return force(allegiance=None, household={"allegiance": allegiance}, lances=lances, **more)


def supported(*banners, **more):
    return force(VENATOR, banners=banners, **more)
