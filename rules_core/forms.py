"""What a game offers a player, as data. The site draws these without knowing the game."""

from typing import Literal, TypeAlias

from msgspec import Struct

from rules_core.documents import Json

Tone: TypeAlias = Literal["plain", "good", "caution", "warning", "danger"]


class Option(Struct, frozen=True, omit_defaults=True):
    value: str
    label: str
    detail: str = ""


class Field(Struct, frozen=True, kw_only=True):
    """One input. Its value is text (`choice`, `text`), a bool (`toggle`), an int (`number`) or a list (`several`)."""

    name: str
    label: str
    kind: Literal["choice", "several", "toggle", "number", "text"] = "choice"
    value: str | int | bool | tuple[str, ...] | None = None
    options: tuple[Option, ...] = ()
    hint: str = ""
    required: bool = False
    numeric: bool = False  # The options' values are whole numbers.
    rare: bool = False  # Seldom needed, so a page may fold it away.


class Button(Struct, frozen=True):
    """One tap, and the battle entry or force edit that it sends."""

    label: str
    sends: Json


class EntryForm(Struct, frozen=True):
    """An entry to fill in: `entry`, plus each field's value under the field's name unless it is left empty."""

    label: str
    entry: Json
    fields: tuple[Field, ...] = ()
    rolls: tuple[str, ...] = ()  # Those that may be given a manual modifier.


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


class Switch(Struct, frozen=True, kw_only=True):
    """A part that is in one state or another, such as a weapon."""

    label: str
    detail: str
    reading: str
    tone: Tone
    button: Button | None
    form: EntryForm | None = None  # How to use the part, such as its attack.
    figures: tuple[tuple[str, str], ...] = ()  # Its printed card: each figure's label and value,
    legend: tuple[str, ...] = ()  # the lines under them,
    boxes: tuple[tuple[str, bool], ...] = ()  # and what a pencil can tick, with whether it is ticked already.


class Terminal(Struct, frozen=True, kw_only=True):
    """A unit as its command terminal shows it."""

    facts: tuple[tuple[str, str], ...] = ()
    gauges: tuple[Gauge, ...] = ()
    switches: tuple[Switch, ...] = ()
    in_force: tuple[str, ...] = ()
    forms: tuple[EntryForm, ...] = ()
