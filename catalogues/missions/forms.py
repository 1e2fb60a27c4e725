"""The mission editor's forms. Each one's `value` is its part of the card, as far as its fields are sound."""

import re
from typing import Any

import msgspec
from django import forms
from django.utils.text import capfirst
from msgspec.structs import asdict

from catalogues.missions.parts import Part, Typed
from catalogues.missions.selectors import kind_of
from rules_core.boons import Boon
from rules_core.catalogue.cards import FieldFlaw
from rules_core.missions import modifiers
from rules_core.missions.card import LONGEST_TEXT, BattlefieldEffect, Mission
from rules_core.missions.checks import BadMission, check_mission
from rules_core.missions.deployment import LAYOUTS, PATTERNS, Deployment, Marker, Point, Zone
from rules_core.missions.objectives import COUNTED, MAX_OBJECTIVES, MOST_BANDS, Band, Measure, Objective
from rules_core.registry import ruleset_named
from rules_core.ruleset import Ruleset
from sitekit.names import visible

MOST_BOONS = 10
_FARTHEST = 1000
_SIDES = [("red", "Red"), ("blue", "Blue")]


class Name(forms.CharField):
    def __init__(self, longest: int) -> None:
        super().__init__(label="Name", max_length=longest, error_messages={"required": "Give it a name."})

    def to_python(self, value: Any) -> str:
        return visible(super().to_python(value) or "")


class Text(forms.CharField):
    """A browser sends each line break as two characters. It never cuts pasted text short: too much is refused."""

    def __init__(self, label: str, longest: int, *, rows: int = 2, hint: str = "") -> None:
        box = forms.Textarea({"rows": rows})
        super().__init__(label=label, max_length=longest, required=False, help_text=hint, widget=box)
        del self.widget.attrs["maxlength"]

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


def _number(label: str, least: int, most: int, *, needed: bool = False, hint: str = "") -> forms.IntegerField:
    cure = f"Give a whole number from {least} to {most}."
    messages = dict.fromkeys(("required", "invalid", "min_value", "max_value"), cure)
    return forms.IntegerField(
        label=label, min_value=least, max_value=most, required=needed, help_text=hint, error_messages=messages
    )


def _buttons(label: str, choices: list[tuple[str, str]]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, required=False, widget=forms.RadioSelect)


def _offer(part: Part, name: str, choices: dict[Any, str]) -> None:
    field = part.fields[name]
    assert isinstance(field, forms.ChoiceField)
    field.choices = list(choices.items())


class BandForm(Part):
    least = _number("At least", 0, 999, needed=True)
    points = _number("Scores VP", -999, 999, needed=True)

    @property
    def value(self) -> Band:
        return self.cleaned_data.get("least", 0), self.cleaned_data.get("points", 0)


class ObjectiveForm(Part):
    lists = {"bands": (BandForm, MOST_BANDS)}
    fresh = {"per": "claim", "rank": "primary", "side": ""}

    name = Name(80)
    per = forms.ChoiceField(label="Scored for")
    points = _number("VP for each", -999, 999)
    summary = Text("What it takes", 300)
    from_round = _number("From round", 1, 99)
    most_a_round = _number("Most a round", 1, 99)
    most = _number("Most in all", 1, 99)
    rank = _buttons("Rank", [("primary", "Primary"), ("secondary", "Secondary")])
    side = _buttons("Scored by", [("", "Both"), *_SIDES])
    secret = forms.BooleanField(label="Secret: only for a side that takes it", required=False)
    marks_units = forms.BooleanField(label="That side marks units for it, in secret", required=False)

    def adapt(self) -> None:
        words = {measure: capfirst(text) for measure, text in COUNTED.items()}
        words["claim"] = "Claims, such as markers"
        words["enemy-points-destroyed"] = "% of enemy points destroyed"
        _offer(self, "per", {measure: words[measure] for measure in self.measures()})

    def measures(self) -> tuple[Measure, ...]:
        return self.game.forces.missions().measures

    @property
    def scores(self) -> bool:
        """Whether enough is filled in to say how."""
        if bands := self.rows["bands"]:
            return all(len(band.given("least", "points")) == 2 for band in bands)
        return bool(self.given("points"))

    @property
    def value(self) -> Objective:
        return Objective(**self.given(*self.fields, name=""), bands=self.values_of("bands"))


