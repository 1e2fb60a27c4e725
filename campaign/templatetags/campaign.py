"""Filters for the campaign pages."""

from django import template

from battles.models import Battle

register = template.Library()


@register.filter
def score_line(battle: Battle) -> str:
    """The score in the order of the seats."""
    return "–".join(str(battle.result.score[seat.side]) for seat in battle.seats.all())
