"""The questions about a crew after a battle or when an honour is due, and the events that the answers make.

The questions follow from the crew's record alone, so a page that was left half done resumes by itself.
"""

from collections.abc import Iterator
from typing import Any

from django.http import QueryDict

from rules_core.campaign.crews import events as said
from rules_core.campaign.crews.barracks import Barracks
from rules_core.campaign.crews.checks import new_machines
from rules_core.campaign.crews.veterans import HonourRoll, Veteran
from rules_core.campaign.events import Event
from rules_core.campaign.fixtures.result_events import FateGiven
from rules_core.crews.picks import LIST_NAMES
from rules_core.crews.records import Honour
from rules_core.forms import Field, Option
from rules_core.refusal import Refusal
from sitekit.fields import read_field

LATER = Option("", "Later")
REBUILT = "*"
TOTALS = range(2, 13)


class Paperwork:
    def __init__(self, barracks: Barracks, veteran: Veteran) -> None:
        self.barracks, self.veteran = barracks, veteran

    @property
    def fields(self) -> list[Field]:
        honours = [field for _, _, dice, pick in self._slots() for field in (dice, pick)]
        asked = [self._fate(), self._escape(), self._new_half(), *honours, *self._weapons().values()]
        return [field for field in asked if field]

    @property
    def rollable(self) -> bool:
        return self._escape() is not None or bool(self.veteran.rolls_due and not self._free)

    @property
    def narrowing(self) -> list[dict[str, Any]]:
        """For each roll that is typed, the honours that each total allows, so that the page can offer just those."""
        typed = [(dice.name, pick.name) for _, _, dice, pick in self._slots() if dice]
        allowed = {total: [option.value for option in self._picks(total)] for total in TOTALS} if typed else {}
        return [{"dice": dice, "pick": pick, "allowed": allowed} for dice, pick in typed]

    def events(self, data: QueryDict, first: int) -> list[Event]:
        """`first` is the number that the first of them will have."""
        who = (self.veteran.member, self.veteran.unit)
        events = list(self._loss_events(data))
        for number, roll, dice, pick in self._slots():
            total, spent = _answer(dice, data), number
            if total and not (roll and roll.total == total):
                spent = number or first + len(events)
                events.append(said.HonourRolled(*who, total, changes=number))
            if honour := data.get(pick.name, "").strip():  # The rules say best why a pick is not allowed.
                if spent is None and not self._free:
                    raise Refusal("roll_first", f"Give the 2D6 total for {self.veteran.name}’s {honour[:80]}.")
                events.append(said.HonourPicked(*who, honour[:200], roll=spent))
        for held, field in self._weapons().items():
            if (mount := _answer(field, data)) and mount != held.weapon:
                events.append(said.WeaponNamed(*who, held.name, mount))
        if machine := _answer(self._new_half(), data):  # Last, as the crew then answers to another unit's id.
            events.append(said.NewHalfTaken(*who, "" if machine == REBUILT else machine))
        return events

    def _loss_events(self, data: QueryDict) -> Iterator[Event]:
        who = (self.veteran.member, self.veteran.unit)
        if fate := _answer(self._fate(), data):
            yield FateGiven(*who, fate)
        if (die := _answer(self._escape(), data)) and (not fate or self._may_escape(fate)):
            yield said.EscapeRolled(*who, die)

    def _may_escape(self, fate: str) -> bool:
        way_out, outing = self.veteran.career.crew.way_out, self.veteran.unsettled
        return bool(
            way_out and outing and not outing.service.escaped and way_out.saves_from(self.barracks.fates()[fate])
        )

    @property
    def _free(self) -> bool:
        return self.barracks.rules.free_choice

    def _field(self, name: str, label: str, options: list[Option], **more: Any) -> Field:
        return Field(name=f"{self.veteran.unit}:{name}", label=label, options=tuple(options), **more)

    def _fate(self) -> Field | None:
        if not ((outing := self.veteran.unsettled) and outing.fate_owed):
            return None
        options = self.barracks.fate_options()
        return self._field("fate", f"How was it lost in round {outing.fixture.round}?", [*options, LATER])

    def _escape(self) -> Field | None:
        way_out = self.barracks.rules.way_out(self.veteran.career.crew)
        if not (self.veteran.unsettled and way_out) or self.veteran.unsettled.service.escaped:
            return None
        hint = f"{way_out.name}: they live on {way_out.escape}+, if the machine itself was destroyed."
        if way_out.commander_only:
            hint = f"{way_out.name}: the commander lives on {way_out.escape}+."
        return self._field("escape", "Escape roll, D6", _faces(range(1, 7)), numeric=True, hint=hint)

    def _new_half(self) -> Field | None:
        parted = self.veteran.parted
        if parted is None or self.veteran.closed:
            return None
        if parted.crew_lost:
            return self._field("half", "The machine survives", [Option(REBUILT, "Give it a fresh crew"), LATER])
        options = [Option(unit, name) for unit, name in new_machines(self.barracks, self.veteran).items()]
        same = Option(REBUILT, f"A new {self.veteran.kind} of the same name")
        return self._field("half", "The survivors take", [same, *options, LATER])

    def _slots(self) -> Iterator[tuple[int | None, HonourRoll | None, Field | None, Field]]:
        """For each honour owed: its roll's number and its roll, if made, and its two fields."""
        veteran, waiting = self.veteran, iter(self.veteran.unspent.items())
        # Numbered over the whole career, so that a stale form cannot answer for the next honour.
        for nth in range(len(veteran.picks) + 1, len(veteran.picks) + veteran.career.rolls_owed + 1):
            number, roll = next(waiting, (None, None))
            dice, label = None, f"Honour {nth}"
            if roll and roll.dice:
                label += f": the site rolled {roll.total}"
            elif not self._free:
                total = roll.total if roll else None
                dice = self._field(f"roll{nth}", f"{label}: 2D6", _faces(TOTALS), numeric=True, value=total)
            options = self._picks(roll.total if roll and not dice else None)
            yield number, roll, dice, self._field(f"honour{nth}", label, options)

    def _picks(self, total: int | None) -> list[Option]:
        choices = self.barracks.choices(self.veteran, total)
        return [option for honour in choices for option in self._ways_to_take(honour)]

    def _ways_to_take(self, honour: Honour) -> list[Option]:
        mounts = self.barracks.berth(self.veteran).mounts if honour.names_weapon else {}
        effect = self.barracks.described(self.veteran, honour).summary
        detail = ": ".join(filter(None, (LIST_NAMES[honour.list], effect)))
        on_weapons = [
            Option(f"{honour.name} ({mount})", f"{honour.name}: {mount} {weapon}", detail)
            for mount, weapon in mounts.items()
        ]
        return on_weapons or [Option(honour.name, honour.name, detail)]

    def _weapons(self) -> dict[Honour, Field]:
        options = [Option(mount, name, mount) for mount, name in self.barracks.berth(self.veteran).mounts.items()]
        return {
            held: self._field(f"weapon:{held.name}", f"Weapon for {held.name}", options, value=held.weapon or None)
            for held in self.barracks.to_name(self.veteran)
            if options
        }


def _faces(numbers: range) -> list[Option]:
    return [*(Option(str(number), str(number)) for number in numbers), LATER]


def _answer(field: Field | None, data: QueryDict) -> Any:
    return read_field(field, data) if field else None
