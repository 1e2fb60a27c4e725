"""What a campaign's log says of its crews. A Titan is known by its member and its `unit`, the id in their force."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from rules_core.campaign.events import Amount, Event, Label, MemberEvent, Name, OrganiserEvent, Story
from rules_core.campaign.fixtures.result_events import FateGiven
from rules_core.crews.records import Crew
from rules_core.crews.rules import CrewRules

TwoDice: TypeAlias = Annotated[int, Meta(ge=2, le=12)]
OneDie: TypeAlias = Annotated[int, Meta(ge=1, le=6)]


class CrewRulesSet(OrganiserEvent, frozen=True, tag="crew-rules-set"):
    rules: CrewRules

    def words(self, story: Story) -> str:
        return "The rules for crews were changed."


class Enlisted(Event, frozen=True, tag="enlisted"):
    """Fixes the records with which these crews open the campaign, by unit. Nothing outside it changes them later."""

    member: int
    crews: dict[str, Crew]

    def words(self, story: Story) -> str:
        return f"{story.player(self.member)}’s crews joined, with the records that they had."


class OpeningBalance(OrganiserEvent, frozen=True, tag="opening-balance"):
    """Sets a crew's record, as the club kept it elsewhere."""

    member: int
    unit: Name
    name: Label = ""
    kind: Label = ""
    experience: Annotated[int, Meta(ge=0, le=99_999)] = 0
    honours: Annotated[tuple[Name, ...], Meta(max_length=50)] = ()

    def words(self, story: Story) -> str:
        return f"{_titan_of(self, story)} was given an opening balance of {self.experience} experience."


class ExperienceAwarded(OrganiserEvent, frozen=True, tag="experience-awarded"):
    member: int
    unit: Name
    experience: Amount

    def words(self, story: Story) -> str:
        return f"{_titan_of(self, story)} was awarded {self.experience:+} experience."


class HonourRolled(MemberEvent, frozen=True, tag="honour-rolled"):
    """The total of real dice. To mend a slip, `changes` names the earlier roll, by its event's number."""

    unit: Name
    total: TwoDice
    changes: int | None = None

    def words(self, story: Story) -> str:
        if self.changes is None:
            return f"{_titan_of(self, story)} rolled {self.total} for an honour."
        return f"{_titan_of(self, story)} changed the roll in event {self.changes} to {self.total}."


class SiteRolled(Event, frozen=True, tag="site-rolled"):
    """Dice that the site rolled. Nobody can send this event, or undo it."""

    member: int
    unit: Name
    purpose: Literal["honour", "escape"]
    dice: tuple[OneDie, ...]

    def words(self, story: Story) -> str:
        dice = " and ".join(map(str, self.dice))
        return f"The site rolled {dice} for the {self.purpose} of {_titan_of(self, story)}."


class HonourPicked(MemberEvent, frozen=True, tag="honour-picked"):
    """Spends the `roll` of that event number, by default the oldest unspent one. `weapon` is a mount."""

    unit: Name
    honour: Name
    weapon: Label = ""
    roll: int | None = None

    def words(self, story: Story) -> str:
        return f"{_titan_of(self, story)} took the honour {self.honour}."


class WeaponNamed(MemberEvent, frozen=True, tag="weapon-named"):
    unit: Name
    honour: Name
    weapon: Name

    def words(self, story: Story) -> str:
        return f"{_titan_of(self, story)} named a weapon for {self.honour}: {self.weapon}."


class EscapeRolled(MemberEvent, frozen=True, tag="escape-rolled"):
    unit: Name
    die: OneDie

    def words(self, story: Story) -> str:
        return f"{_titan_of(self, story)} rolled {self.die} to escape."


class NewHalfTaken(MemberEvent, frozen=True, tag="new-half-taken"):
    """A surviving machine takes a fresh crew, or a surviving crew a new machine: a rebuilt one, or the unit `to`."""

    unit: Name
    to: Label = ""

    def words(self, story: Story) -> str:
        return f"{_titan_of(self, story)} took a new crew or machine."


class CrewRuled(OrganiserEvent, frozen=True, tag="crew-ruled"):
    """Keeps or removes what a correction left unearned. `flag` is the number of the event in doubt."""

    member: int
    unit: Name
    flag: int
    keep: bool

    def words(self, story: Story) -> str:
        return f"What was flagged for {_titan_of(self, story)} was {'kept' if self.keep else 'removed'}."


KINDS = (
    CrewRulesSet, Enlisted, OpeningBalance, ExperienceAwarded, HonourRolled, SiteRolled, HonourPicked, WeaponNamed,
    EscapeRolled, NewHalfTaken, CrewRuled,
)  # fmt: skip
# Those about one Titan that the campaign already knows.
CrewEvent: TypeAlias = (
    ExperienceAwarded | HonourRolled | SiteRolled | HonourPicked | WeaponNamed | FateGiven | EscapeRolled
    | NewHalfTaken | CrewRuled
)  # fmt: skip


def _titan_of(event: CrewEvent | OpeningBalance, story: Story) -> str:
    return f"{story.titan(event.member, event.unit)} ({story.player(event.member)})"
