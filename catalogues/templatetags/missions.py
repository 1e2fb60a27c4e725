"""What the mission card and its map need worked out."""

from typing import NamedTuple

from django import template
from django.urls import reverse

from catalogues.missions.maps import DrawnMap, draw_map
from catalogues.models import MissionPicture
from rules_core.missions.card import BattlefieldEffect, Mission
from rules_core.missions.deployment import Deployment
from rules_core.missions.modifiers import ROLLS, change_in
from rules_core.missions.objectives import Objective

register = template.Library()


@register.simple_tag
def drawn_map(table: Deployment, red: str = "", blue: str = "") -> DrawnMap:
    return draw_map(table, {"red": red, "blue": blue})


class ObjectiveGroup(NamedTuple):
    title: str
    objectives: list[Objective]


@register.filter
def objective_groups(mission: Mission) -> list[ObjectiveGroup]:
    """The secret ones are those on offer. Which of them a side has taken is not on the card."""
    secret = f"Secret objectives: each side takes {mission.secrets_each or 'any'}"
    groups: dict[str, list[Objective]] = {"Primary": [], "Secondary": [], secret: []}
    for objective in mission.objectives:
        groups[secret if objective.secret else objective.rank.capitalize()].append(objective)
    return [ObjectiveGroup(title, objectives) for title, objectives in groups.items() if objectives]


@register.filter
def picture_address(name: str) -> str:
    """Empty if the site has no such picture, as when its card came in a file from another."""
    held = name and MissionPicture.objects.filter(pk=name).exists()
    return reverse("catalogues:mission_picture", args=[name]) if held else ""


@register.filter
def modifier_words(effect: BattlefieldEffect) -> str:
    changes = [f"{ROLLS[boon.on]}: {change}" for boon in effect.boons if (change := change_in(boon))]
    return " · ".join([f"{effect.stratagem}, for both sides"] * bool(effect.stratagem) + changes)
