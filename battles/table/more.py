"""The forms under More, sorted into a few headed sections."""

from collections.abc import Sequence
from typing import NamedTuple

from battles.forms.offers import Offer
from rules_core.documents import Json
from rules_core.forms import EntryForm, Topic

OF_A_UNIT: dict[Topic, str] = {"play": "Actions", "harm": "Damage", "score": "Score", "secrets": "Secrets"}
OF_THE_BATTLE: dict[Topic, str] = OF_A_UNIT | {"play": "The sequence of play", "secrets": "Cards and secrets"}
_SHARED: dict[str, Topic] = {
    "adjust": "harm",
    "destroyed": "harm",
    "points": "score",
    "objective": "score",
    "secret": "secrets",
    "reveal": "secrets",
}


class Section(NamedTuple):
    title: str
    buttons: list[tuple[str, str, Json | None]]  # Each one's label and ref, and its entry if one tap sends it.


def sections_of(offers: Sequence[Offer], titles: dict[Topic, str]) -> list[Section]:
    sections = {topic: Section(title, []) for topic, title in titles.items()}
    for offer in offers:
        form = offer.form
        sections[_topic_of(form)].buttons.append((form.label, offer.ref, None if form.fields else form.entry))
    return [section for section in sections.values() if section.buttons]


def _topic_of(form: EntryForm) -> Topic:
    """What a unit would do now is an action, whatever entry it makes."""
    return "play" if form.usual else _SHARED.get(form.entry["type"], form.topic)