class ModifierForm(Part):
    roll = forms.ChoiceField(label="Every unit’s", error_messages={"required": "Choose a roll."})
    change = forms.ChoiceField(
        label="Change",
        choices=[("", "Choose…"), *((change, change.capitalize()) for change in modifiers.CHANGES)],
        error_messages={"required": "Choose a change."},
    )

    def adapt(self) -> None:
        _offer(self, "roll", {"": "Choose…"} | _rolls_of(self.game))

    @property
    def value(self) -> Boon:
        chosen = self.given("roll", "change")
        return modifiers.modifier(**chosen) if len(chosen) == 2 else Boon()


class EffectForm(Part):
    lists = {"modifiers": (ModifierForm, MOST_BOONS)}

    name = Name(80)
    text = Text("What it does", 1000)
    stratagem = forms.ChoiceField(label="A stratagem that runs for both sides", required=False)
    others = forms.CharField(required=False, widget=forms.HiddenInput)  # Boons from a file, which no row can show.

    def adapt(self) -> None:
        _offer(self, "stratagem", {"": "None"} | {name: name for name in self.game.forces.missions().stratagems})

    def clean_others(self) -> tuple[Boon, ...]:
        try:
            return msgspec.json.decode(self.cleaned_data["others"] or "[]", type=tuple[Boon, ...])
        except (msgspec.DecodeError, RecursionError):
            raise forms.ValidationError("Its special rules are damaged. Remove the effect, and add it again.") from None

    @property
    def value(self) -> BattlefieldEffect:
        boons = (*self.cleaned_data.get("others", ()), *self.values_of("modifiers"))
        return BattlefieldEffect(**self.given("name", "text", "stratagem", name=""), boons=boons)


class MarkerForm(Part):
    across = _number("Across", 0, _FARTHEST, needed=True)
    down = _number("Down", 0, _FARTHEST, needed=True)
    label = forms.CharField(label="Label", max_length=40, required=False)

    @property
    def value(self) -> Marker:
        return Marker(at=(self.cleaned_data.get("across", 0), self.cleaned_data.get("down", 0)), **self.given("label"))


class ZoneForm(Part):
    fresh = {"side": ""}

    corners = forms.CharField(
        label="Corners",
        max_length=200,
        help_text="Across and down, in order round it: 0,0 48,0 48,6 0,6",
        error_messages={"required": "Give its corners."},
    )
    side = _buttons("Whose", [("", "Nobody’s"), *_SIDES])
    label = forms.CharField(label="Label", max_length=40, required=False)

    def clean_corners(self) -> tuple[Point, ...]:
        typed = self.cleaned_data["corners"]
        figures = [int(figure) for figure in re.findall(r"\d+", typed)]
        if re.search(r"[^\d\s,;()]", typed) or len(figures) not in range(6, 25, 2):
            raise forms.ValidationError("Give 3 to 12 corners, each as two whole numbers.")
        return tuple(zip(figures[::2], figures[1::2], strict=True))

    @property
    def value(self) -> Zone:
        return Zone(**self.given(*self.fields, corners=((0, 0),)))


