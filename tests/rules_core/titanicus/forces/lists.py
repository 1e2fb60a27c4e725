"""Short ways to write a force."""

from itertools import count

from rules_core.titanicus.force_rules import TitanicusForces

RULES = TitanicusForces()
WH = {"class": "Warhound", "weapons": {"left": "Plasma Blast Gun", "right": "Vulcan Megabolter"}}
RV = {
    "class": "Reaver",
    "weapons": {"left": "Gatling Blaster", "right": "Laser Blaster", "carapace": "Apocalypse Missile Launcher"},
}
WL = {
    "class": "Warlord",
    "weapons": {
        "left": "Bellicosa Volcano Cannon",
        "right": "Sunfury Plasma Annihilator",
        "carapace": "Apocalypse Missile Launchers",
    },
}


def lead(titan, **more):
    return {**titan, "seniores": True, **more}


def armed(titan, **weapons):
    return {**titan, "weapons": titan["weapons"] | weapons}


def maniple(kind, *units, legio=None):
    return {"type": kind, "legio": legio, "units": units}


def force(*maniples, reinforcements=(), allegiance="loyalist", **more):
    """Units get the ids u1, u2... in the order written."""
    numbers = count(1)

    def numbered(units):
        return [{"id": f"u{next(numbers)}", **unit} for unit in units]

    return {
        "ruleset": "titanicus-2018",
        "allegiance": allegiance,
        "maniples": [{**each, "units": numbered(each["units"])} for each in maniples],
        "reinforcements": numbered(reinforcements),
        **more,
    }


def traitors(*maniples, **more):
    return force(*maniples, allegiance="traitor", **more)


def codes(faults):
    return sorted(((fault.code, fault.unit) for fault in faults), key=str)


WB = {
    "class": "Warbringer Nemesis",
    "weapons": {"left": "Laser Blaster", "right": "Volcano Cannon", "carapace": "Mori Quake Cannon"},
}
DW = {"class": "Dire Wolf", "weapons": {"carapace": "Volcano Cannon"}}
PSI = {
    "class": "Psi-Titan",
    "weapons": {"right": "Sunfury Plasma Annihilator", "carapace": "Apocalypse Missile Launchers"},
}
