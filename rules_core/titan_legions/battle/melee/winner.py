"""What the winner of a close combat does to the loser, and to those on whom the loser or a building falls."""

from rules_core.battle import boons
from rules_core.dice import Dice
from rules_core.forms import Option
from rules_core.names import counted
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.damage.blows import Blow, honour_bonus, nth, summed
from rules_core.titan_legions.battle.damage.buildings import SAVES, hit_building, models_in
from rules_core.titan_legions.battle.damage.locations import aim, location_options, pick_location
from rules_core.titan_legions.battle.damage.tables import damage_roll
from rules_core.titan_legions.battle.honours import has_boon
from rules_core.titan_legions.battle.melee.engagement import break_off
from rules_core.titan_legions.battle.units import Scene, Unit
from rules_core.titan_legions.figures import Melee

SIDE_STEPPED = units.TURN + "side stepped"
TOPPLING_MARGIN = 6
_FALLING_TITAN = -5  # The save modifier of a building beneath it.
_NO_SAVE = 99


def land_blow(scene: Scene, winner: Unit, loser: Unit, weapons: dict[str, Melee], margin: int) -> None:
    dice = scene.dice
    options = [Option("strike", "Strike"), *_special_blows(winner, loser, weapons, margin)]
    blow = "strike"
    if len(options) > 1:
        usual = None if dice.interactive else blow
        text = f"{winner.name} wins. What does it do?"
        blow = dice.choice("blow", text, options=options, side=winner.side, usual=usual)
    if blow == "side-step":
        scene.cancels(winner.id, "side step")
        scene.mark(winner.id, SIDE_STEPPED, "yes")
        break_off(scene, winner.id)
    elif not loser.figures.titan:
        scene.remind(winner.id, "psychic assault")
        units.lose_models(scene, loser.id, 1, by=winner.id)
        if blow == "hurl":
            hurl(scene, winner, loser)
    elif blow == "topple":
        topple(scene, winner, loser)
    elif blow == "grab":
        _grab(scene, winner, loser, max(melee.grab for melee in weapons.values() if melee.grab is not None))
    elif blow == "burn":
        _burn(scene, winner, loser, next(mount for mount, melee in weapons.items() if melee.special == "burner"))
    else:
        _strike(scene, winner, loser, weapons)


def _special_blows(winner: Unit, loser: Unit, weapons: dict[str, Melee], margin: int) -> list[Option]:
    specials, titan = {melee.special for melee in weapons.values()}, loser.figures.titan
    krusher = any("krusher" in winner.figures.weapons[mount].name.lower() for mount in weapons)
    offers = (
        (titan and any(melee.grab is not None for melee in weapons.values()), "grab", "Grab a location"),
        (titan and "burner" in specials, "burn", "Burn D6 locations"),
        (titan and "ram" in specials and margin >= TOPPLING_MARGIN, "topple", "Knock it over"),
        (krusher and loser.figures.size in ("vehicle", "super-heavy"), "hurl", "Hurl the wreck"),
        (has_boon(winner, "side step"), "side-step", "Side Step, doing no damage"),
    )
    return [Option(value, label) for allowed, value, label in offers if allowed]


def _strike(scene: Scene, winner: Unit, loser: Unit, weapons: dict[str, Melee]) -> None:
    bonuses = (
        melee.damage + sum(amount for amount, _ in boons.amounts(winner, "damage", [f"weapon {mount}"]))
        for mount, melee in weapons.items()
    )
    location = pick_location(scene, loser.id, scene.dice, side=winner.side)
    damage_roll(scene, loser.id, location, scene.dice, by=winner.id, bonus=max(bonuses, default=0))
    blade = next((mount for mount, melee in weapons.items() if melee.special == "hellblade"), None)
    if blade and not scene.unit(loser.id).loss:
        _slash(scene, winner, loser, blade, location, scene.dice.within("slash"))


def _slash(scene: Scene, winner: Unit, loser: Unit, mount: str, first: str, dice: Dice) -> None:
    """A hellblade carries on to whichever other location the aim dice show."""
    grids = [grid for grid in loser.figures.grids if any(first in row for row in grid.squares)]
    if loser.figures.grids and not grids:
        return
    second = aim(scene, loser.id, Blow(by=winner.id, aim=first, arc=grids[0].facing if grids else "front"), dice)
    if second != first:
        damage_roll(scene, loser.id, second, dice, by=winner.id, bonus=honour_bonus(scene, winner, mount, "damage"))


def _grab(scene: Scene, winner: Unit, loser: Unit, bonus: int) -> None:
    dice = scene.dice
    location = pick_location(scene, loser.id, dice, side=winner.side)
    grip = summed(scene, winner, "grab", f"{winner.name} grabs: D6{bonus:+}", dice) + bonus
    slip = summed(scene, loser, "slip", f"{loser.name} pulls away from a grip of {grip}: D6", dice)
    result = "torn apart" if grip > slip else "caught" if grip == slip else "pulled free"
    scene.say(f"Grab, {grip} against {slip}: {units.location_words(loser, location)} is {result}.")
    if grip >= slip:
        damage_roll(scene, loser.id, location, dice, by=winner.id, worst=grip > slip)


def _burn(scene: Scene, winner: Unit, loser: Unit, mount: str) -> None:
    hits = summed(scene, winner, "burner", f"{winner.name}, laser burner: D6 hits", scene.dice)
    scene.say(f"The burner scores {counted(hits, 'hit')}, each on a different location.")
    left, bonus = list(location_options(loser)), honour_bonus(scene, winner, mount, "damage")
    for number in range(1, min(hits, len(left)) + 1):
        if scene.unit(loser.id).loss:
            return
        dice = nth(scene.dice, "hit", number)
        location = dice.choice("location", f"Pick a location on {loser.name}.", options=left, side=winner.side)
        left = [option for option in left if option.value != location]
        damage_roll(scene, loser.id, location, dice, by=winner.id, bonus=bonus)


def topple(scene: Scene, winner: Unit, loser: Unit) -> None:
    dice = scene.dice
    scene.say(f"{loser.name} is knocked over backwards and destroyed.")
    units.destroy(scene, loser.id, "fell", by=winner.id, dice=dice)
    for unit_id, count in models_in(scene, "crushed", f"Who is under {loser.name}?", dice, side=winner.side).items():
        units.lose_models(scene, unit_id, count, by=None)
    options = [Option("none", "No building"), *(Option(kind, kind.capitalize()) for kind in SAVES)]
    usual = None if dice.interactive else "none"
    kind = dice.choice("building", "Does it fall on a building?", options=options, side=winner.side, usual=usual)
    if kind != "none":
        hit_building(scene, winner, kind, _FALLING_TITAN, dice.within("building"))


def hurl(scene: Scene, winner: Unit, wreck: Unit) -> None:
    """Only a model with a better save than the wreck's lives through it."""
    text = "Throw the wreck up to 10cm; an arrow on the scatter die moves it 2D6cm. Whom does it strike?"
    for unit_id, count in models_in(scene, "crushed", text, scene.dice, side=winner.side).items():
        struck = scene.unit(unit_id)
        if (struck.figures.save or _NO_SAVE) < (wreck.figures.save or _NO_SAVE):
            scene.say(f"{struck.name} is better armoured than the wreck, and is unharmed.")
        else:
            units.lose_models(scene, unit_id, count, by=winner.id)
