"""All that a unit fights with. A battle stores its own copy, so new fields need defaults.

Distances are in centimetres. A score of 4 means 4+. Save modifiers keep their printed sign, so -2 is stronger than -1.
"""

from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta, Struct

from rules_core.names import name_key

Count: TypeAlias = Annotated[int, Meta(ge=0, le=100)]
Positive: TypeAlias = Annotated[int, Meta(ge=1, le=100)]
Modifier: TypeAlias = Annotated[int, Meta(ge=-12, le=12, extra={"printed": "{:+}"})]
Score: TypeAlias = Annotated[int, Meta(ge=1, le=12, extra={"printed": "{}+"})]
Distance: TypeAlias = Annotated[int, Meta(ge=0, le=1000, extra={"printed": "{}cm"})]
Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=80)]
Note: TypeAlias = Annotated[str, Meta(max_length=500)]

Faction: TypeAlias = Literal["imperial", "ork", "eldar", "chaos"]
Size: TypeAlias = Literal["infantry", "vehicle", "super-heavy", "scout", "battle", "emperor"]
Protection: TypeAlias = Literal["none", "void-shields", "power-fields", "holo-field", "kustom-field"]
Facing: TypeAlias = Literal["front", "side", "rear"]
Segment: TypeAlias = Literal["first-fire", "advance-fire"]
Krew: TypeAlias = Literal["riggers", "boyz", "nobz"]
KREW: tuple[Krew, ...] = get_args(Krew)
Shouting: TypeAlias = Literal["waaagh", "let-em-ave-it", "full-speed"]
Special: TypeAlias = Literal[
    "",
    "annihilator",  # Shots `green` and `red`: dice for each chamber.
    "artillery",  # The artillery die gives its dice, or its barrage points if it has a template.
    "ball",
    "barrage-missile",  # 1 + D6 templates.
    "blastgun",
    "chainshot",
    "cluster-buster",  # Its second shot is the cluster.
    "corvus",
    "deathstrike",
    "distortion",
    "fire-control",
    "gaze",
    "gun-decks",
    "gutbuster",  # Reloads for a turn.
    "harpoon",
    "havoc",
    "hellstorm",
    "idol-head",  # A Gork or Mork head.
    "krooz",
    "landing-pad",
    "lifta-droppa",
    "observation",
    "plasma-cannon",
    "plasma-destructor",
    "psychic-lance",
    "pulsar",
    "pulse-laser",  # Each hit is D3 hits.
    "skullcrusha",
    "tremor",
    "trident",
    "turrets",
    "vortex",
    "warp",
    "weirdboy",
]
Trait: TypeAlias = Literal[
    "first-fire",  # Always fires in the first fire segment.
    "snap-fire",
    "ignores-cover",
    "ignores-shields",
    "no-save",
    "harms-buildings",
    "direct-only",
    "psychic",  # A psychic save works against it.
    "lesser-gun",  # An Emperor Titan's: needs plasma in fire control, and none of its own.
    "mega-weapon",
    "mekboy-weapon",
    "one-mode",  # All of these on a model fire the same shot in a turn.
    "all-round",
]
MeleeSpecial: TypeAlias = Literal["", "burner", "hellblade", "ram", "shock-lance", "whip", "wrecker"]


