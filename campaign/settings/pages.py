"""The settings that need a page of their own, as the settings page lists them. Those of what is off are left out."""

from typing import NamedTuple

from django.urls import reverse

from campaign.models import Campaign, Webhook
from rules_core.campaign.season import Season
from rules_core.crews.rules import BY_THE_BOOK
from rules_core.names import counted


class SettingsPage(NamedTuple):
    title: str
    address: str
    summary: str


def pages_of(campaign: Campaign, season: Season) -> list[SettingsPage]:
    def page(title: str, route: str, summary: str, *arguments: int) -> SettingsPage:
        return SettingsPage(title, reverse(f"campaign:{route}", args=[campaign.pk, *arguments]), summary)

    economy = season.armoury.settings
    switched_on = sum((economy.damage, economy.armoury, economy.territories))
    pages = [
        page("Rules for crews", "crew_rules", "The book’s" if season.barracks.rules == BY_THE_BOOK else "House rules"),
        page("Damage, armoury and map", "economy", f"{switched_on} on" if switched_on else "Off"),
        page("The map", "edit_map", _some(len(season.territories.names), "place")) if economy.territories else None,
        page("Lock on lists", "lists", "Set" if season.lists.lock else "Off"),
        page("Chapters", "chapters", _some(len(season.story_chapters()), "chapter")),
        page("Missions", "mission", _some(len(season.missions), "round"), campaign.round),
        page("Objectives", "objectives", _some(len(season.objectives), "objective")),
        page("Cards", "cards", campaign.catalogue.name if campaign.catalogue else "As shipped"),
        page("Discord and Slack", "webhooks", _some(Webhook.objects.filter(campaign=campaign).count(), "webhook")),
    ]
    return [each for each in pages if each]


def _some(count: int, noun: str) -> str:
    return counted(count, noun) if count else "None"
