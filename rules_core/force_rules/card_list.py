"""Whole `ForceRules` for a game whose force is a list of priced cards: its file, builder, checks and catalogue."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Annotated, Generic, TypeAlias, TypeVar

from msgspec import UNSET, Meta, Struct, UnsetType

from rules_core.catalogue.cards import CardKind
from rules_core.catalogue.house_values import HouseValues, house_values
from rules_core.crews.honours import crew_from, unearned_honours
from rules_core.crews.records import WrittenCrew
from rules_core.documents import Json, convert, to_json
from rules_core.force_rules.base import FileRules
from rules_core.force_rules.card_rows import (
    OWN,
    copy_and_remove,
    force_fields,
    house_caveat,
    not_in,
    own_option,
    with_career,
)
from rules_core.force_rules.edits import Pressed, read_edit
from rules_core.force_rules.faults import list_report, refuse_unknown
from rules_core.force_rules.force_file import MAX_CARDS, MAX_NAME, read_as, without_nulls
from rules_core.forces import Card, Edited, Fault, ForceReport, Machine, Panel, UnitLine
from rules_core.forms import Field, Option
from rules_core.names import name_key, unused_name
from rules_core.refusal import Refusal
from rules_core.spelling import suggestion

Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Text: TypeAlias = Annotated[str, Meta(max_length=MAX_NAME)]


class ListedCard(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A game adds its figures in a subclass."""

    name: Name
    points: Annotated[int, Meta(ge=0)]
    worth: Annotated[int, Meta(ge=0, description="The experience for destroying it.")]
    retired: bool = False


C = TypeVar("C", bound=ListedCard)


