"""What a game offers a player, as data. The site draws these without knowing the game.

Whatever a game leaves out is filled in from the rest, so a page may read every field as it stands.
"""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from rules_core.documents import Json

Tone: TypeAlias = Literal["plain", "good", "caution", "warning", "danger"]
Topic: TypeAlias = Literal["play", "harm", "score", "secrets"]
FieldRole: TypeAlias = Literal["setting", "name", "add", "weapon", "wargear", "hand"]
ButtonRole: TypeAlias = Literal["other", "add", "fill", "copy", "remove"]
# Other fields of the form, each with some of its values. It holds while any one of them has such a value.
When: TypeAlias = tuple[tuple[str, tuple[str, ...]], ...]

GLANCE_BARS = 3
FIRST_FORMS = 2  # How many of a terminal's forms are on screen, where its game does not say which.


def holds(when: When, values: Mapping[str, object]) -> bool:
    """Whether a field or an option is on offer, given the values of its form's fields by name."""

    def picked(value: object) -> list[object]:
        return list(value) if isinstance(value, list | tuple) else [value]

    return not when or any(str(each) in wanted for name, wanted in when for each in picked(values.get(name)))


class Option(Struct, frozen=True, omit_defaults=True):
    """One value of a field.

    Where it has `lines`, they say all that its `detail` does, so a page shows one or the other.

    Until the builder's server answers, a page may take it that picking an option adds its `points` to the force, and
    takes away those of the option that it replaces.
    """

    value: str
    label: str
    detail: str = ""
    rare: bool = False  # Seldom picked, so a row of chips may fold it away.
    when: When = ()
    cost: int = 0  # What picking it takes from its form's `budget`, or its field's.
    points: int | None = None  # In the builder: its price, which its label leaves out,
    short: str = ""  # its name on a tile or in a row's summary, if shorter than its label,
    lines: tuple[str, ...] = ()  # its figures or career in short lines, the first of which suits a tile: “6 dice · S5”,
    group: str = ""  # its heading in a long list, whose options come group by group,
    own: bool = False  # whether it is one of the player's own Titans,
    house: bool = False  # whether its figures are house values,
    why: str = ""  # and the rule that it breaks. It is refused if among its field's `barred`, and else only flagged.


class Field(Struct, frozen=True, kw_only=True):
    """One input. Its value is text (`choice`, `text`), a bool (`toggle`), an int (`number`) or a list (`several`).

    `control` is how a battle's page draws it:

    - `input`: as an ordinary form does.
    - `buttons`: a button for each option, which picks it and sends the form. A form has at most one such field.
    - `chips`: a chip for each option, or one for a toggle. Their labels make sense without the field's.
    - `menu`: one chip that shows the option picked, or the field's label if none is, and opens to the others.
    - `unit`: its options are units, so a tap on one in the glance rows picks it.

    `role` is what it is for in the builder:

    - `setting`: anything not below.
    - `name`: its panel's name, so its value becomes the panel's title.
    - `add`: it holds no value, and each pick adds a part. `short` is its chip: “+ Maniple”.
    - `weapon`: a tile. `short` is its slot: “Left”.
    - `wargear`: what else a unit buys. `short` is its chip: “+ Wargear”.
    - `hand`: cards whose `cost` comes out of `budget` and not out of points. `short` is its chip: “Stratagems 2 of 6”.
    """

    name: str
    label: str
    kind: Literal["choice", "several", "toggle", "number", "text"] = "choice"
    value: str | int | bool | tuple[str, ...] | None = None
    options: tuple[Option, ...] = ()
    hint: str = ""
    required: bool = False
    numeric: bool = False  # The options' values are whole numbers.
    rare: bool = False  # Seldom needed, so a page may fold it away.
    control: Literal["input", "buttons", "chips", "menu", "unit"] = "input"
    when: When = ()  # While this does not hold, the field is neither shown nor sent.
    unless: When = ()  # Nor is it while this does.
    role: FieldRole = "setting"
    short: str = ""  # Where it is empty, the label serves.
    budget: int | None = None  # The most that the options picked may `cost` together.
    barred: tuple[Option, ...] = ()  # What a player might look for among its options and may not pick, each with `why`.

    def offered(self, values: Mapping[str, object]) -> bool:
        return holds(self.when, values) and not (self.unless and holds(self.unless, values))


class Button(Struct, frozen=True, omit_defaults=True):
    """One tap, and the battle entry or force edit that it sends.

    `role` is what it does in the builder: `add` a unit to its panel, `fill` what the panel lacks with a suggestion,
    `copy` the panel, or `remove` it.
    """

    label: str
    sends: Json
    role: ButtonRole = "other"
    points: int | None = None  # What it would add to the force, where that is known. `remove` takes its panel's away.


