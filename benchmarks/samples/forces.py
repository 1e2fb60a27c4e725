"""Titans and maniples of known prices."""

from rules_core.documents import Json

RULESET = "titanicus-2018"

# A class and its weapons: 210, 240 and 290 points.
LIGHT_WARHOUND = ("Warhound", {"left": "Inferno Gun", "right": "Vulcan Megabolter"})
WARHOUND = ("Warhound", {"left": "Plasma Blastgun", "right": "Plasma Blastgun"})
LIGHT_REAVER = ("Reaver", {"left": "Gatling Blaster", "right": "Gatling Blaster", "carapace": "Vulcan Megabolter"})


def venator(group: str) -> Json:
    """A maniple of 1,250 points, whose five ids are `group` and a digit."""
    return {"type": "Venator", "legio": "Gryphonicus", "units": units(group, LIGHT_REAVER, *[WARHOUND] * 4)}


def units(group: str, *titans: tuple[str, dict[str, str]]) -> list[Json]:
    return [{"id": f"{group}{n}", "class": kind, "weapons": weapons} for n, (kind, weapons) in enumerate(titans)]


def avenger_banner(knights: int = 6) -> Json:
    """A force of one banner, `knights`, whose Questoris each have two Avenger Gatling Cannon and a Stormspear pod.

    Six of them roll 96 dice, the most of any shipped attack.
    """
    knight = {"weapons": ["Avenger Gatling Cannon"] * 2, "upgrades": ["Stormspear Rocket Pod"]}
    banner = {"id": "knights", "class": "Questoris Banner", "knights": [knight] * knights}
    return {"ruleset": RULESET, "name": "Avengers", "banners": [banner]}
