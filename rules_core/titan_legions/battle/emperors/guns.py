"""What plasma, krew and orders allow a weapon: whether it fires, when, with how many dice and at what penalty."""

from collections.abc import Iterator

from rules_core.dice import rolled
from rules_core.names import counted
from rules_core.titan_legions.battle.emperors import helm, krew, plasma
from rules_core.titan_legions.battle.units import TURN, Scene, Unit, order, rule
from rules_core.titan_legions.figures import Shot, Weapon

MEGA_ALLOWED = TURN + "mega weapons allowed"
MEGA_FIRED = TURN + "mega weapon "  # Followed by its mount.
DICE_A_BOX = 2


def segment(unit: Unit, weapon: Weapon) -> str | None:
    """The phase in which it fires. None where no plasma or speed order says so."""
    if "psychic" in weapon.traits:
        return "psychic"
    if card := unit.figures.plasma:
        level = plasma.power(unit, "fire_control")
        fires_in = (None, card.green_fire, card.red_fire)[level]
        return "first-fire" if level and "first-fire" in weapon.traits else fires_in
    if helm.shouted(unit, "let-em-ave-it"):
        return "first-fire"
    return pace.segment if (pace := helm.pace(unit)) else None


def modifiers(unit: Unit, weapon: Weapon, shot: Shot) -> tuple[tuple[int, str], ...]:
    """Barrages ignore the speed, but not the Waaagh!"""
    pace = helm.pace(unit)
    barrage = shot.barrage or shot.barrage_dice or (shot.template and weapon.special == "artillery")
    speed = [(pace.to_hit, pace.label)] if pace and pace.to_hit and not barrage else []
    return (*speed, *([(-1, "Waaagh!")] if helm.shouted(unit, "waaagh") else []))


def known_dice(unit: Unit, weapon: Weapon, shot: Shot) -> int | None:
    """Its attack dice, or None where they rest on plasma or krew that was never logged."""
    match weapon.special:
        case "annihilator":
            return shot.dice * plasma.power(unit, _chambers(shot)) if plasma.GENERATED in unit.marks else None
        case "weirdboy":
            return krew.aboard(unit, "kaptin", "nobz", "boyz")
        case "gun-decks":
            return max(0, shot.dice - DICE_A_BOX * krew.unmanned(unit, "gun-decks"))
        case "turrets":
            return max(0, shot.dice - unit.tracks.get("hull", 0))
    return dice_on_orders(unit, shot)


def dice_on_orders(unit: Unit, shot: Shot) -> int:
    return shot.first_fire_dice if shot.first_fire_dice and order(unit) == "first-fire" else shot.dice


def changed_dice(unit: Unit) -> Iterator[str]:
    """A line for each weapon whose dice are no longer its card's."""
    for weapon in unit.figures.weapons.values():
        for shot in weapon.shots:
            if (dice := known_dice(unit, weapon, shot)) is not None and dice != shot.dice:
                yield f"{weapon.name}: {counted(dice, 'die', 'dice')}."


def attack_dice(scene: Scene, unit: Unit, weapon: Weapon, shot: Shot) -> int:
    """Asks the table for what the log does not hold."""
    if (known := known_dice(unit, weapon, shot)) is not None:
        return known
    if weapon.special == "weirdboy":
        text = f"How many Kaptin, Nobz and Boyz stands are aboard {unit.name}?"
        return scene.dice.number("stands", text, most=len(krew.boxes(unit)) or 10, side=unit.side)
    most = unit.figures.plasma.chambers if unit.figures.plasma else 4
    text = f"How many {shot.name} chambers has the {weapon.name} of {unit.name}?"
    return shot.dice * scene.dice.number("chambers", text, most=most, side=unit.side)


