"""What happens on the table, from a seed and never from the page: forces, damage, positions and dice."""

from collections.abc import Iterator
from random import Random

from samples.forces import RULESET

from rules_core.documents import Json
from rules_core.questions import Question
from rules_core.titanicus.battle.units.titan import LOCATIONS, Titan, TitanState, is_titan

_HOUND = ("Warhound", "Plasma Blastgun", "Vulcan Megabolter")
_VENATOR = {
    "Gatewarden": ("Reaver", "Laser Blaster", "Melta Cannon", "Apocalypse Missile Launcher"),
    "Postern": _HOUND,
    "Sally Port": ("Warhound", "Turbo Laser Destructor", "Vulcan Megabolter"),
    "Goldfang": _HOUND,
    "Flint": ("Warhound", "Turbo Laser Destructor", "Plasma Blastgun"),
}
_AXIOM = {
    "Last Candle": ("Warlord", "Bellicosa Volcano Cannon", "Macro Gatling Blaster", "Apocalypse Missile Launchers"),
    "Smoulder": ("Reaver", "Melta Cannon", "Gatling Blaster", "Vulcan Megabolter"),
    "Ashfall": ("Reaver", "Gatling Blaster", "Laser Blaster", "Turbo Laser Destructor"),
    "Tinder": _HOUND,
    "Blight": ("Warhound", "Turbo Laser Destructor", "Vulcan Megabolter"),
}


def start_entry(player: str) -> Json:
    """Legio Gryphonicus brings Lust for Glory."""
    forces = {
        "red": _force("Wall of Tessaly", "loyalist", {"type": "Venator", "legio": "Gryphonicus"}, _VENATOR, "Errants"),
        "blue": _force("The Pyre Court", "traitor", {"type": "Axiom"}, _AXIOM, "Cinders"),
    }
    sides = [{"id": side, "player": player, "force": force} for side, force in forces.items()]
    return {"type": "start", "ruleset": RULESET, "rules": "advanced", "sides": sides}


def _force(name: str, allegiance: str, maniple: Json, titans: dict[str, tuple[str, ...]], banner: str) -> Json:
    def named(unit: str) -> Json:
        return {"id": unit.lower().replace(" ", "-"), "name": unit}

    units = [
        named(titan) | {"class": kind, "weapons": dict(zip(("left", "right", "carapace"), weapons, strict=False))}
        for titan, (kind, *weapons) in titans.items()
    ]
    knights = [{"weapons": ["Thermal Cannon", "Questoris Melee Weapon"]}] * 3
    return {
        "name": name,
        "allegiance": allegiance,
        "maniples": [maniple | {"units": units}],
        "banners": [named(banner) | {"class": "Questoris", "knights": knights}],
    }


class Tabletop:
    def __init__(self, seed: int) -> None:
        self._seed = seed

    def chance(self, *about: object) -> Random:
        """Each matter has its own, so a page that asks more or less shifts no other."""
        return Random(repr((self._seed, *about)))

    def earlier_damage(self, state: TitanState) -> Iterator[Json]:
        """On each side two Titans have no shields and some damage, two have lost a shield, and three are warm."""
        for side in state.setup.sides:
            chance = self.chance("damage", side.id)
            titans = [unit for unit in state.units.values() if unit.side == side.id and is_titan(unit)]
            chance.shuffle(titans)
            warm = chance.sample(titans, 3)
            for place, titan in enumerate(titans):
                change: Json = {"reactor": chance.randint(1, 2)} if titan in warm else {}
                if place < 2:
                    damage = {"damage": chance.randint(1, 3), "critical": int(place == 0)}
                    change |= {"shields": -titan.tracks["shields"], chance.choice(LOCATIONS): damage}
                elif place < 4:
                    change["shields"] = -1
                if change:
                    yield {"type": "adjust", "unit": titan.id, "change": change}

    def attack(self, state: TitanState, unit: Titan, mount: str, target: str | None) -> Json:
        """At any enemy, unless the unit is bound to a `target`. Every gun reaches, and no blade does."""
        enemies = [enemy.id for enemy in state.enemies_of(unit) if not enemy.loss]
        target = target or self.chance("target", state.phase, unit.id, mount).choice(enemies)
        inches = self.chance("inches", *sorted((unit.id, target))).randint(4, 20)
        view = self.chance("view", unit.id, target)
        return {
            "type": "attack",
            "unit": unit.id,
            "weapon": mount,
            "target": target,
            "range": "short" if inches <= (unit.figures.weapons[mount].short or 0) else "long",
            "arc": view.choices(("front", "side", "rear"), (70, 22, 8))[0],
            "cover": view.choices((0, 25, 50), (60, 28, 12))[0],
        }


def roll(question: Question, chance: Random) -> list[int]:
    """The dice as they lie once the question's hints have been followed."""
    faces = [chance.randint(1, question.sides) for _ in range(question.count)]
    if any("1s" in hint for hint in question.hints):
        faces = [chance.randint(1, question.sides) if face == 1 else face for face in faces]
    if any(hint.startswith("Rending") for hint in question.hints):
        faces = [face + chance.randint(1, 3) if face == 6 else face for face in faces]
    return faces
