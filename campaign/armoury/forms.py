"""The organiser's forms for the armoury: its settings, and a grant."""

from django import forms

from campaign.journal import REASON_LENGTH
from rules_core.campaign.armoury.prices import Economy
from rules_core.campaign.events import MOST
from rules_core.campaign.territories.map import MOST_TERRITORIES, TERRITORY_LENGTH


def _switch(label: str, hint: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=hint, required=False, label_suffix="")


def _amount(label: str, hint: str = "", most: int = MOST) -> forms.IntegerField:
    return forms.IntegerField(label=label, help_text=hint, min_value=0, max_value=most)


class EconomyForm(forms.Form):
    damage = _switch("Carry damage between battles", "Structure and criticals last. Weapons, heat and shields reset.")
    armoury = _switch("Armoury points", "Games earn points, which pay for repairs, replacements and refits.")
    limit_rises = _switch("Pay for rises in the points limit", "As a round opens, every armoury gets the difference.")
    catch_up = _switch("Catch-up grants", "As a round opens, players behind the leader get armoury points.")
    territories = _switch("Territories", "Players stake a territory on a battle, and the winner takes it.")

    opening = _amount("Opening balance", "A change reaches every player.")
    per_battle = _amount("For a battle", "For a bye or an opponent’s forfeit too.")
    per_win = _amount("Win bonus")
    per_draw = _amount("Draw bonus")
    per_territory = _amount("For a territory", "As each round opens.")
    per_round_missed = _amount("To a late joiner", "For each round missed.")
    per_win_behind = _amount("Catch-up grant", "Once for each win behind the leader.")
    structure = _amount("Structure", "To repair a point.")
    critical = _amount("Critical", "To repair a level.")
    salvage = _amount("Salvage, %", "Of a lost Titan’s points.", most=200)
    replacement = _amount("Replacement, %", "Of a lost Titan’s points.", most=200)
    map = forms.CharField(
        label="Territories on the map",
        max_length=10_000,
        help_text="One a line. A renamed territory stays with its holder.",
        required=False,
        widget=forms.Textarea,
    )

    def clean_map(self) -> tuple[str, ...]:
        names = tuple(" ".join(line.split()) for line in self.cleaned_data["map"].splitlines() if line.strip())
        if len(names) > MOST_TERRITORIES:
            raise forms.ValidationError(f"That is {len(names)} territories. Keep it to {MOST_TERRITORIES}.")
        if long := next((name for name in names if len(name) > TERRITORY_LENGTH), None):
            raise forms.ValidationError(f"“{long}” is too long. Keep a name to {TERRITORY_LENGTH} characters.")
        if self.cleaned_data.get("territories") and not names:
            raise forms.ValidationError("Name at least one territory, or switch territories off.")
        return names

    def economy(self) -> Economy:
        return Economy(**self.cleaned_data)


class GrantForm(forms.Form):
    amount = forms.IntegerField(
        label="Points", min_value=-MOST, max_value=MOST, help_text="Negative to take points away."
    )
    reason = forms.CharField(max_length=REASON_LENGTH, help_text="Everyone can read it.")
