"""The form for a round's mission, on its own page and beside the pairings that are about to be published."""

from itertools import groupby
from typing import Any, cast

from django import forms

from campaign.missions import services
from campaign.missions.offers import missions_offered, usual_pool
from campaign.models import Member
from rules_core.campaign.season import Season

KEEP, ROLL, NONE = "/keep", "/roll", "/none"  # No mission's ref starts with a slash.
_GONE = {"invalid_choice": "That mission is no longer offered. Choose from those that are here now."}


class RoundMissionForm(forms.Form):
    """A post that lacks its fields changes nothing."""

    replaces = forms.IntegerField(widget=forms.HiddenInput, required=False)
    mission = forms.ChoiceField(required=False, error_messages=_GONE)
    red = forms.ChoiceField(label="Who plays red", required=False)
    among = forms.MultipleChoiceField(
        label="Roll among", widget=forms.CheckboxSelectMultiple, required=False, error_messages=_GONE
    )

    def __init__(self, data: Any, *, organiser: Member, season: Season, number: int) -> None:
        self.organiser, self.number, self.now = organiser, number, season.missions.get(number)
        now, offered = self.now, missions_offered(organiser)
        self.cards = {each.ref: each.card for each in offered}
        initial = {"among": [each.ref for each in usual_pool(organiser, offered)], "mission": KEEP}
        super().__init__(data, initial=initial | ({"replaces": now.event, "red": now.red} if now else {}))
        self._field("mission").choices = [
            (KEEP, f"Keep {now.mission.name}" if now else "The players choose"),
            *([(NONE, "The players choose")] if now else []),
            (ROLL, "Roll another" if now else "Roll one"),
            *(
                (origin, [(each.ref, each.label) for each in group])
                for origin, group in groupby(offered, key=lambda each: each.origin)
            ),
        ]
        self._field("among").choices = [
            (each.ref, f"{each.card.name} ({each.origin})" if each.catalogue else each.label) for each in offered
        ]
        self._field("red").choices = [("", "First named"), *((side, side) for side in season.settings.sides)]
        if not season.settings.sides:
            del self.fields["red"]

        for field in self.fields.values():  # The pairing page shows them outside the bar that sends them.
            field.widget.attrs["form"] = "publish"

    def _field(self, name: str) -> forms.ChoiceField:
        return cast(forms.ChoiceField, self.fields[name])

    @property
    def rolls(self) -> bool:
        return ROLL in self.data or self.data.get("mission") == ROLL

    def clean_among(self) -> list[str]:
        ticked: list[str] = self.cleaned_data["among"]
        if self.rolls and len({self.cards[ref].key for ref in ticked}) < 2:
            raise forms.ValidationError("Tick at least two different missions to roll among.")
        return ticked

    def save(self, key: str) -> None:
        typed, organiser, number = self.cleaned_data, self.organiser, self.number
        wish, red, key = typed["mission"], typed.get("red") or None, f"{key} mission"
        if self.rolls:
            among = [self.cards[ref] for ref in typed["among"]]
            services.roll_mission(
                organiser=organiser, number=number, among=among, red=red, replaces=typed["replaces"], key=key
            )
        elif wish in self.cards or wish == NONE:
            services.choose_mission(organiser=organiser, number=number, mission=self.cards.get(wish), red=red, key=key)
        elif self.now and self.now.event == typed["replaces"]:  # Who plays red may have changed.
            services.choose_mission(organiser=organiser, number=number, mission=self.now.mission, red=red, key=key)
