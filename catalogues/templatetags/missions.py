"""What the mission card and its map need worked out."""

from typing import NamedTuple

from django import template
from django.urls import reverse

from catalogues.missions.maps import DrawnMap, draw_map
from catalogues.models import MissionPicture
from rules_core.missions.card import BattlefieldEffect, Mission
from rules_core.missions.deployment import Deployment
from rules_core.missions.modifiers import in_words
from rules_core.missions.objectives import Objective

register = template.Library()


@register.simple_tag
def drawn_map(table: Deployment, red: str = "", blue: str = "") -> DrawnMap:
    return draw_map(table, {"red": red, "blue": blue})


class ObjectiveGroup(NamedTuple):
    title: str
    objectives: list[tuple[Objective, str]]  # Each with its terms.


@register.filter
def objective_groups(mission: Mission, round_word: str) -> list[ObjectiveGroup]:
    """The secret ones are those on offer. Which of them a side has taken is not on the card."""
    secret = f"Secret: each side takes\N{NO-BREAK SPACE}{mission.secrets_each or 'any'}"
    groups: dict[str, list[tuple[Objective, str]]] = {"Primary": [], "Secondary": [], secret: []}
    for objective in mission.objectives:
        terms = objective.terms_in(round_word, mission.rounds)
        groups[secret if objective.secret else objective.rank.capitalize()].append((objective, terms))
    return [ObjectiveGroup(title, objectives) for title, objectives in groups.items() if objectives]


@register.filter
def picture_address(name: str) -> str:
    """Empty if the site has no such picture, as when its card came in a file from another."""
    held = name and MissionPicture.objects.filter(pk=name).exists()
    return reverse("catalogues:mission_picture", args=[name]) if held else ""


@register.filter
def modifier_words(effect: BattlefieldEffect) -> str:
    """A battle's copy gives each boon the effect's name and text, which are not said twice."""
    worded = (in_words(boon) or boon.text or boon.name for boon in effect.boons)
    changes = [words for words in worded if words not in ("", effect.name, effect.text)]
    return " · ".join([f"{effect.stratagem}, for both sides"] * bool(effect.stratagem) + changes)