class _FiledUnit(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    id: Name
    card: Name
    name: Text = ""
    crew: WrittenCrew | None = None

    @property
    def title(self) -> str:
        return self.name or self.card


class _ForceFile(Struct, kw_only=True, forbid_unknown_fields=True):
    ruleset: str
    notes: str | UnsetType = UNSET
    name: Text = ""
    limit: Annotated[int, Meta(ge=0)] | None = None
    cards: Annotated[list[_FiledUnit], Meta(max_length=MAX_CARDS)] = []


class CardList(FileRules[C, _ForceFile], Generic[C]):
    def __init__(self, ruleset: str, shape: type[C], cards: Sequence[C]) -> None:
        self._ruleset, self._shape = ruleset, shape
        self._cards = {name_key(card.name): card for card in cards}
        self._shipped = self._cards
        if len(self._cards) < len(cards):
            raise Refusal("malformed", "Two cards have the same `name`. Rename one.")

    def machines(self) -> tuple[Option, ...]:
        offered = (card for card in self._cards.values() if not card.retired)
        return tuple(Option(card.name, card.name, f"{card.points:,} points") for card in offered)

    def check(self, force: Json, *, mission: str | None = None) -> ForceReport:
        file = self._read(force)
        faults = (fault for unit in file.cards for fault in self._faults(unit))
        return list_report(file, [self._line(unit) for unit in file.cards], faults)

    def layout(self, force: Json, legion: Sequence[Machine]) -> Panel:
        report = self.check(force)
        own = (own_option(each, self._price_of(each.kind)) for each in not_in(report, legion))
        new = [
            Option(card.name, card.name, points=card.points, house=card != self._shipped.get(key))
            for key, card in self._cards.items()
            if not card.retired
        ]
        house = (values.card for found in self.house_values(force).values() for values in found)
        return Panel(
            key="force",
            title=report.name or "Force",
            points=report.points,
            faults=tuple(fault for fault in report.faults if fault.unit is None),
            fields=force_fields(report, own, new),
            panels=tuple(_unit_panel(line, report, legion) for line in report.units),
            caveats=house_caveat(house),
        )

    def edit(self, force: Json, edit: Json, legion: Sequence[Machine], new_id: Callable[[], str]) -> Edited:
        file, made = self._read(force), read_edit(self.layout(force, legion), edit)
        unit = next((unit for unit in file.cards if unit.id == made.panel.unit), None)
        if isinstance(made, Pressed) and unit and made.verb == "copy":
            file.cards.insert(file.cards.index(unit) + 1, _recruit(unit.card, file, legion, new_id))
            summary = f"Copied {made.panel.title}"
        elif isinstance(made, Pressed):
            file.cards = [other for other in file.cards if other is not unit]
            summary = f"Removed {made.panel.title}"
        elif made.field.name == "add" and made.value:
            file.cards.append(_recruit(made.value, file, legion, new_id))
            summary = f"Added {file.cards[-1].title}"
        else:
            if made.field.name == "name":
                (unit or file).name = made.value or ""
            elif made.field.name == "limit":
                file.limit = made.value or None
            summary = made.summary
        return Edited(to_json(self._read(to_json(file))), summary)  # Refuses what could not be read back.

    def only(self, force: Json, unit_ids: Collection[str]) -> Json:
        file = self._read(force)
        file.cards = [unit for unit in file.cards if unit.id in unit_ids]
        return to_json(file)

    def muster(self, force: Json) -> tuple[Card[C], ...]:
        units = self._read(force).cards
        refuse_unknown(fault for unit in units for fault in self._faults(unit))
        return tuple(_fielded(unit, self._cards[name_key(unit.card)]) for unit in units)

    def house_values(self, force: Json) -> Mapping[str, tuple[HouseValues, ...]]:
        found = {}
        for unit in self._read(force).cards:
            if card := self._cards.get(name_key(unit.card)):
                shipped = self._shipped.get(name_key(unit.card))
                fields = card.__struct_fields__
                changed = [name for name in fields if getattr(card, name) != getattr(shipped, name, ...)]
                found[unit.id] = tuple(house_values(card, "unit", changed=changed))
        return found

    def cards(self) -> tuple[CardKind, ...]:
        cards = tuple(map(to_json, self._cards.values()))
        return (CardKind(key="cards", label="Cards", shape=self._shape, cards=cards),)

    def with_cards(self, document: Json) -> "CardList[C]":
        cards = [convert(card, self._shape, "The card") for card in document.get("cards", ())]
        clubs = type(self)(self._ruleset, self._shape, cards)
        clubs._shipped = self._shipped
        return clubs

    def _read(self, force: Json) -> _ForceFile:
        return read_as(force, _ForceFile, self._ruleset, without_nulls, self._with_ruleset)

    _write = staticmethod(to_json)

    def _units(self, file: _ForceFile) -> list[_FiledUnit]:
        return file.cards

    def _with_ruleset(self, force: object) -> object:
        return {"ruleset": self._ruleset} | force if isinstance(force, dict) else force

    def _price_of(self, name: str) -> int | None:
        return card.points if (card := self._cards.get(name_key(name))) else None

    def _line(self, unit: _FiledUnit) -> UnitLine:
        card = self._cards.get(name_key(unit.card))
        kind, points = (card.name, card.points) if card else (unit.card, 0)
        return UnitLine(id=unit.id, name=unit.title, kind=kind, points=points)

    def _faults(self, unit: _FiledUnit) -> Iterator[Fault]:
        if name_key(unit.card) not in self._cards:
            cure = suggestion(unit.card, (option.value for option in self.machines()))
            yield Fault("unknown_card", unit.id, f"{unit.title}: there is no such card as “{unit.card}”. {cure}")
        try:
            for code, cause in unearned_honours(crew_from(unit.crew or WrittenCrew())):
                yield Fault(code, unit.id, f"{unit.title}: {cause}")
        except Refusal as refusal:
            yield Fault(refusal.code, unit.id, f"{unit.title}: {refusal.message}")


def _unit_panel(line: UnitLine, report: ForceReport, legion: Sequence[Machine]) -> Panel:
    key = f"unit:{line.id}"
    return Panel(
        key=key,
        title=line.name,
        subtitle=with_career(line.kind, line.id, legion),
        summary=line.kind,
        kind=line.kind,
        unit=line.id,
        points=line.points,
        faults=tuple(fault for fault in report.faults if fault.unit == line.id),
        fields=(Field(name="name", label="Name", kind="text", value=line.name, role="name"),),
        buttons=copy_and_remove(key, line.points),
    )


def _recruit(choice: str, file: _ForceFile, legion: Sequence[Machine], new_id: Callable[[], str]) -> _FiledUnit:
    if machine := next((each for each in legion if OWN + each.id == choice), None):
        return _FiledUnit(id=machine.id, card=machine.kind, name=machine.name)
    taken = (*(unit.title for unit in file.cards), *(each.name for each in legion))
    return _FiledUnit(id=new_id(), card=choice, name=unused_name(choice, taken))


def _fielded(unit: _FiledUnit, card: C) -> Card[C]:
    crew = crew_from(unit.crew or WrittenCrew())
    return Card(
        id=unit.id, name=unit.title, kind=card.name, points=card.points, worth=card.worth, figures=card, crew=crew
    )
