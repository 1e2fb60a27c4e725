"""What players say happened. Every game has these entries, and adds its own actions."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Any, ClassVar, Final, Literal, TypeAlias

from msgspec import Meta, Struct, field

from rules_core.battle.entry_dice import Interactive
from rules_core.battle.hands import HandKind
from rules_core.crews.rules import BY_THE_BOOK, CrewRules
from rules_core.dice import Answer
from rules_core.documents import Json, convert
from rules_core.missions.card import Mission
from rules_core.missions.objectives import MOST_CLAIMS, Objectives
from rules_core.names import listed
from rules_core.refusal import Refusal

Id: TypeAlias = Annotated[str, Meta(min_length=1, max_length=80)]
Text: TypeAlias = Annotated[str, Meta(max_length=1000)]
Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=200)]
Targets: TypeAlias = Annotated[tuple[str, ...], Meta(max_length=50)]

MOST_POINTS = 9_999
MOST_TO_ROLL_AMONG = 20
MOST_IN_A_HAND = 100
VictoryPoints: TypeAlias = Annotated[int, Meta(ge=-MOST_POINTS, le=MOST_POINTS)]

FREE_TEXT = ("override", "note", "for")  # People's own words, which no outcome repeats, so that they can be erased.
RECORDED = "recorded"  # The key under which an export adds what an entry did.
DURING = "during"  # The key under which a tap says which phase its sender saw. See `rules_core.engine.late_taps`.
ANY_PHASE = "any"  # As `during`: the tap is never late, and is dropped only if it would change nothing.
ALL_ROUNDS: Final = "all"  # As a claim's `round`: the battle as a whole.


class Manual(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A modifier that the players apply to a roll themselves."""

    amount: Annotated[int, Meta(ge=-20, le=20)]
    reason: Text = field(default="", name="for")


class Entry(Struct, frozen=True, kw_only=True, tag_field="type", forbid_unknown_fields=True, omit_defaults=True):
    answers: dict[str, Answer] = {}
    modifiers: dict[str, Manual] = {}  # By the name of the roll.
    interactive: Interactive = False
    override: Text | None = None
    note: Text | None = None
    rolled: tuple[str, ...] = ()  # The answers that the site rolled.
    takes_assets: ClassVar[tuple[str, ...]] = ()  # The fields that may name an asset in place of a unit.
    # Its questions give its secrets away. And the other side, who cannot reveal them, may send the last answer.
    reveals_at_once: ClassVar[bool] = False