class MissionForm(Part):
    lists = {
        "objectives": (ObjectiveForm, MAX_OBJECTIVES),
        "effects": (EffectForm, 10),
        "markers": (MarkerForm, 16),
        "zones": (ZoneForm, 8),
    }

    name = Name(120)
    text = Text("Its text", LONGEST_TEXT, rows=5, hint="Paste or type its story and rules.")
    picture = forms.RegexField("^[0-9a-f]{32}$", required=False, widget=forms.HiddenInput)
    rounds = _number("Rounds", 1, 99, hint="Empty for no fixed length.")
    stratagem_points = _number("Stratagem points", 0, 99, hint="A side’s. Empty for the usual.")
    most_titans = _number("Most Titans a side", 0, 99)
    summary = Text("One line for lists", 300)
    secrets_each = _number("Secret objectives that a side takes", 1, MAX_OBJECTIVES, hint="Empty for any number.")
    layout = _buttons("Zones", [("", "None"), *((name, layout.label) for name, layout in LAYOUTS.items())])
    pattern = _buttons("Markers", [("", "None"), *((name, pattern.label) for name, pattern in PATTERNS.items())])
    width = _number("Table width", 1, _FARTHEST, needed=True)
    depth = _number("Table depth", 1, _FARTHEST, needed=True)
    unit = forms.ChoiceField(label="In", choices=[("in", "inches"), ("cm", "cm")])
    how_to_deploy = Text("How to deploy", 1000)

    @property
    def table(self) -> Deployment:
        return Deployment(
            **self.given("width", "depth", "unit", "layout", "pattern", width=_FARTHEST, depth=_FARTHEST),
            zones=self.values_of("zones"),
            markers=self.values_of("markers"),
            text=self.cleaned_data.get("how_to_deploy", ""),
        )

    @property
    def value(self) -> Mission:
        """It has no map while the table is bare and of the usual size."""
        plain = ("name", "text", "picture", "rounds", "stratagem_points", "most_titans", "summary", "secrets_each")
        return Mission(
            **self.given(*plain, name=""),
            objectives=self.values_of("objectives"),
            effects=self.values_of("effects"),
            deployment=None if self.table == _bare_table(self.game) else self.table,
        )

    def check(self) -> None:
        """Adds what makes no sense to what could not be read, so that every fault shows at once."""
        library = self.game.forces.missions()
        try:
            check_mission(self.value, measures=library.measures, stratagems=library.stratagems)
        except BadMission as refusal:
            for path, message in refusal.faults:
                self.blame(FieldFlaw(path[1:] if path[0] == "deployment" else path, message))
        for effect in self.rows["effects"]:
            if len(effect.value.boons) > MOST_BOONS:
                effect.blame(FieldFlaw((), f"An effect has at most {MOST_BOONS} modifiers and rules. Remove some."))

    @property
    def faulty_folds(self) -> set[str]:
        folds = {
            "length": ("rounds", "stratagem_points", "most_titans", "summary"),
            "objectives": ("objectives", "secrets_each"),
            "effects": ("effects",),
            "deployment": ("layout", "pattern", "width", "depth", "unit", "how_to_deploy", "markers", "zones"),
        }
        faulty = {*self.errors, *(name for name, rows in self.rows.items() if rows.faulty)}
        return {fold for fold, names in folds.items() if faulty.intersection(names)}


def typed_from(mission: Mission, game: Ruleset[Any]) -> Typed:
    """What the editor shows for a card."""
    table = mission.deployment or _bare_table(game)
    return {
        **_fields_of(table),
        **_fields_of(mission),
        "how_to_deploy": table.text,
        "objectives": [typed_objective(each) for each in mission.objectives],
        "effects": [_typed_effect(effect, _rolls_of(game)) for effect in mission.effects],
        "markers": [{"across": each.at[0], "down": each.at[1], "label": each.label} for each in table.markers],
        "zones": [
            _fields_of(zone) | {"corners": " ".join(f"{x},{y}" for x, y in zone.corners)} for zone in table.zones
        ],
    }


def typed_objective(objective: Objective) -> Typed:
    bands = [{"least": least, "points": points} for least, points in objective.bands]
    return _fields_of(objective) | {"bands": bands} | ({"points": ""} if bands else {})


def _fields_of(part: msgspec.Struct) -> Typed:
    return {name: "" if value is None else value for name, value in asdict(part).items()}


def _typed_effect(effect: BattlefieldEffect, rolls: dict[str, str]) -> Typed:
    simple = [boon for boon in effect.boons if boon.on in rolls and modifiers.change_in(boon)]
    others = [boon for boon in effect.boons if boon not in simple]
    return _fields_of(effect) | {
        "modifiers": [{"roll": boon.on, "change": modifiers.change_in(boon)} for boon in simple],
        "others": msgspec.json.encode(others).decode() if others else "",
    }


def _rolls_of(game: Ruleset[Any]) -> dict[str, str]:
    return modifiers.rolls_in(kind_of(game.id).vocabulary)


def _bare_table(game: Ruleset[Any]) -> Deployment:
    """The size that the game's first mission with a map uses."""
    tables = (mission.deployment for mission in ruleset_named(game.id).forces.missions().offered)
    usual = next(filter(None, tables), Deployment())
    return Deployment(width=usual.width, depth=usual.depth, unit=usual.unit)