class EntryForm(Struct, frozen=True):
    """An entry to fill in: `entry`, plus each field's value under the field's name unless it is left empty."""

    label: str
    entry: Json
    fields: tuple[Field, ...] = ()
    rolls: tuple[str, ...] = ()  # Those that may be given a manual modifier.
    # It is what the unit would do now, so it is on screen and not under More. None leaves it to the terminal.
    usual: bool | None = None
    optional: bool = False  # Though usual, the game goes on without it, so it is never the main button.
    inline: bool = False  # It needs no screen of its own: one tap sends it, with any chips beside the button.
    budget: int | None = None  # The most that its options may cost together. A page shows the running total.
    at_once: bool = False  # There is nothing to decide before its first roll, so a page asks for that when it is due.
    topic: Topic = "play"  # The section of More that it is under.


class Pip(Struct, frozen=True):
    label: str
    tone: Tone = "plain"


class Gauge(Struct, frozen=True, kw_only=True):
    """A row of holes, and the marker in hole `at`, counted from 0.

    `worse` moves the marker one hole to the right, and `better` one to the left.
    """

    label: str
    reading: str
    pips: tuple[Pip, ...]
    at: int
    worse: Button | None
    better: Button | None
    group: str = ""  # Gauges of one group, such as a location's Structure and criticals, are drawn together.
    harm: bool = True  # False for a store or a setting, which no attack moves.
    legend: tuple[str, ...] = ()  # What the holes mean, for paper, where no rule is applied for the player.
    short: str = ""  # The row's label on a phone, in a word: “Head”.
    note: str = ""  # The figure under that: “11·14·17”, “save 4+”.
    boxed: bool = False  # Drawn as one box at the end of the row before it, showing the marker's pip or else `short`.

    def __post_init__(self) -> None:
        force_setattr(self, "short", self.short or self.label)

    def entry_for(self, hole: int) -> Json | None:
        """What a tap on this hole sends: a change from where the marker is now. None if no one entry can say it."""
        step, holes = self.worse if hole > self.at else self.better, abs(hole - self.at)
        if step is None or not holes or not 0 <= hole < len(self.pips):
            return None
        if holes == 1:
            return step.sends
        return step.sends | {"change": _times(step.sends["change"], holes)} if "change" in step.sends else None


def _times(change: Json, times: int) -> Json:
    return {name: _times(by, times) if isinstance(by, dict) else by * times for name, by in change.items()}


class Switch(Struct, frozen=True, kw_only=True):
    """A part that is in one state or another, such as a weapon. A phone draws it as a tile."""

    label: str
    detail: str
    reading: str
    tone: Tone
    button: Button | None
    form: EntryForm | None = None  # How to use the part, such as its attack. It is `usual` while that is still to do.
    figures: tuple[tuple[str, str], ...] = ()  # Its printed card: each figure's label and value,
    legend: tuple[str, ...] = ()  # the lines under them,
    boxes: tuple[tuple[str, bool], ...] = ()  # and what a pencil can tick, with whether it is ticked already.
    short: str = ""  # The tile's title,
    lines: tuple[str, ...] = ()  # and up to two short lines: its figures, or its state if that is out of the ordinary.
    used: bool = False  # It has been used in this phase.

    def __post_init__(self) -> None:
        force_setattr(self, "short", self.short or self.label)
        force_setattr(self, "lines", self.lines or (self.reading,))


class Chip(Struct, frozen=True):
    """A rule in force: a few words, which open to what it does. Only what is wrong has a tone of warning."""

    label: str
    summary: str = ""
    tone: Tone = "plain"

    @property
    def line(self) -> str:
        return f"{self.label}: {self.summary}" if self.summary else self.label

    @classmethod
    def of(cls, line: str, tone: Tone = "plain") -> "Chip":
        """From a line such as “Quake: half Speed.”"""
        label, _, summary = line.partition(": ")
        return cls(label, summary, tone)


class Bar(Struct, frozen=True):
    """One of a unit's few bars in the glance rows: `filled` cells out of `size`."""

    label: str  # With its reading, for a screen reader: “Shields: 3 left”.
    filled: int
    size: int
    kind: Literal["shields", "heat", "damage"] = "damage"


