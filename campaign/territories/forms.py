"""The forms beside the map."""

from typing import Any

from django import forms

from campaign.journal import REASON_LENGTH
from rules_core.campaign.fixtures.fixture import Fixture
from rules_core.campaign.fixtures.wording import Names, title_of
from rules_core.campaign.season import Season


class AwardForm(forms.Form):
    """An organiser gives a territory to a player, or to nobody."""

    def __init__(self, data: Any, *, season: Season, names: Names) -> None:
        super().__init__(data)
        self.fields["territory"] = forms.ChoiceField(choices=[(name, name) for name in season.territories.names])
        self.fields["holder"] = forms.TypedChoiceField(
            label="To", choices=[("", "Nobody"), *names.items()], coerce=int, empty_value=None, required=False
        )
        self.fields["reason"] = forms.CharField(max_length=REASON_LENGTH, required=False)


class StakeForm(forms.Form):
    """Draws the choice of a fixture's stake. The rules check the answer, since they can say why one is not open."""

    def __init__(self, fixture: Fixture, season: Season, names: Names) -> None:
        territories, self.fixture = season.territories, fixture
        super().__init__(auto_id=f"stake-{fixture.id}-%s", initial={"territory": territories.stakes.get(fixture.id)})
        stakes = [
            (name, f"{name} · {names.get(territories.holders.get(name, 0), 'unclaimed')}")
            for name in territories.open_to(fixture, season.schedule.fixtures)
        ]
        self.fields["territory"] = forms.ChoiceField(
            label=title_of(fixture, names), choices=[("", "Nothing at stake"), *stakes], required=False
        )
