"""The form with which an organiser puts players on two teams, and gives their battle a name and a limit."""

from typing import Any, NamedTuple

from django import forms

from rules_core.campaign.events import MOST
from rules_core.campaign.fixtures.events import LONGEST_NAME, Paired, Teams
from rules_core.campaign.fixtures.teams import check_size
from rules_core.campaign.fixtures.wording import Names
from rules_core.campaign.season import Season
from rules_core.refusal import Refusal


class PlayerRow(NamedTuple):
    field: forms.BoundField
    side: str
    away: bool


class TeamsForm(forms.Form):
    """It opens with `draft`, whose players keep their order. One who has since said that they are away starts out."""

    name = forms.CharField(label="The battle’s name, if any", max_length=LONGEST_NAME, required=False)
    limit = forms.IntegerField(label="Its own points limit", min_value=1, max_value=MOST, required=False)
    limit_for = forms.ChoiceField(
        label="That limit is for",
        choices=[("player", "Each player"), ("side", "Each side")],
        help_text="A side’s limit is shared equally among its players, which evens out uneven teams.",
        widget=forms.RadioSelect,
    )
    extra = forms.BooleanField(label="An extra game, on top of their pairings", required=False)

    def __init__(self, data: Any, *, season: Season, names: Names, draft: Paired) -> None:
        self.away = season.members.away_in(draft.round, *draft.teams)
        initial = {"name": draft.name, "limit": draft.limit, "limit_for": draft.limit_for}
        for team, members in enumerate(draft.teams):
            initial |= {f"player-{member}": str(team) for member in members if member not in self.away}
        super().__init__(data, initial=initial)
        self.draft, drafted = draft, draft.teams[0] + draft.teams[1]
        self.members = list(dict.fromkeys((*drafted, *season.members.present_in(draft.round))))
        self.sides = {member: season.members[member].side for member in self.members}
        for member in self.members:
            self.fields[f"player-{member}"] = forms.CharField(label=names[member], required=False)
        if usual := season.settings.limit_in(draft.round):
            self.fields["limit"].help_text = f"Leave it empty for the round’s {usual:,} points a player."

    def players(self) -> list[PlayerRow]:
        rows = (PlayerRow(self[f"player-{member}"], side, member in self.away) for member, side in self.sides.items())
        return sorted(rows, key=lambda row: (not row.side, row.side, str(row.field.label).casefold()))

    def pairing(self) -> Paired:
        typed = self.cleaned_data
        first, second = (tuple(each for each in self.members if typed[f"player-{each}"] == team) for team in "01")
        teams: Teams = (first, second)
        if not all(teams):
            raise Refusal("one_player", "Put at least one player on each team.")
        check_size(teams)
        return Paired(
            self.draft.round, teams, **{name: typed[name] for name in ("extra", "name", "limit", "limit_for")}
        )