class Terminal(Struct, frozen=True, kw_only=True):
    """A unit as its command terminal shows it. Give its rules as `chips` or as `in_force`, and the other follows."""

    facts: tuple[tuple[str, str], ...] = ()
    gauges: tuple[Gauge, ...] = ()
    switches: tuple[Switch, ...] = ()
    in_force: tuple[str, ...] = ()
    forms: tuple[EntryForm, ...] = ()
    subtitle: str = ""  # Beside its name: “Reaver · BS 3+ · WS 4+ · Cmd 4+”.
    chips: tuple[Chip, ...] = ()
    bars: tuple[Bar, ...] = ()  # For the glance rows,
    badge: str = ""  # with its order or state in two or three letters, which the first chip spells out,
    acted: bool = False  # and whether it has had its turn in this phase.

    def __post_init__(self) -> None:
        force_setattr(self, "chips", self.chips or tuple(map(Chip.of, self.in_force)))
        force_setattr(self, "in_force", self.in_force or tuple(chip.line for chip in self.chips))
        force_setattr(self, "subtitle", self.subtitle or " · ".join(" ".join(fact) for fact in self.facts[:3]))
        harmed = [gauge for gauge in self.gauges if gauge.harm and not gauge.boxed][:GLANCE_BARS]
        bars = (Bar(f"{gauge.label}: {gauge.reading}", gauge.at, len(gauge.pips) - 1) for gauge in harmed)
        force_setattr(self, "bars", self.bars or tuple(bars))
        if all(form.usual is None for form in self.forms):
            forms = (replace(form, usual=place < FIRST_FORMS) for place, form in enumerate(self.forms))
            force_setattr(self, "forms", tuple(forms))

    @property
    def usual_forms(self) -> tuple[EntryForm, ...]:
        """What the unit would do now: its unused weapons, and then the rest."""
        forms = (*(switch.form for switch in self.switches), *self.forms)
        return tuple(form for form in forms if form and form.usual)


class HeldCard(Struct, frozen=True, kw_only=True):
    """A card of one side's, such as a stratagem. One that is still secret is given only to a reader who knows it."""

    side: str
    name: str
    summary: str
    effect: str = ""  # All that the site does with it, in plain words.
    timing: str  # When it can be played: “In any Strategy phase”.
    left: int  # Copies that can still be played, in this round or later.
    ends: str = ""  # If it is in play: “Until the end of round 2.”
    on: str = ""  # And the units that it was played on, by name.
    form: EntryForm | None = None  # If it can be played now. It is also among the battle's `forms`.
    anyway: EntryForm | None = None  # Otherwise, to play it out of its time, since the log may lag behind the table.
    due: bool = False  # Now is its moment: its cue has come, it recurs in this phase, or this is its last chance.
    public: bool = False  # An ability of the side's units, which both players see. It is no stratagem, and is free.
    cued: bool = False  # It is due as a reaction, so a page also shows it beside any open question.


class Marking(Struct, frozen=True):
    """The units that a card names in secret as it is taken."""

    question: str
    units: tuple[Option, ...]
    a_copy_each: bool = False  # If not, one copy marks them all.


class StratagemOffer(Struct, frozen=True, kw_only=True):
    """A card that a side may take into its hand. Its cost is in the side's budget."""

    name: str
    summary: str
    timing: str
    group: str = ""  # Its heading in a list. The groups come in the order of their first offers.
    aliases: tuple[str, ...] = ()
    marking: Marking | None = None
    unsuited: str = ""  # Why it would do nothing for this side, if so. It is then shown only while it is in the hand.


class Lead(Struct, frozen=True, kw_only=True):
    """What is due now. Each of its forms is also among the battle's `forms`, or on the suggested unit's terminal."""

    prompt: str  # One short line: “Tap a weapon to fire it.”
    side: str | None = None  # Whose turn it is. The page names them before the prompt.
    units: tuple[str, ...] = ()  # Those that may act now.
    unit: str | None = None  # The one to show,
    action: EntryForm | None = None  # and the likeliest of its `usual_forms`.
    forms: tuple[EntryForm, ...] = ()  # What is due of no one unit, such as who goes first.
    onward: EntryForm | None = None  # The next phase, or the battle's end. The main button, if nothing else is due.
    notes: tuple[str, ...] = ()  # Further reminders, which a page may fold away.
    by_side: tuple["Lead", ...] = ()  # Where the sides act at the same time: the unit due of each that has one.
    hand: tuple[HeldCard, ...] = ()
    ending: tuple[str, ...] = ()  # In a round's last phase, the names of the cards that go out of play with it.

    def for_side(self, side: str | None) -> "Lead":
        """As it is put to the player of this side alone."""
        own = next((each for each in self.by_side if each.side == side), None)
        return replace(own, onward=self.onward, notes=self.notes, hand=self.hand, ending=self.ending) if own else self
