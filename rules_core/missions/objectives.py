"""An objective: what scores, for whom and how much. A mission lists them, and so may a campaign or one battle."""

from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import force_setattr

Measure: TypeAlias = Literal[
    "claim",
    "enemy-destroyed",
    "own-destroyed",
    "own-surviving",
    "enemy-points-destroyed",
    "enemy-scale-destroyed",
    "enemy-leader-destroyed",
    "enemy-titans-harmed",
    "scale-deficit",
]

# Those that every game can count, each with the words that follow “5 VP”.
MEASURES: dict[Measure, str] = {
    "claim": "each time that it is claimed",
    "enemy-destroyed": "for each enemy unit destroyed",
    "own-destroyed": "for each own unit destroyed",
    "own-surviving": "for each own unit that survives",
    "enemy-points-destroyed": "for each 1% of the enemy’s points destroyed",
    "enemy-scale-destroyed": "for each point of enemy Scale destroyed",
    "enemy-leader-destroyed": "for each enemy leader destroyed",
}
_OF_ONE_GAME: dict[Measure, str] = {
    "enemy-titans-harmed": "for each point of Scale of an enemy Titan compromised, twice if destroyed or shut down",
    "scale-deficit": "for each point of Titan Scale by which its force is the smaller",
}
COUNTED: dict[Measure, str] = {
    "claim": "claims",
    "enemy-destroyed": "enemy units destroyed",
    "own-destroyed": "own units destroyed",
    "own-surviving": "own units surviving",
    "enemy-points-destroyed": "the enemy’s points destroyed",
    "enemy-scale-destroyed": "enemy Scale destroyed",
    "enemy-leader-destroyed": "enemy leaders destroyed",
    "enemy-titans-harmed": "harm to enemy Titans",
    "scale-deficit": "Scale short of the enemy’s",
}

MAX_OBJECTIVES = 30
MOST_ROUNDS = 99
MOST_CLAIMS = 99
MOST_BANDS = 12

Round: TypeAlias = Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]
Times: TypeAlias = Annotated[int, Meta(ge=1, le=MOST_CLAIMS)]
Award: TypeAlias = Annotated[int, Meta(ge=-999, le=999, title="Victory points")]
Band: TypeAlias = tuple[Annotated[int, Meta(ge=0, le=999, title="At least")], Award]
SideId: TypeAlias = Annotated[str, Meta(min_length=1, max_length=80)]


class Objective(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    name: Annotated[str, Meta(min_length=1, max_length=80)]
    points: Annotated[Award | None, Meta(description="For each time. Leave it empty if you give bands.")] = None
    per: Annotated[Measure, Meta(title="Scored for")] = "claim"
    most: Annotated[Times | None, Meta(title="Most times a side")] = None
    secret: Annotated[bool, Meta(description="It counts only for a side that takes it in secret.")] = False
    marks_units: Annotated[bool, Meta(description="A side that takes it in secret names units for it.")] = False
    summary: Annotated[str, Meta(max_length=300, title="What it takes")] = ""
    rank: Literal["primary", "secondary"] = "primary"
    side: Annotated[SideId | None, Meta(description="Red or blue, if only that side scores it.")] = None
    from_round: Annotated[Round | None, Meta(description="The first in which it can be claimed.")] = None
    most_a_round: Annotated[Times | None, Meta(title="Most times a round")] = None
    bands: Annotated[tuple[Band, ...], Meta(max_length=MOST_BANDS, description="The highest reached scores.")] = ()

    @property
    def claimed(self) -> bool:
        """Whether the players claim it. Any other counts itself from the log."""
        return self.per == "claim"

    def open_to(self, side: str) -> bool:
        return self.side in (None, side)

    def worth(self, count: int) -> int:
        """The victory points for so many, whatever its limits."""
        if not self.bands:
            return (self.points or 0) * count
        return next((points for least, points in reversed(self.bands) if count >= least), 0)

    def next_band(self, count: int) -> Band | None:
        return next((band for band in self.bands if band[0] > count), None)

    def amount(self, count: int) -> str:
        """A count of what it measures, as players say it."""
        return f"{count}%" if self.per == "enemy-points-destroyed" else str(count)

    @property
    def terms(self) -> str:
        return self.terms_in("round")

    def terms_in(self, word: str, last_round: int | None = None) -> str:
        """`word` is what the game calls a round."""
        if self.bands:
            bands = ", ".join(f"{self.amount(least)} scores {points}" for least, points in self.bands)
            scored = f"By {COUNTED[self.per]}: {bands}"
        else:
            scored = f"{self.points or 0:+} VP {(MEASURES | _OF_ONE_GAME)[self.per]}"
        opens = f"in the last {word} only" if self.from_round == last_round else f"from {word} {self.from_round}"
        limits = (
            "once at most" if self.most == 1 else self.most and f"up to {self.most} times",
            self.most_a_round
            and (f"up to {self.most_a_round} a {word}" if self.most_a_round > 1 else f"once a {word}"),
            self.from_round and opens,
        )
        return ", ".join((scored, *(limit for limit in limits if limit)))


class CampaignObjective(Objective, frozen=True, kw_only=True):
    """Its `points` are 0 where it has `bands`, since the API has always given them for a campaign's objectives."""

    points: Award | UnsetType = UNSET  # type: ignore[assignment]

    def __post_init__(self) -> None:
        if self.points is UNSET:
            if not self.bands:
                raise ValueError("an objective needs its `points`, or its `bands`")
            force_setattr(self, "points", 0)


Objectives: TypeAlias = Annotated[tuple[Objective, ...], Meta(max_length=MAX_OBJECTIVES)]
