"""The form for writing or editing a post."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaign import journal
from campaign.models import Member
from campaign.posts.post import CAPTION_LENGTH, TITLE_LENGTH, Post, Words
from campaign.selectors import names_in
from rules_core.campaign.fixtures.fixture import NO_GAME
from rules_core.campaign.fixtures.wording import title_of

MEMBERS, ANYONE = "members", "anyone"


class PostForm(forms.Form):
    title = forms.CharField(max_length=TITLE_LENGTH)
    # With no `max_length`, since a browser would cut a pasted text short without a word.
    text = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 10}),
        help_text="Markdown: **bold**, *italic*, # a heading, > a quote, - a list, [a link](https://…).",
    )
    fixture = forms.TypedChoiceField(label="About", coerce=int, empty_value=None, required=False)
    audience = forms.ChoiceField(
        label="Who may read it",
        choices=[(ANYONE, "Anyone"), (MEMBERS, "Members only")],
        widget=forms.RadioSelect,
        required=False,
    )

    def __init__(self, data: QueryDict | None, author: Member, post: Post | None, about: int | None = None) -> None:
        words = post.words if post else Words("", "", about, public=True)
        super().__init__(data, initial=words._asdict() | {"audience": ANYONE if words.public else MEMBERS})
        self.photographs = post.photographs if post else []
        for each in self.photographs:
            caption = forms.CharField(label="Caption", max_length=CAPTION_LENGTH, required=False, initial=each.caption)
            self.fields[f"caption-{each.id}"] = caption
        pairings: Any = self.fields["fixture"]
        pairings.choices = _pairings(author, words.fixture)
        if not author.campaign.public:
            del self.fields["audience"]

    def words(self) -> Words:
        typed = self.cleaned_data
        return Words(typed["title"], typed["text"], typed["fixture"], typed.get("audience") == ANYONE)

    def captions(self) -> dict[int, str]:
        """By photograph. One that was added after the page was drawn is left out."""
        sent = (each.id for each in self.photographs if f"caption-{each.id}" in self.data)
        return {number: self.cleaned_data[f"caption-{number}"] for number in sent}

    def caption_fields(self) -> list[tuple[int, forms.BoundField]]:
        return [(each.id, self[f"caption-{each.id}"]) for each in self.photographs]


def _pairings(author: Member, chosen: int | None) -> list[tuple[str, Any]]:
    """The author's own games come first, and the latest first."""
    names, fixtures = names_in(author.campaign), journal.read_season(author.campaign).schedule.fixtures
    own: list[tuple[int, str]] = []
    others: list[tuple[int, str]] = []
    for each in reversed(fixtures.values()):
        if each.id == chosen or (each.teams[1] and each.status not in NO_GAME):
            group = own if author.number in each.members else others
            group.append((each.id, f"Round {each.round}: {title_of(each, names)}"))
    return [("", "The campaign"), *(group for group in (("Your games", own), ("Other games", others)) if group[1])]