class Shot(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One way of firing a weapon: its only profile, a kind of ammunition or a range band."""

    name: Annotated[str, Meta(max_length=40, description="Only where the weapon has several.")] = ""
    range: Annotated[Distance | None, Meta(description="Empty for any range, or a template.")] = None
    min_range: Distance = 0
    dice: Annotated[Count, Meta(title="Attack dice")] = 1
    first_fire_dice: Annotated[Count, Meta(title="Dice on First Fire", description="Where they differ.")] = 0
    hit: Annotated[Score | None, Meta(title="To hit", description="Empty if automatic, or by barrage points.")] = None
    modifier: Annotated[Modifier, Meta(title="Save modifier")] = 0
    damage: Annotated[Modifier, Meta(title="Damage bonus")] = 0
    barrage: Annotated[Count, Meta(title="Barrage points")] = 0
    barrage_dice: Annotated[Count, Meta(description="D6 added to the barrage points.")] = 0
    template: Annotated[bool, Meta(description="It rolls for each model covered. True of every barrage.")] = False
    building_modifier: Annotated[Modifier | None, Meta(description="Where buildings save at another.")] = None
    special: Annotated[Special, Meta(description="A rule of this shot alone.")] = ""

    def __str__(self) -> str:
        points = "+".join(filter(None, (f"{self.barrage_dice}D6" * bool(self.barrage_dice), str(self.barrage or ""))))
        attack = f"{points} BP" if points else "Template" if self.template else f"Dice {self.dice}"
        parts = (
            f"{self.range}cm" if self.range else "",
            attack + f" ({self.first_fire_dice} on First Fire)" * bool(self.first_fire_dice),
            "D3 hits" if self.special == "pulse-laser" else "",
            f"Hit {self.hit}+" if self.hit else "",
            f"Save {self.modifier:+}" if self.modifier else "",
            f"Damage {self.damage:+}" if self.damage else "",
        )
        return f"{self.name.capitalize()}: " * bool(self.name) + " · ".join(filter(None, parts))


class Melee(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a weapon does in close combat."""

    caf: Annotated[Modifier, Meta(title="CAF bonus")] = 0
    dice: Annotated[Count, Meta(title="Extra D6")] = 0
    damage: Annotated[Modifier, Meta(title="Damage bonus")] = 0
    grab: Annotated[Modifier | None, Meta(description="Its bonus to a grab; empty if it cannot grab.")] = None
    modifier: Annotated[Modifier, Meta(title="Save modifier", description="Of a free hit.")] = 0
    building_modifier: Annotated[Modifier | None, Meta(description="Empty if it cannot harm buildings.")] = None
    special: MeleeSpecial = ""


class Weapon(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A gun, a close combat weapon, both (it then shoots or fights in a turn), or equipment with neither."""

    name: Name
    shots: tuple[Shot, ...] = ()
    melee: Annotated[Melee | None, Meta(title="Close combat")] = None
    special: Annotated[Special, Meta(title="Special rule")] = ""
    traits: tuple[Trait, ...] = ()
    ammo: Annotated[Positive | None, Meta(title="Shots a battle", description="Empty for no limit.")] = None
    head_save: Annotated[Count, Meta(description="By how much it worsens the head's save.")] = 0

    @property
    def profile(self) -> str:
        """The card in a line."""
        parts = [*map(str, self.shots), *(["Close combat"] if self.melee else [])]
        return "; ".join(parts + ["All round"] * ("all-round" in self.traits)) or "Equipment"


class DamageRow(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A result for rolls from `roll` up to the next row's. Rolls off the table use its first or last row."""

    roll: Annotated[Count, Meta(title="Lowest roll")]
    text: Note = ""
    state: Annotated[Literal["", "damaged", "destroyed", "blown-off"], Meta(title="The location is")] = ""
    fate: Annotated[Literal["", "fell", "meltdown", "blown-up", "crew-killed"], Meta(title="The unit is lost")] = ""
    repair: Annotated[Score | None, Meta(description="The score that mends it; empty if none does.")] = None
    fires: Annotated[Count, Meta(title="Fires started")] = 0
    fire_roll: Annotated[bool, Meta(title="Roll on the Fire Table at once")] = False
    hull: Annotated[Count, Meta(title="Added to later hull rolls")] = 0
    shields: Annotated[Count, Meta(title="Shields lost")] = 0
    then: Annotated[str, Meta(max_length=80, description="A location that then takes a damage roll.")] = ""


class DamageTable(Struct, frozen=True, kw_only=True):
    name: Name
    rows: Annotated[tuple[DamageRow, ...], Meta(min_length=1, max_length=20)]

    def row(self, roll: int) -> DamageRow:
        rows = sorted(self.rows, key=lambda row: row.roll)
        return next((row for row in reversed(rows) if row.roll <= roll), rows[0])

    @property
    def worst(self) -> DamageRow:
        return max(self.rows, key=lambda row: row.roll)


class Location(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A part that can be struck. One named as a mount, such as `left`, is that mount's weapon."""

    name: Annotated[str, Meta(pattern="^[a-z0-9]+(-[a-z0-9]+)*$", max_length=40, description="Such as left-leg.")]
    save: Annotated[Score | None, Meta(description="Empty if the players are to be asked.")] = None
    side_save: Annotated[Score | None, Meta(description="Where it differs.")] = None
    rear_save: Annotated[Score | None, Meta(description="Where it differs.")] = None
    table: Annotated[str, Meta(title="Damage table", max_length=80, description="Empty for the one of its name.")] = ""
    troops: Annotated[Count, Meta(title="Troop boxes")] = 0
    effect: Annotated[Note, Meta(title="While damaged")] = ""

    def save_from(self, facing: str) -> int | None:
        return {"side": self.side_save, "rear": self.rear_save}.get(facing) or self.save


class Grid(Struct, frozen=True, kw_only=True):
    """A hit location template: rows from the top, each square a location's name, or empty for a miss."""

    facing: Facing
    squares: Annotated[
        tuple[Annotated[tuple[str, ...], Meta(max_length=12)], ...],
        Meta(min_length=1, max_length=12, description="Each square names a location, or is empty."),
    ]

    def at(self, row: int, column: int) -> str:
        """Counted from 0. Off the template is empty."""
        inside = 0 <= row < len(self.squares) and 0 <= column < len(self.squares[row])
        return self.squares[row][column] if inside else ""


class ChartRow(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The location struck by rolls from `roll` up to the next row's."""

    roll: Annotated[Count, Meta(title="Lowest roll")]
    location: Annotated[str, Meta(pattern="^[a-z0-9]+(-[a-z0-9]+)*$", max_length=40, description="Such as hull.")]
    save: Score
    mounts: Annotated[tuple[str, ...], Meta(max_length=20, description="If it stands for one of these weapons.")] = ()


class Chart(Struct, frozen=True, kw_only=True):
    """A roll for the location, for players who have no hit location template."""

    dice: Annotated[int, Meta(ge=1, le=3)] = 1
    sides: Annotated[int, Meta(ge=2, le=20)]
    front: Annotated[tuple[ChartRow, ...], Meta(title="Front or side", min_length=1, max_length=20)]
    rear: Annotated[tuple[ChartRow, ...], Meta(min_length=1, max_length=20)]

    def rows(self, facing: str) -> list[ChartRow]:
        return sorted(self.rear if facing == "rear" else self.front, key=lambda row: row.roll)

    def row(self, facing: str, roll: int) -> ChartRow:
        rows = self.rows(facing)
        return next((row for row in reversed(rows) if row.roll <= roll), rows[0])

    def save(self, facing: str, location: str) -> int | None:
        return next((row.save for row in self.rows(facing) if location in (row.location, *row.mounts)), None)


class Plasma(Struct, frozen=True, kw_only=True):
    """An Emperor Titan's card."""

    dice: Annotated[Positive, Meta(title="Plasma D6 a turn")] = 2
    bonus: Annotated[Count, Meta(title="Plasma added")] = 0
    chambers: Annotated[Count, Meta(title="Annihilator chambers")] = 4
    green_fire: Annotated[Segment, Meta(title="Green fire control fires in")] = "advance-fire"
    red_fire: Annotated[Segment, Meta(title="Red fire control fires in")] = "first-fire"
    green_repair: Annotated[Score, Meta(title="Green shield controls raise a shield on")] = 5
    red_repair: Annotated[Score, Meta(title="Red shield controls raise a shield on")] = 4


class KrewSection(Struct, frozen=True, kw_only=True):
    name: Literal["bridge", "gun-decks", "boiler-room", "guardrooms"]
    boxes: Positive
    empty: Annotated[Note, Meta(title="An empty box")] = ""


class KrewCard(Struct, frozen=True, kw_only=True):
    """A Mega-Gargant's card. The Kaptin takes the first box of the bridge."""

    sections: Annotated[tuple[KrewSection, ...], Meta(min_length=1, max_length=4)]
    counters: Annotated[tuple[Krew, ...], Meta(title="Krew counters", min_length=1, description="The mix.")] = KREW
    shouts: Annotated[tuple[Shouting, ...], Meta(min_length=1)] = get_args(Shouting)


class Detachment(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Models of a formation that take orders and test morale together."""

    name: Name
    models: Positive
    command: Annotated[bool, Meta(title="Command unit")] = False


class Stand(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One kind of model in a formation that has several, such as a clan's Nobz."""

    name: Name
    models: Positive
    size: Size
    move: Distance = 0
    caf: int = 0
    save: Score | None = None
    mounts: tuple[str, ...] = ()  # The formation's weapons that only these carry.

    @property
    def profile(self) -> str:
        return f"{self.move}cm · CAF {self.caf:+}" + (f" · Save {self.save}+" if self.save else "")


class Mission(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: Name
    vp: Annotated[Count, Meta(title="Victory points")]
    terms: Note = ""


class Profile(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A datacard, or the line of one model of a formation."""

    name: Name
    faction: Faction = "imperial"
    size: Annotated[Size, Meta(title="Class", description="Scout, battle and emperor are Titans or Gargants.")]
    gargant: bool = False
    move: Distance = 0
    charge: Annotated[Distance | None, Meta(description="Where it is not twice the move.")] = None
    caf: Annotated[int, Meta(ge=-10, le=50, title="Close assault factor")] = 0
    save: Annotated[Score | None, Meta(description="Of a model without locations; empty for none.")] = None
    fixed_save: Annotated[Score | None, Meta(description="An extra, unmodified save.")] = None
    fixed_save_front: Annotated[bool, Meta(title="That save covers the front only")] = False
    psychic_save: Score | None = None
    save_dice: Annotated[int, Meta(ge=1, le=2, description="2 for an Emperor Titan.")] = 1
    protection: Protection = "none"
    shields: Annotated[Count, Meta(description="Void shields, or the power fields added to the roll.")] = 0
    shield_die: Annotated[Literal[0, 3, 6], Meta(description="The sides of the die rolled for power fields.")] = 0
    elusive: Annotated[Count, Meta(description="Taken off rolls to hit it, templates apart.")] = 0
    elusive_charging: Annotated[Count, Meta(description="Taken off as well while it charges.")] = 0
    glamour: Annotated[bool, Meta(title="Glamour of Slaanesh", description="-1 to hit it; barrages scatter.")] = False
    command: Annotated[bool, Meta(title="Command unit")] = False
    flight: Literal["", "skimmer", "flyer"] = ""
    locations: tuple[Location, ...] = ()
    grids: Annotated[tuple[Grid, ...], Meta(title="Hit location templates")] = ()
    chart: Annotated[Chart | None, Meta(title="Location chart")] = None
    plasma: Annotated[Plasma | None, Meta(title="Emperor Titan card")] = None
    krew: Annotated[KrewCard | None, Meta(title="Mega-Gargant card")] = None

    @property
    def titan(self) -> bool:
        """A Titan or Gargant."""
        return self.size in ("scout", "battle", "emperor")

    @property
    def hard_to_hit(self) -> str:
        """What protects it from being hit, in words. Empty if nothing does."""
        parts = (
            "-1, and barrages scatter" * self.glamour,
            f"-{self.elusive}, templates apart" * bool(self.elusive),
            f"-{self.elusive_charging} more on Charge, templates apart" * bool(self.elusive_charging),
        )
        return "; ".join(filter(None, parts))

    @property
    def most_shields(self) -> int:
        return self.shields + self.shield_die

    def location(self, name: str) -> Location | None:
        return next((location for location in self.locations if location.name == name), None)

    def grid(self, facing: str) -> Grid | None:
        return next((grid for grid in self.grids if grid.facing == facing), None)


class Figures(Profile, frozen=True, kw_only=True, omit_defaults=True):
    """One unit in battle: a Titan or Gargant, or a card's formation of models."""

    vp: int = 0  # Before its honours.
    weapons: dict[str, Weapon] = {}  # By mount. In a formation without `stands`, each model has them all.
    tables: tuple[DamageTable, ...] = ()
    fire_table: DamageTable | None = None
    models: int = 1
    detachments: tuple[Detachment, ...] = ()  # Empty where the formation is one unit.
    stands: tuple[Stand, ...] = ()  # Empty where its models are alike. The first is the kind that this profile is of.
    break_point: int = 1
    morale: int | None = None  # None never tests.
    merged_into: str = ""  # The company to whose break point and VP this card's are added, and which alone breaks.
    group: str = ""  # The card that it shares with other Titans.
    draws_mission: bool = False  # True of one unit for each mission card that its side draws.
    missions: tuple[Mission, ...] = ()  # The mission cards that its force gives it.
    limit: int = 0  # Its army's agreed points, or its cost where none was agreed.

    def table_for(self, location: str) -> DamageTable | None:
        """The damage table entered for a location, if any. A mount falls back on the table named `weapon`."""
        part = self.location(location)
        names = (part.table if part else "", location, "weapon" if location in self.weapons else "")
        keys = (str.lower, name_key)  # So `Left Leg` serves `left-leg`, unless a table has that very name.
        found = (
            table for name in names if name for key in keys for table in self.tables if key(table.name) == key(name)
        )
        return next(found, None)
