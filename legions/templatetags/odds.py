"""Filters for showing odds."""

from django import template

from rules_core.odds.words import headlines, percent

register = template.Library()
register.filter(headlines)
register.filter(percent)
