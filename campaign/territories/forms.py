"""The organiser's forms for the map."""

from collections.abc import Iterator
from typing import Any

from django import forms

from campaign.journal import REASON_LENGTH
from rules_core.campaign.events import Event
from rules_core.campaign.fixtures.wording import Names
from rules_core.campaign.season import Season
from rules_core.campaign.territories import events
from rules_core.campaign.territories.map import MOST_EFFECT, RULE_LENGTH, TERRITORY_LENGTH, Effects


class AwardForm(forms.Form):
    """Gives a territory to a player, to a side or to nobody."""

    def __init__(self, data: Any, *, season: Season, names: Names) -> None:
        super().__init__(data)
        territories = season.territories
        sides = territories.sides if territories.rules.control == "sides" else ()
        holders = [("", "Nobody"), *((f"side {side}", side) for side in sides), *names.items()]
        self.fields["holder"] = forms.ChoiceField(label="Give it to", choices=holders, required=False)
        self.fields["reason"] = forms.CharField(max_length=REASON_LENGTH, required=False)

    def event(self, territory: str) -> Event:
        holder = self.cleaned_data["holder"]
        if holder.startswith("side "):
            return events.CededToSide(territory, holder.removeprefix("side "))
        return events.Ceded(territory, int(holder) if holder else None)


class RulesForm(forms.Form):
    control = forms.ChoiceField(
        label="Territories are held by", choices=[("players", "Players"), ("sides", "Sides")], widget=forms.RadioSelect
    )
    bordering = forms.BooleanField(label="A stake must border what the attacker holds", required=False)


def _bonus(label: str, hint: str = "") -> forms.IntegerField:
    return forms.IntegerField(label=label, help_text=hint, min_value=0, max_value=MOST_EFFECT, required=False)


class TerritoryForm(forms.Form):
    """Changes the `territory`, or with None adds one."""

    name = forms.CharField(max_length=TERRITORY_LENGTH)
    x = forms.IntegerField(label="Across, %", min_value=0, max_value=100)
    y = forms.IntegerField(label="Down, %", min_value=0, max_value=100)
    income = _bonus("Armoury points a round")
    points = _bonus("League points a round")
    limit = _bonus("Extra points limit", "In its holder’s battles.")
    rule = forms.CharField(
        label="Rule for the table",
        help_text="Shown on its holder’s pairings, for the players to apply.",
        max_length=RULE_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )

    def __init__(self, data: Any, *, season: Season, territory: str | None) -> None:
        territories, economy = season.territories, season.armoury.settings
        self.territory, self.effects = territory, territories.effects_of(territory or "")
        initial = {part: getattr(self.effects, part) or None for part in ("points", "limit", "rule")}
        super().__init__(data, initial=initial | {"name": territory, "income": self.effects.income})
        if territory:
            layout = territories.chart.layout(territories.names)
            self.initial = {**self.initial, **dict(zip("xy", map(round, layout.spots[territory]), strict=True))}
        if territory and territories.chart.picture:
            self.fields["neighbours"] = forms.MultipleChoiceField(
                choices=[(name, name) for name in territories.names if name != territory],
                initial=layout.neighbours[territory],
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
        self.fields["income"].help_text = f"Empty for the usual {economy.per_territory:,}."
        if not economy.armoury:
            self.fields["income"].widget = forms.HiddenInput()
        if territories.rules.control == "sides":
            self.fields["points"].label = "War points a round"
            self.fields["points"].help_text = "" if season.settings.at_war else "Only in a campaign that a side wins."
        for axis in "xy":
            self.fields[axis].error_messages["required"] = "Tap the map where it lies, or type a figure."

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())

    def events(self) -> Iterator[Event]:
        """Only for what has changed."""
        typed, changed = self.cleaned_data, set(self.changed_data)
        name = typed["name"]
        if self.territory and name != self.territory:
            yield events.TerritoryRenamed(self.territory, name)
        if changed & {"x", "y"}:
            yield events.TerritoryPlaced(name, typed["x"], typed["y"])
        if "neighbours" in changed:
            yield events.NeighboursSet(name, tuple(typed["neighbours"]))
        rule = " ".join(typed["rule"].split())
        effects = Effects(income=typed["income"], points=typed["points"] or 0, limit=typed["limit"] or 0, rule=rule)
        if effects != self.effects:
            yield events.EffectsSet(name, effects)
