"""Battles between test cards. Their figures are chosen for testing, and are not those of the 1994 cards."""

from msgspec.structs import replace

from rules_core.battle.effects import Outcome
from rules_core.battle.state import Fielded, Setup, Side
from rules_core.boons import Boon
from rules_core.crews.records import Crew
from rules_core.engine.log import Log, Record
from rules_core.engine.result import result_of
from rules_core.forces import Card
from rules_core.titan_legions.figures import Detachment, Figures, Mission, Plasma, Shot, Weapon
from rules_core.titan_legions.ruleset import TITAN_LEGIONS

RULES = TITAN_LEGIONS.battles
GUN = Weapon(name="Gun", shots=(Shot(range=50, hit=4, modifier=-1),))
WARLORD = Figures(
    name="Warlord",
    size="battle",
    move=10,
    vp=9,
    protection="void-shields",
    shields=6,
    weapons={"left": GUN},
    limit=3000,
)
IMPERATOR = replace(
    WARLORD,
    size="emperor",
    vp=23,
    shields=12,
    plasma=Plasma(),
    draws_mission=True,
    missions=(Mission(name="Hold", vp=10),),
)
SLASHER = Figures(name="Slasher", size="battle", gargant=True, vp=7, protection="power-fields", shields=3, shield_die=3)
PARTS = (Detachment(name="HQ", models=1, command=True), Detachment(name="A", models=3), Detachment(name="B", models=3))
HOUSEHOLD = Figures(
    name="Knights", size="super-heavy", move=20, vp=6, models=7, break_point=4, morale=2, detachments=PARTS
)
TANKS = Figures(name="Bonebreakas", faction="ork", size="vehicle", move=15, vp=2, models=3, break_point=2, morale=4)
TROOPS = Figures(name="Troops", size="infantry", save=5, vp=3, models=4, break_point=2, morale=3)
BARON = Figures(name="Baron", size="super-heavy", move=20, command=True, vp=2)
RED = {"warlord": WARLORD, "reaver": replace(WARLORD, vp=5), "imperator": IMPERATOR, "knights": HOUSEHOLD}
RED |= {"troops": TROOPS, "baron": BARON}
BLUE = {"slasher": SLASHER, "gargant": replace(SLASHER, vp=9), "tanks": TANKS}


def battle(*entries, red=RED, boons: tuple[Boon, ...] = ()):
    """`boons` are the Warlord's."""
    fielded = tuple(
        Fielded(
            side,
            Card(
                id=name,
                name=name.title(),
                kind=figures.name,
                points=500,
                worth=figures.vp,
                figures=figures,
                crew=Crew() if figures.titan else None,
                boons=boons if name == "warlord" else (),
            ),
            RULES.tracks(figures),
        )
        for side, cards in (("red", red), ("blue", BLUE))
        for name, figures in cards.items()
    )
    sides = (Side("red", "Red", 3000), Side("blue", "Blue", 3000))
    setup = Setup(ruleset=TITAN_LEGIONS.id, options={}, sides=sides, units=fielded)
    start = Record(entry={"type": "start"}, outcome=Outcome(summary=""), version=RULES.version)
    return Log.replay(TITAN_LEGIONS, setup, [start]).play(*entries)


def do(kind, unit=None, **fields):
    return {"type": kind, **({"unit": unit} if unit else {}), **fields}


def phase(turn, name):
    return do("phase", round=turn, phase=name)


def score(log):
    return tuple(result_of(RULES, log.state).score.values())


def earned(log):
    return {unit.id: unit.service.earned for unit in result_of(RULES, log.state).units if unit.service.earned}


def warned(log):
    return " ".join(log.outcomes[-1].warnings)
