"""A post as it now stands, and what each member may do with it."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.urls import reverse

from campaign.models import Member
from sitekit.markdown import excerpt

BYLINE, TITLE, TEXT, CAPTION = "byline", "title", "text", "caption"  # The names of its erasable texts.

TITLE_LENGTH = 200
CAPTION_LENGTH = 300
MOST_PHOTOGRAPHS = 12


class Words(NamedTuple):
    """All of a post that its author writes, but for the photographs."""

    title: str
    text: str
    fixture: int | None = None
    public: bool = False


@dataclass
class Photograph:
    id: int
    caption_in: int  # The number of the event that carries its caption.
    caption: str = ""


@dataclass
class Post:
    campaign_id: UUID
    id: int
    at: datetime
    member: int
    account: int | None  # Its author's. An imported post has none.
    fixture: int | None
    public: bool
    words_in: int  # The number of the event that carries its title and text.
    edited: datetime | None = None
    photographs: list[Photograph] = field(default_factory=list)
    # These are read only for the posts that are shown.
    author: str = ""
    author_holds_place: bool = False  # If not, the player's page is now a stand-in's.
    title: str = ""
    text: str = ""
    pairing: str = ""  # As in "Ada v Bo". Empty if it is about none, or one since undone.

    def get_absolute_url(self) -> str:
        return reverse("campaign:post", args=[self.campaign_id, self.id])

    @property
    def words(self) -> Words:
        return Words(self.title, self.text, self.fixture, self.public)

    @property
    def excerpt(self) -> str:
        return excerpt(self.text)

    @property
    def events(self) -> set[int]:
        """The numbers of all the events that carry some of it."""
        return {self.id, self.words_in, *(number for each in self.photographs for number in (each.id, each.caption_in))}

    def is_by(self, member: Member | None) -> bool:
        """The author is a person and not a place, so a stand-in is not the author of what came before."""
        return member is not None and self.account is not None and member.user_id == self.account

    def is_imported_for(self, member: Member) -> bool:
        """A file names no account, so the holder of the place is the nearest to an author that the site knows."""
        return self.account is None and self.member == member.number

    def removable_by(self, member: Member | None) -> bool:
        return member is not None and (member.organiser or self.is_by(member) or self.is_imported_for(member))
