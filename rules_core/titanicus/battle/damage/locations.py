"""Where hits land: `head`, `body`, `legs` or a weapon's mount."""

from rules_core.forms import Field, Option
from rules_core.names import listed, name_key
from rules_core.questions import Asking
from rules_core.refusal import Refusal
from rules_core.titanicus.battle.hits import Hits
from rules_core.titanicus.battle.special_rules.second_dice import reroll_face
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units.banners import as_banner
from rules_core.titanicus.battle.units.titan import LOCATIONS, Titan, TitanScene, is_titan
from rules_core.titanicus.battle.units.weapons import mount_named, weapon_label

KNIGHT = "knight"
LOCATION_DIE = ("head", "body", "legs", "legs", "weapon", "special")
ARCS = (Option("front", "Front"), Option("side", "Side", "+1 to armour"), Option("rear", "Rear", "+2 to armour"))
_LEFT_TO_RIGHT = ("left", "left-shoulder", "carapace", "torso", "right-shoulder", "right")


def location_named(target: Titan, given: str) -> str:
    """A location that a player chose. `weapon` leaves open which."""
    key = name_key(given)
    if as_banner(target):  # It has no locations; aiming only picks the Knight that dies.
        return KNIGHT
    if key in (*LOCATIONS, "weapon", "special"):
        return "body" if key == "special" else key
    try:
        return mount_named(target, given)
    except Refusal:
        places = listed((*LOCATIONS, *target.figures.weapons))
        raise Refusal("unknown_location", f"{target.name} has no location “{given}”. Use {places}.") from None


def locate(scene: TitanScene, dice: UnitDice, target: Titan, hits: Hits) -> str:
    """One location serves the whole pool. Players re-roll what they cannot see, and log the last face."""
    side = scene.state.opponent_of(target.side)
    text = f"Location on {target.name}; re-roll one that is out of sight"
    name = dice.name("location")
    face = hits.location or dice.face(name, text, faces=LOCATION_DIE, side=side, title="Which location?")
    if hits.by and not hits.location:
        face = reroll_face(scene, hits.by, "location", face, dice, name=name, faces=LOCATION_DIE, known=hits.facts)
    if face == "weapon" and target.figures.weapons:
        part = which_weapon(dice, target, side, chosen=hits.location is not None)
    else:
        part = "body" if face in ("special", "weapon") else face
    if hits.location is None:
        scene.say(f"Location: {face}" + ("." if part == face else f", which is the {part_label(target, part)}."))
    return part


def part_label(titan: Titan, part: str) -> str:
    return part if part in LOCATIONS else weapon_label(titan, part)


def which_weapon(dice: UnitDice, target: Titan, side: str, *, chosen: bool, must_see: bool = True) -> str:
    weapons, name = target.figures.weapons, dice.name("weapon")
    mounts = [mount for mount in dict.fromkeys((*_LEFT_TO_RIGHT, *weapons)) if mount in weapons]
    answer = dice.given(name)
    text = f"Which weapon of {target.name}"
    if chosen or isinstance(answer[0] if isinstance(answer, list) and answer else answer, str):
        options = [Option(mount, weapon_label(target, mount)) for mount in mounts]
        return dice.choice(name, text, options=options, side=side)

    sides = len(mounts) if 6 % len(mounts) else 6  # A D6 would favour some of four or five weapons.

    def mount_at(face: int) -> str:
        return mounts[(face - 1) * len(mounts) // sides]

    again = [f"a D6 over {sides}"] * (sides < 6) + ["one that is out of sight"] * must_see
    if again:
        text = f"{text}; re-roll {', or '.join(again)}"
    asking = Asking(title="Which weapon?", words={mount: weapon_label(target, mount) for mount in mounts})
    return mount_at(dice.die(name, text, sides=sides, sort=mount_at, side=side, asking=asking))


ARC_FIELD = Field(name="arc", label="Arc struck", value="front", options=ARCS)


def location_options(units: list[Titan]) -> tuple[Option, ...]:
    titans = list(filter(is_titan, units))
    mounts = dict.fromkeys(mount for titan in titans for mount in titan.figures.weapons)
    return (
        *(Option(part, part.capitalize()) for part in LOCATIONS if titans),
        *(Option(mount, f"{mount.capitalize()} weapon") for mount in mounts),
        *((Option(KNIGHT, "A Knight"),) if len(titans) < len(units) else ()),
    )
