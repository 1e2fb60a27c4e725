"""What a card does when it is played in a battle: when, on whom, for how long, and its parts."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple, TypeAlias

from msgspec import Meta, Struct

from rules_core.titanicus.bounds import Accuracy, Count, Inches, Positive
from rules_core.titanicus.figures import AssetKind, Boons

PhaseName: TypeAlias = Literal["strategy", "movement", "damage-control", "combat", "end"]
Cue: TypeAlias = Literal[
    "order",
    "failed command",
    "move",
    "push",
    "spirit",
    "shields collapse",
    "critical damage",
    "catastrophe",
    "explosion",
    "fall",
    "titan lost",
    "critical damage caused",
    "kill",
    "titan kill",
    "enemy about to charge",
    "enemy charge",
    "enemy sidestep",
    "enemy stratagem",
]
Moment: TypeAlias = Literal[
    "played", "strategy", "movement", "after movement", "damage-control", "combat", "end", "broken", "ended"
]
Verb: TypeAlias = Literal[
    "hits",
    "saves",
    "direct hits",
    "devastating hits",
    "critical hits",
    "critical damage",
    "haywire",
    "catastrophe",
    "heat",
    "cool",
    "raise shields",
    "collapse shields",
    "heat for shields",
    "repair",
    "half repair",
    "mend",
    "order",
    "shock",
    "push",
    "repair weapon",
    "detonate",
    "order check",
    "morale check",
    "rally",
    "use activation",
    "lose activation",
    "act next",
    "end orders",
    "go first",
    "go second",
    "sight",
    "twist dice",
    "half scale",
    "new objective",
    "end the phase",
    "say",
    "end the card",
]
OrderName: TypeAlias = Literal[
    "none",
    "random",
    "random but shutdown",
    "chosen",
    "same",
    "last",
    "first-fire",
    "charge",
    "split-fire",
    "full-stride",
    "emergency-repairs",
    "shutdown",
]
Facts: TypeAlias = Annotated[
    tuple[str, ...], Meta(max_length=20, description="Facts that must all hold of a unit, such as titan.")
]
Words: TypeAlias = Annotated[tuple[str, ...], Meta(max_length=20)]

ROLL, SHIELDS = "roll", "shields"  # As an amount: the part's roll, and the shield level of the card's first target.
CLADES = "clades"  # As an amount: the unit's Servitor Clades.
SCALE, DAMAGE = "scale+", "damage+"  # As a score: at least the unit's Scale, or the location's lost Structure.
MOST_AMOUNT = 100
_AMOUNT = re.compile(r"(?:(\d?)d(3|6|10)(?:\+(?=\d)|$))?(\d{0,3})", re.ASCII)
_SCORE = re.compile(r"(\d{1,3})(?:(\+)|-(\d{1,3}))?", re.ASCII)


class Amount(NamedTuple):
    dice: int
    sides: int
    plus: int

    @property
    def most(self) -> int:
        return self.dice * self.sides + self.plus


def amount_in(written: str) -> Amount | None:
    """Such as `2`, `D3` or `2D10+5`."""
    found = _AMOUNT.fullmatch(written.lower().replace(" ", ""))
    if not found or not found[0]:
        return None
    return Amount(int(found[1] or 1) if found[2] else 0, int(found[2] or 0), int(found[3] or 0))


def scores_in(written: str) -> range | None:
    """Such as `1`, `3+` or `7-15`."""
    found = _SCORE.fullmatch(written.replace(" ", "").replace("–", "-"))
    return range(int(found[1]), (MOST_AMOUNT if found[2] else int(found[3] or found[1])) + 1) if found else None


class _Strict(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Step(_Strict, frozen=True, kw_only=True):
    """One thing that happens to a unit."""

    do: Verb
    amount: Annotated[str, Meta(description="Such as 2, D3 or 2D3+1; or roll, shields or clades. Empty for 1.")] = ""
    each_needs: Annotated[
        Annotated[int, Meta(ge=2, le=6)] | None, Meta(description="Roll that many D6, and count those of this score.")
    ] = None
    score: Annotated[str, Meta(description="Only on this roll, such as 1, 3+, 7-15, scale+ or damage+.")] = ""
    centred: Annotated[str, Meta(description="For a blast: the hits on the unit under its hole.")] = ""
    strength: Count = 0
    location: Annotated[Literal["head", "body", "legs"] | None, Meta(description="Empty for a random one.")] = None
    saves: Annotated[Literal["all", "ion only", "none"], Meta(title="Shields that work")] = "all"
    traits: Annotated[Words, Meta(description="Of its hits or saves, such as shieldbane.")] = ()
    order: OrderName | None = None
    checked: Annotated[bool, Meta(title="The order needs a Command check")] = False
    if_harmed: Annotated[bool, Meta(title="Only if an earlier step harmed it")] = False
    if_passed: Annotated[bool, Meta(title="Only if it passes a Command check")] = False
    text: Annotated[str, Meta(description="What it says in the log.")] = ""


class Part(_Strict, frozen=True, kw_only=True):
    """What the card does to one set of units. Each rolls for itself, and `table` rolls once for no unit."""

    at: Annotated[Moment, Meta(description="As it is played, as each such phase begins, or as it is broken.")] = (
        "played"
    )
    round: Annotated[Positive | None, Meta(description="Empty for any round.")] = None
    who: Literal["targets", "formation", "own", "enemies", "all", "others", "table"] = "targets"
    when: Facts = ()
    ask: Annotated[str, Meta(description="A question by which the table picks among them.")] = ""
    assumed: Annotated[bool, Meta(description="A file that does not answer it picks them all.")] = False
    roll: Annotated[str, Meta(description="Such as D6 or 2D10+5, for its steps’ scores.")] = ""
    kept: Annotated[bool, Meta(title="Kept on a failure", description="If the roll meets no step’s score.")] = False
    option: Annotated[str, Meta(description="Only if its player picks this answer to the card’s choice.")] = ""
    boons: Boons = ()
    pooled: Annotated[bool, Meta(description="Its units share the uses of its boons.")] = False
    swaps_maniple: Annotated[bool, Meta(description="They trade their maniple’s trait for any other.")] = False
    steps: Annotated[tuple[Step, ...], Meta(max_length=20)] = ()


class WeaponPick(_Strict, frozen=True, kw_only=True):
    named: Annotated[str, Meta(description="A word that its name must hold, or “x or y”.")] = ""
    has: Annotated[str, Meta(description="A trait that it must have.")] = ""
    lacks: Annotated[str, Meta(description="A trait that it must not have.")] = ""
    disabled: Annotated[bool, Meta(description="Only one that is disabled.")] = False
    random: bool = False


class Target(_Strict, frozen=True, kw_only=True):
    whose: Annotated[
        Literal["own", "enemy", "any", "holder", "formation"],
        Meta(description="For an ability, also the unit that has it, or one of its maniple or Lance."),
    ] = "own"
    when: Facts = ()
    count: Annotated[Positive, Meta(title="How many")] = 1
    area: Annotated[str, Meta(description="A question such as “Who is under the marker?”, for any number.")] = ""
    over_a_friend: Annotated[bool, Meta(description="A blast’s hole lies on one of its side’s own units.")] = False
    weapon: Annotated[WeaponPick | None, Meta(description="One of its weapons, for the fact “its weapon”.")] = None
    location: Annotated[bool, Meta(description="Its player picks a damaged location.")] = False


OnD6: TypeAlias = Annotated[int, Meta(ge=2, le=6)]


class AssetWeapon(_Strict, frozen=True, kw_only=True):
    name: Annotated[str, Meta(min_length=1, max_length=80)]
    fires_in: Annotated[PhaseName, Meta(description="Once a round, in any direction.")] = "strategy"
    to_hit: OnD6 = 4
    short: Annotated[Inches, Meta(title="Short range")]
    long: Annotated[Inches | None, Meta(title="Long range", description="Empty if it has none.")] = None
    accuracy: Accuracy = (0, 0)
    dice: Annotated[int, Meta(ge=1, le=10, description="For each model.")] = 1
    strength: Positive
    traits: Annotated[Words, Meta(description="Such as ordnance.")] = ()


class Service(_Strict, frozen=True, kw_only=True):
    """What an asset does for a friendly Titan that asks for it."""

    label: Annotated[str, Meta(min_length=1, max_length=40, description="On its button, such as Draw power.")]
    ask: Annotated[str, Meta(min_length=1, description="Such as: Which Titan is within 1 inch?")]
    phase: PhaseName = "movement"
    steps: Annotated[tuple[Step, ...], Meta(min_length=1, max_length=20)]


class Asset(_Strict, frozen=True, kw_only=True):
    kind: Annotated[AssetKind, Meta(description="Markers cannot be shot, and each fires once.")] = "emplacement"
    models: Annotated[int, Meta(ge=1, le=10, description="Emplacements, markers or stands.")] = 1
    weapon: AssetWeapon | None = None
    boons: Boons = ()
    service: Service | None = None
    to_be_hit: Annotated[Accuracy, Meta(description="Added to Hit rolls against it.")] = (-1, -2)
    direct: Annotated[Positive, Meta(title="Direct Hit", description="Its lowest armour total.")] = 12
    devastating: Annotated[Positive, Meta(title="Devastating Hit", description="Its lowest armour total.")] = 16
    critical: Annotated[Positive, Meta(title="Critical Hit", description="Its lowest armour total.")] = 16
    destroyed_on: Annotated[
        tuple[Annotated[OnD6, Meta(title="Direct Hit")], Annotated[OnD6, Meta(title="Any worse")]],
        Meta(description="For an emplacement: the D6 that destroys it."),
    ] = (5, 3)
    structure: Annotated[int, Meta(ge=0, le=10, description="For infantry.")] = 0
    command: Annotated[int, Meta(ge=2, le=10, description="For infantry.")] = 7
    speed: Annotated[Count, Meta(description="For infantry, in inches.")] = 0


class Play(_Strict, frozen=True, kw_only=True):
    phases: Annotated[tuple[PhaseName, ...], Meta(max_length=5, description="Empty for any.")] = ()
    first_round: Positive = 1
    last_round: Annotated[Positive | None, Meta(description="1 for the opening; empty for any.")] = None
    cue: Annotated[Cue | None, Meta(description="What it answers. Played beforehand, it waits.")] = None
    every_round: Annotated[bool, Meta(description="It is played again in each round.")] = False
    target: Annotated[Target | None, Meta(description="None for a card that bears on a whole side.")] = None
    needs: Annotated[Facts, Meta(description="For an ability: facts about the unit that uses it.")] = ()
    choice: Annotated[str, Meta(description="A question whose answers are its parts’ options.")] = ""
    lasts: Literal["no time", "at once", "one use", "phase", "round", "next strategy phase", "battle"] = "no time"
    rounds: Annotated[Positive, Meta(description="How many, if it lasts the round.")] = 1
    lasts_while: Annotated[Facts, Meta(description="It is broken once these fail for any target.")] = ()
    parts: Annotated[tuple[Part, ...], Meta(max_length=20)] = ()
    asset: Annotated[Asset | None, Meta(description="What it puts on the table.")] = None
    left: Annotated[str, Meta(title="Left to the players", description="What the site cannot do.")] = ""

    def steps(self) -> Iterator[Step]:
        return (step for part in self.parts for step in part.steps)
