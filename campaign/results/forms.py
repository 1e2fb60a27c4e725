"""The forms about a result: how the game stopped, a dispute's scores, and an organiser's ruling."""

import datetime
from typing import Any, Literal, cast

from django import forms

from campaign.days import check_day, day_for
from campaign.fixtures.detail import FixtureDetail
from campaign.journal import REASON_LENGTH
from campaign.models import Member
from campaign.results.services import check_scores
from rules_core.campaign.events import MOST
from rules_core.campaign.fixtures.fixture import Fixture
from rules_core.campaign.fixtures.result_events import Amended, ProposalAccepted, Ruled
from rules_core.refusal import Refusal
from sitekit.templatetags.sitekit import MOST_SEGMENT_LETTERS
from sitekit.visits import show_refusal

SCORE_FIELDS = ("ruled_0", "ruled_1")


class RulingForm(forms.Form):
    version = forms.IntegerField(widget=forms.HiddenInput, required=False, min_value=0)
    proposal = forms.IntegerField(widget=forms.HiddenInput, required=False, min_value=0)
    verdict = forms.ChoiceField(label="Your ruling", widget=forms.RadioSelect)
    reason = forms.CharField(max_length=REASON_LENGTH, help_text="The campaign’s members can read it.")

    def __init__(self, data: Any, *, detail: FixtureDetail) -> None:
        fixture = self.fixture = detail.fixture
        self.counterclaim = fixture.dispute[1].scores if fixture.dispute and fixture.status == "disputed" else None
        self.counterreport = next((number for number, each in fixture.proposals.items() if each.disputes), None)
        initial = {"version": fixture.version, **dict(zip(SCORE_FIELDS, fixture.scores or (), strict=False))}
        super().__init__(data, initial=initial)
        cast(forms.ChoiceField, self.fields["verdict"]).choices = list(self._verdicts(detail).items())
        for name, team in zip(SCORE_FIELDS, detail.labels.values(), strict=True):
            self.fields[name] = forms.IntegerField(label=team, required=False, min_value=-MOST, max_value=MOST)

    def _verdicts(self, detail: FixtureDetail) -> dict[str, str]:
        verdicts, teams = {}, list(detail.labels.values())
        if claimed := self.fixture.claimed:
            verdicts["stands"] = f"The report stands: {claimed[0]}–{claimed[1]}"
        if (self.counterclaim or self.counterreport) and self.fixture.dispute:
            scores = ": {}–{}".format(*self.counterclaim) if self.counterclaim else ""
            verdicts["counterclaim"] = f"{detail.names[self.fixture.dispute[1].member]} is right{scores}"
        if self.fixture.teams[1]:
            verdicts["scores"] = "Other scores" if claimed else "Set the scores"
            verdicts |= {f"forfeit-{team}": f"{name} wins by forfeit" for team, name in enumerate(teams)}
            verdicts |= {f"bye-{team}": f"{name} gets a bye" for team, name in enumerate(teams)}
        return verdicts | {"void": "Void: it counts for nothing"}

    def clean(self) -> None:
        if self.cleaned_data.get("verdict") == "scores":
            for name in SCORE_FIELDS:
                if self.cleaned_data.get(name, 0) is None:
                    self.add_error(name, "Give both scores.")

    @property
    def version_seen(self) -> int:
        seen: int | None = self.cleaned_data["version"]
        return self.fixture.version if seen is None else seen

    def ruling(self, organiser: int) -> Ruled | ProposalAccepted:
        typed = self.cleaned_data
        verdict, _, team = typed["verdict"].partition("-")
        version = self.version_seen
        if verdict == "counterclaim" and (proposal := typed["proposal"] or self.counterreport):
            return ProposalAccepted(organiser, self.fixture.id, proposal)
        if verdict == "counterclaim":
            return Ruled(self.fixture.id, "scores", version, self.counterclaim)
        scores = (typed["ruled_0"], typed["ruled_1"]) if verdict == "scores" else None
        return Ruled(self.fixture.id, verdict, version, scores, cast(Literal[0, 1], int(team)) if team else None)

    def as_previewed(self, ruling: Ruled | ProposalAccepted) -> dict[str, object]:
        """What the preview sends again. It spells out a counterclaim, which its author could change meanwhile."""
        sent = {name: value for name, value in self.cleaned_data.items() if value is not None}
        sent["version"] = self.version_seen
        if isinstance(ruling, ProposalAccepted):
            return sent | {"proposal": ruling.proposal}
        if ruling.scores:
            return sent | {"verdict": "scores", **dict(zip(SCORE_FIELDS, ruling.scores, strict=True))}
        return sent


class EndingForm(forms.Form):
    """The part of a report that is the same in every game."""

    conceded = forms.TypedChoiceField(
        label="Who conceded", coerce=int, empty_value=None, required=False, widget=forms.RadioSelect
    )
    unfinished = forms.BooleanField(label="We ran out of time", required=False)

    def __init__(self, data: Any, *, detail: FixtureDetail, terms: Amended) -> None:
        conceded = "" if terms.conceded is None else str(terms.conceded)
        super().__init__(data, initial={"conceded": conceded, "unfinished": terms.unfinished})
        field, teams = cast(forms.ChoiceField, self.fields["conceded"]), detail.labels.values()
        if sum(map(len, ("Nobody", *teams))) > MOST_SEGMENT_LETTERS:  # Buttons would not fit one row of a phone.
            field.widget = forms.Select()
        field.choices = [("", "Nobody"), *enumerate(teams)]


class DayForm(forms.Form):
    """It gives a day only if the player changed it, so that a form left open undoes nobody's correction."""

    date = forms.DateField(label="Played on", required=False, show_hidden_initial=True)

    def __init__(self, data: Any, *, fixture: Fixture, member: Member) -> None:
        today = day_for(member).isoformat()
        super().__init__(data, initial={"date": today if fixture.awaits_date else fixture.date})
        self.member = member
        self.fields["date"].widget = forms.DateInput({"type": "date", "max": max(today, self.initial["date"])})

    def clean_date(self) -> datetime.date | None:
        day: datetime.date | None = self.cleaned_data["date"] if self.has_changed() else None
        if day:
            with show_refusal(self, "date"):
                check_day(day, self.member)
        return day


class OverrulingForm(forms.Form):
    """An organiser's reason for changing a settled result. The page asks for one, though the API does not."""

    reason = forms.CharField(
        label="Why it changes",
        help_text="The campaign’s members can read it.",
        max_length=REASON_LENGTH,
        required=False,
        widget=forms.TextInput({"required": True}),
    )


class DisputeForm(forms.Form):
    score_0 = forms.IntegerField(required=False)
    score_1 = forms.IntegerField(required=False)

    def scores(self) -> tuple[int, int] | None:
        """None if both were left empty."""
        if not self.is_valid():
            raise Refusal("not_a_number", "A score must be a whole number, such as 3.")
        first, second = self.cleaned_data.values()
        check_scores(first, second)
        if (first is None) != (second is None):
            raise Refusal("no_scores", "One score is missing. Give both.")
        return None if first is None else (first, second)
