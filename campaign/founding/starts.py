"""What a new campaign starts from: a preset, or an earlier campaign's settings."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.db.models import QuerySet

from campaign import journal
from campaign.models import Campaign
from catalogues.editions import freeze_shipped
from eventlog.models import FreeText
from rules_core.campaign.founding.copies import copied
from rules_core.campaign.founding.presets import Preset
from rules_core.campaign.settings import Configured, Settings
from rules_core.campaign.settings_changes import changed
from rules_core.documents import Json
from rules_core.refusal import Refusal
from rules_core.registry import ruleset_named


def campaigns_to_copy(user: User) -> QuerySet[Campaign]:
    return Campaign.objects.filter(members__user=user, members__organiser=True)


@dataclass(frozen=True)
class Start:
    """It has at most one of the two. With neither, the campaign has the defaults."""

    preset: Preset | None = None
    earlier: Campaign | None = None

    @property
    def settings(self) -> Settings:
        if self.earlier:
            return journal.read_season(self.earlier).settings
        return self.preset.settings if self.preset else Settings()

    @property
    def organiser_plays(self) -> bool:
        return self.preset.organiser_plays if self.preset else True

    def game_and_cards(self, ruleset: str | None) -> dict[str, Any]:
        """As columns of a `Campaign`."""
        if earlier := self.earlier:
            if ruleset not in (None, earlier.ruleset):
                raise Refusal("wrong_ruleset", f"{earlier.name} plays {earlier.game.name}, and so would its copy.")
            columns = ("ruleset", "edition_id", "catalogue_id", "catalogue_version")
            return {column: getattr(earlier, column) for column in columns}
        if ruleset is None:
            raise Refusal("no_ruleset", "Name the game in “ruleset”, or an earlier campaign in “copy_of”.")
        return {"ruleset": ruleset, "edition_id": freeze_shipped(ruleset_named(ruleset).id)}

    def write(self, campaign: Campaign, actor: User, changes: Json | None = None) -> None:
        """Logs its settings, with these `changes`, in a campaign that has just been founded."""
        if self.preset and changes and "limits" in changes:  # A preset's floor suits only its own limit.
            changes = {"floor": None} | changes
        settings = changed(self.settings, changes or {})
        if self.earlier:
            _copy(self.earlier, campaign, actor, settings)
        elif preset := self.preset:
            journal.write(campaign, lambda _: preset.events(settings), actor=actor)
        elif changes is not None:
            journal.write(campaign, lambda _: [Configured(settings)], actor=actor)


DEFAULTS = Start()


def _copy(earlier: Campaign, campaign: Campaign, actor: User, settings: Settings) -> None:
    """The events were checked when they were first logged."""
    carried = FreeText.objects.filter(stream=earlier.stream_id).exclude(name=journal.REASON)
    numbers = set(carried.values_list("number", flat=True))
    events = []
    for event, number in copied(journal.read_season(earlier), settings):
        texts = dict(carried.filter(number=number).values_list("name", "text")) if number in numbers else None
        events.append(journal.new_event(event, actor=actor, texts=texts))
    journal.record_all(campaign, events)
