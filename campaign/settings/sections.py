"""A section of the settings page: one form, which saves only what it shows."""

from functools import partial
from typing import Any, ClassVar

from django import forms
from msgspec.structs import asdict

from campaign.models import Member
from campaign.settings.services import configure
from rules_core.campaign.season import Season
from rules_core.campaign.settings_changes import changed
from rules_core.documents import Json


class Section(forms.Form):
    """Unless it says otherwise, each of its fields is named after one of the `Settings`."""

    key: ClassVar[str]
    title: ClassVar[str]
    layout: ClassVar[str] = "sitekit/form.html"

    def __init__(self, data: Any, *, actor: Member, season: Season) -> None:
        self.actor, self.season, self.settings = actor, season, season.settings
        super().__init__(data, initial=self.current())

    def current(self) -> dict[str, Any]:
        return asdict(self.settings)

    def summary(self) -> str:
        """A few words on how it stands, shown while it is closed."""
        raise NotImplementedError

    def changes(self) -> Json:
        return self.cleaned_data

    def save(self) -> None:
        configure(actor=self.actor, change=partial(changed, changes=self.changes()))
