"""Two small forces, and entries for a battle between them."""

REAVER = {"left": "Gatling Blaster", "right": "Laser Blaster", "carapace": "Apocalypse Missile Launcher"}
WARHOUND = {"left": "Vulcan Megabolter", "right": "Turbo Laser Destructor"}
END = {"type": "end"}
COMBAT = {"type": "phase", "round": 1, "phase": "combat"}
MISSILES = {"type": "attack", "unit": "anvil", "weapon": "carapace", "target": "jackal", "range": "long"}


def force(name, allegiance, *units):
    return {"ruleset": "titanicus-2018", "name": name, "allegiance": allegiance, "reinforcements": list(units)}


def titan(name, kind, weapons):
    return {"id": name.split()[-1].lower(), "name": name, "class": kind, "weapons": weapons}


WARDENS = force("Gate Wardens", "loyalist", titan("Patient Anvil", "Reaver", REAVER))
PACK = force("Night Pack", "traitor", titan("Jackal", "Warhound", WARHOUND), titan("Vixen", "Warhound", WARHOUND))


def start(opponent=None):
    blue = {"id": "blue", "force": PACK} | ({"player": opponent} if opponent else {})
    sides = [{"id": "red", "force": WARDENS}, blue]
    return {"type": "start", "ruleset": "titanicus-2018", "rules": "basic", "mission": "titanic-clash", "sides": sides}


def tap(unit, **change):
    return {"type": "adjust", "unit": unit, "change": change}


def kill(unit, by):
    return {"type": "destroyed", "unit": unit, "by": by, "fate": "fell"}