def clear_to_fire(scene: Scene, unit: Unit, mount: str) -> bool:
    """Refuses a weapon that has no power, and counts a mega weapon against the turn's roll.

    False where that roll, just made, leaves none ready: a refusal would lose the roll.
    """
    weapon = unit.figures.weapons[mount]
    if unit.figures.plasma:
        _check_power(scene, unit, weapon)
    if not unit.figures.krew or "mega-weapon" not in weapon.traits or MEGA_FIRED + mount in unit.marks:
        return True
    _check_mekboyz(scene, unit, weapon)
    if mega_weapons_left(unit) == 0:
        message = f"{unit.name} has no more mega weapons ready this turn. Fire its other guns."
        scene.forbid("no_mega_weapons_left", message, source=rule("Mega Weapons"))
    # The Weirdboy tower fires before the roll, and then counts against it.
    if MEGA_ALLOWED not in unit.marks and "psychic" not in weapon.traits:
        _roll_allowance(scene, unit)
        if mega_weapons_left(scene.unit(unit.id)) == 0:
            scene.summary = f"{unit.name} cannot fire its {weapon.name}: the Weirdboy tower was its one mega weapon."
            return False
    scene.mark(unit.id, MEGA_FIRED + mount, "yes")
    return True


def out_of_mega_weapons(unit: Unit, mount: str) -> bool:
    """Whether this is a mega weapon that the turn's roll, or another Mekboy weapon, leaves no room for."""
    weapon = unit.figures.weapons[mount]
    if not unit.figures.krew or "mega-weapon" not in weapon.traits or MEGA_FIRED + mount in unit.marks:
        return False
    return mega_weapons_left(unit) == 0 or _rival_mekboy_weapon(unit, weapon) is not None


def mega_weapons_left(unit: Unit) -> int | None:
    """None before the turn's roll."""
    return max(0, int(unit.marks[MEGA_ALLOWED]) - len(_mega_fired(unit))) if MEGA_ALLOWED in unit.marks else None


def _chambers(shot: Shot) -> str:
    return "red_chambers" if shot.name.lower() == "red" else "green_chambers"


def _check_power(scene: Scene, unit: Unit, weapon: Weapon) -> None:
    if plasma.GENERATED not in unit.marks:
        scene.warn(f"No plasma was logged for {unit.name} this turn, so its power is taken on trust.")
    elif not plasma.power(unit, "fire_control"):
        message = f"{unit.name} has no plasma in fire control, so it cannot fire. Allocate some first."
        scene.forbid("no_fire_control", message, source=rule("Allocating Plasma"))
    elif weapon.special == "hellstorm" and not plasma.power(unit, "hellstorm"):
        message = f"The {weapon.name} of {unit.name} has no plasma. Allocate it one green counter first."
        scene.forbid("unpowered", message, source=rule("Hellstorm Cannon"))


def _mega_fired(unit: Unit) -> list[Weapon]:
    return [weapon for mount, weapon in unit.figures.weapons.items() if MEGA_FIRED + mount in unit.marks]


def _rival_mekboy_weapon(unit: Unit, weapon: Weapon) -> Weapon | None:
    rivals = (fired for fired in _mega_fired(unit) if "mekboy-weapon" in fired.traits)
    return next(rivals, None) if "mekboy-weapon" in weapon.traits else None


def _check_mekboyz(scene: Scene, unit: Unit, weapon: Weapon) -> None:
    if rival := _rival_mekboy_weapon(unit, weapon):
        message = f"{unit.name} has fired its {rival.name}: one Mekboy weapon a turn. Pick another mega weapon."
        scene.forbid("one_mekboy_weapon", message, source=rule("Mekboy Weapons"))


def _roll_allowance(scene: Scene, unit: Unit) -> None:
    bonuses = [*scene.amounts(unit.id, "mega weapons"), *scene.manual("mega-weapons")]
    bonus = sum(amount for amount, _ in bonuses)

    def allowed(face: int) -> int:
        return max(1, min(3, (face + bonus + 1) // 2))

    text = f"{unit.name}: mega weapons ready" + "".join(f" ({amount:+} {reason})" for amount, reason in bonuses)
    face = scene.dice.die("mega-weapons", text, sort=lambda face: counted(allowed(face), "weapon"), side=unit.side)
    (face,) = scene.reroll(unit.id, "mega weapons", (face,), scene.dice, failed=lambda face: allowed(face) < 3)
    scene.mark(unit.id, MEGA_ALLOWED, str(allowed(face)))
    scene.say(text + rolled(face, counted(allowed(face), "weapon")) + ".")