class Seat(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    id: Id
    force: Json
    player: str | None = None
    damage: dict[str, dict[str, int]] = {}  # Carried from earlier battles: by unit, where its lasting tracks stand.
    unlisted: bool = False  # Its player has no list here, and its force only stands in for theirs.
    allied: bool = False  # Its force joins several players' lists, which need not be legal as one.


class Start(Entry, frozen=True, kw_only=True, tag="start"):
    ruleset: str
    sides: Annotated[tuple[Seat, ...], Meta(min_length=2, max_length=2)]
    campaign: str | None = None
    counts: bool = False  # A one-off that adds to its Titans' careers. Otherwise it is practice.
    rules: str | None = None
    stratagems: str | None = None
    mission: str | Mission | None = None
    mission_fixed: bool = False  # An organiser set it, so the players need an override to change it.
    red: str | None = None  # The side that takes red's part in the mission.
    setting_up: bool = False  # Its players have yet to choose their mission and hands, so it opens on the set-up page.
    crews: CrewRules = BY_THE_BOOK
    objectives: Objectives = ()


class Phase(Entry, frozen=True, kw_only=True, tag="phase"):
    round: Annotated[int, Meta(ge=1, le=999)]
    phase: str


class Reply(Entry, frozen=True, kw_only=True, tag="answer"):
    entry: int
    back: str | None = None  # An answer to take back, with all that followed it.


class Adjust(Entry, frozen=True, kw_only=True, tag="adjust"):
    unit: str
    set: Json = {}
    change: Json = {}
    by: str | None = None
    takes_assets = ("unit", "by")


class Destroyed(Entry, frozen=True, kw_only=True, tag="destroyed"):
    unit: str
    by: str | None = None
    fate: str | None = None
    takes_assets = ("unit", "by")


class Points(Entry, frozen=True, kw_only=True, tag="points"):
    side: str
    amount: VictoryPoints
    reason: Text = field(default="", name="for")
    unit: str | None = None


class Keep(Entry, frozen=True, kw_only=True, tag="secret"):
    """Only `side` and `unit` are logged for all to read."""

    side: str
    name: Name | None = None
    targets: Targets = ()
    unit: str | None = None  # The one that it lies beside, face down. With no `targets`, it marks that unit.


class Pick(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: Name
    targets: Targets = ()


class Hand(Entry, frozen=True, kw_only=True, tag="hand"):
    """Replaces all that a side's force brought, or that it last chose. Only `side` and `of` are for all to read."""

    side: str
    of: HandKind
    cards: Annotated[tuple[Pick, ...], Meta(max_length=MOST_IN_A_HAND)] | None = None


class Ready(Entry, frozen=True, kw_only=True, tag="ready"):
    side: str
    ready: bool = True


class Begin(Entry, frozen=True, kw_only=True, tag="begin"):
    """Ends the set-up, for players who log no phases."""


class FaceDown(Entry, frozen=True, kw_only=True):
    """The base of a game's entry that its step checks, and that is then logged as a `secret` beside its unit."""

    side: str
    unit: str

    def secret_name(self) -> str:
        raise NotImplementedError

    def as_secret(self) -> Json:
        secret = {"type": "secret", "side": self.side, "unit": self.unit, "name": self.secret_name()}
        return secret | ({"note": self.note} if self.note else {})


class Reveal(Entry, frozen=True, kw_only=True, tag="reveal"):
    side: str
    secret: str  # Its name or id.


class Claim(Entry, frozen=True, kw_only=True, tag="objective"):
    side: str
    name: str
    count: Annotated[int, Meta(ge=1, le=MOST_CLAIMS)] = 1
    unit: str | None = None
    round: Annotated[int, Meta(ge=1, le=999)] | Literal["all"] | None = None  # Left out, the present one.
    total: Annotated[int, Meta(ge=0, le=MOST_CLAIMS)] | None = None  # Sets that round's count, in place of adding.


class SetMission(Entry, frozen=True, kw_only=True, tag="set-mission"):
    """It has one of its three fields. Titan Legions' `mission` entry is for the cards that Titans draw."""

    mission: str | Mission | None = None
    among: Annotated[tuple[str | Mission, ...], Meta(min_length=2, max_length=MOST_TO_ROLL_AMONG)] | None = None
    red: str | None = None  # The side that takes red's part in the mission in force.


class Correct(Entry, frozen=True, kw_only=True, tag="correct"):
    entry: int
    replacement: Json | None = field(name="with")


class End(Entry, frozen=True, kw_only=True, tag="end"):
    scores: dict[str, VictoryPoints] = {}  # By side. A typed score stands, whatever the rules count.
    reveals_at_once = True


SHARED_ENTRIES: tuple[type[Entry], ...] = (
    Start,
    Phase,
    Reply,
    Adjust,
    Destroyed,
    Points,
    Keep,
    Reveal,
    Claim,
    SetMission,
    Hand,
    Ready,
    Begin,
    Correct,
    End,
)


def read_entry(document: Any, actions: Iterable[type[Entry]] = ()) -> Entry:
    """The typed entry that `document` spells, among the shared entries and a game's `actions`."""
    if not isinstance(document, dict):
        raise Refusal("malformed", 'An entry is a JSON object, such as {"type": "end"}.')
    shapes = _shapes_by_type(*actions)
    kind = document.get("type")
    if not isinstance(kind, str) or kind not in shapes:
        cause = "The entry has no “type”" if kind is None else f"There is no entry type {kind!r}"
        raise Refusal("unknown_entry", f"{cause}. Use {listed(shapes)}.")
    return convert(as_given(document), shapes[kind], f"The {kind} entry")


@cache
def _shapes_by_type(*actions: type[Entry]) -> dict[str, type[Entry]]:
    return {str(shape.__struct_config__.tag): shape for shape in (*SHARED_ENTRIES, *actions)}


def as_given(document: Json) -> Json:
    """An entry without what an export or a form added to it."""
    return {key: value for key, value in document.items() if key not in (RECORDED, DURING)}
