"""The crews of a campaign, and what each game and each choice did to them."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from rules_core.crews.careers import Career
from rules_core.crews.honours import honour_named
from rules_core.crews.picks import ANY_LIST, legal_picks, lists_for, with_weapon
from rules_core.crews.records import Berth, Crew, Fate, Honour
from rules_core.crews.rules import CrewRules
from rules_core.documents import Json
from rules_core.forces import Card, Identity
from rules_core.league.crews import events as said
from rules_core.league.crews.checks import check_crews
from rules_core.league.crews.veterans import Doubt, Outing, Roll, Veteran
from rules_core.league.events import Event, Founded
from rules_core.league.fixtures import Counting
from rules_core.league.members import ForceEntered, Members
from rules_core.names import counted, name_key
from rules_core.refusal import Refusal
from rules_core.registry import ruleset_named


@dataclass
class Barracks:
    ruleset: str = ""
    rules: CrewRules = field(default_factory=CrewRules)
    veterans: dict[tuple[int, str], Veteran] = field(default_factory=dict)  # By member and unit.
    replaced: list[Veteran] = field(default_factory=list)  # Closed records whose unit has been fielded again.
    forces: dict[int, Json] = field(default_factory=dict)

    def copy(self) -> "Barracks":
        veterans = {key: veteran.copy() for key, veteran in self.veterans.items()}
        return Barracks(self.ruleset, self.rules, veterans, list(self.replaced), dict(self.forces))

    def of(self, member: int) -> list[Veteran]:
        return [veteran for veteran in self.veterans.values() if veteran.member == member]

    def identities(self, member: int) -> dict[str, Identity]:
        """The member's crews as they would take the field now, by unit."""
        return {veteran.unit: Identity(crew=veteran.career.crew.sheet) for veteran in self.of(member)}

    def owed(self, member: int) -> list[str]:
        """Lines for the member's to-do list."""
        return [line for veteran in self.of(member) if (line := owed_by(veteran))]

    def flags(self) -> list[Doubt]:
        """What awaits a `CrewRuled`."""
        return [doubt for veteran in self.veterans.values() for doubt in veteran.doubts.values()]

    def outings(self) -> list[tuple[Veteran, Outing]]:
        return [(each, outing) for each in (*self.replaced, *self.veterans.values()) for outing in each.outings]

    def fates(self) -> dict[str, Fate]:
        return dict(ruleset_named(self.ruleset).battles.fates)

    def entered(self, member: int) -> dict[str, Card[Any]]:
        """The crewed units of the member's force. One that needs the club's own cards is known once it has fought."""
        with suppress(Refusal, KeyError):
            cards = ruleset_named(self.ruleset).forces.muster(self.forces[member])
            return {card.id: card for card in cards if card.crew is not None}
        return {}

    def find(self, member: int, unit: str) -> Veteran | None:
        """A Titan of the member's force that has yet to fight is given a record, which is not kept."""
        if veteran := self.veterans.get((member, unit)):
            return veteran
        card = self.entered(member).get(unit)
        return Veteran(member, unit, card.name, card.kind, self._career(card.crew), card.berth) if card else None

    def berth(self, veteran: Veteran) -> Berth:
        if (veteran.refitted or veteran.berth is None) and (card := self.entered(veteran.member).get(veteran.unit)):
            return card.berth
        return veteran.berth or Berth()

    def choices(self, veteran: Veteran, total: int | None) -> tuple[Honour, ...]:
        """The honours that this roll allows, or that any roll could."""
        lists = ANY_LIST if total is None else lists_for(total)
        return legal_picks(veteran.career.crew, self.berth(veteran), lists, self.rules)

    def described(self, veteran: Veteran, honour: Honour) -> Honour:
        """With what it does in this campaign's game as its summary."""
        if self.rules.story_only:
            return replace(honour, summary="")
        berth = self.berth(veteran) if honour.weapon else replace(self.berth(veteran), mounts={})
        boons = ruleset_named(self.ruleset).battles.boons(honour, berth)
        return replace(honour, summary=" ".join(dict.fromkeys(boon.text for boon in boons)) or honour.summary)

    def to_name(self, veteran: Veteran) -> list[Honour]:
        """Honours whose weapon may be named now: any that lacks one, and skills after a refit."""
        return [
            honour
            for honour in veteran.career.crew.honours
            if honour.names_weapon and (not honour.weapon or (veteran.refitted and honour.list != "upgrade"))
        ]

    def honour(self, veteran: Veteran | None, written: str, weapon: str = "") -> Honour:
        """As this Titan would hold it, from `Legend` or `Accurate (left)`."""
        berth = self.berth(veteran) if veteran else Berth()
        honour = honour_named(written, self.rules.honours(berth.faction))
        return with_weapon(honour, weapon or honour.weapon, berth) if berth.mounts else honour

    def check(self, event: Event, members: Members) -> None:
        check_crews(self, event, members)

    def count(self, fixture: Counting) -> None:
        for member, unit_id, unit in fixture.units:
            if unit.crew is None:
                continue
            veteran = self.veterans.get((member, unit_id))
            if veteran is None or veteran.closed:
                self.replaced += [veteran] if veteran else []
                # A crew brings its record to its first battle. From then on, the campaign keeps it.
                career = self._career(None if veteran else unit.crew)
                veteran = self.veterans[member, unit_id] = Veteran(member, unit_id, unit.name, unit.kind, career)
            veteran.fight(fixture, unit)

    def apply(self, number: int, event: Event) -> None:
        match event:
            case Founded():
                self.ruleset = event.ruleset
            case ForceEntered():
                self.forces[event.member] = event.force
                for each in self.of(event.member):
                    each.refitted = True
                self._link(event.member)
            case said.CrewRulesSet():
                self.rules = event.rules
                for each in self.veterans.values():
                    each.career = replace(each.career, ladder=self.rules.ladder)
            case said.OpeningBalance():
                with suppress(Refusal):  # The rules that added one of its honours have been undone.
                    self._open(event)
            case _ if isinstance(event, said.CrewEvent) and (veteran := self.find(event.member, event.unit)):
                self.veterans[event.member, event.unit] = veteran
                self._note(number, event, veteran)

    def _career(self, crew: Crew | None) -> Career:
        return Career(crew=crew or Crew(), ladder=self.rules.ladder)

    def _open(self, balance: said.OpeningBalance) -> None:
        member, unit = balance.member, balance.unit
        veteran = self.find(member, unit) or Veteran(member, unit, unit, "", self._career(None))
        veteran.career = self._career(Crew(balance.experience, tuple(self.honour(veteran, h) for h in balance.honours)))
        veteran.name, veteran.kind, veteran.parted = balance.name or veteran.name, balance.kind or veteran.kind, None
        self.veterans[member, unit] = veteran

    def _link(self, member: int) -> None:
        """Gives each opening balance that had no Titan the one of its name in the member's new force."""
        if not (unlinked := [each for each in self.of(member) if each.berth is None and not each.outings]):
            return
        cards = {name_key(card.name): card for card in self.entered(member).values()}
        for veteran in unlinked:
            if card := cards.get(name_key(veteran.name)):
                self._rejoin(veteran, card.id)

    def _note(self, number: int, event: said.CrewEvent, veteran: Veteran) -> None:
        crew, outing = veteran.career.crew, veteran.unsettled
        match event:
            case said.ExperienceAwarded() if not veteran.closed:
                veteran.awards[number] = event.experience
                veteran.amend(experience=max(0, crew.experience + event.experience))
            case said.HonourRolled(changes=None):
                veteran.rolls[number] = Roll(event.total)
            case said.HonourRolled() if roll := veteran.roll_to_spend(event.changes):
                roll.earlier.append(roll.total)
                roll.total = event.total
            case said.SiteRolled(purpose="honour"):
                veteran.rolls[number] = Roll(sum(event.dice), event.dice)
            case said.SiteRolled() | said.EscapeRolled() if outing and outing.escape_owed:
                veteran.try_escape(
                    number, outing, event.die if isinstance(event, said.EscapeRolled) else sum(event.dice)
                )
            case said.FateGiven() if outing and outing.fate_owed and event.fate in self.fates():
                veteran.meet_fate(outing, self.fates()[event.fate], self.rules)
            case said.HonourPicked() if not veteran.closed:
                with suppress(Refusal):  # As for an opening balance.
                    veteran.pick(number, self.honour(veteran, event.honour, event.weapon), event.roll)
            case said.WeaponNamed():
                with suppress(Refusal):
                    named = self.honour(veteran, event.honour, event.weapon)
                    veteran.amend(honours=tuple(named if held.name == named.name else held for held in crew.honours))
            case said.NewHalfTaken() if veteran.parted and not veteran.closed:
                self._rejoin(veteran, event.to)
            case said.CrewRuled():
                veteran.rule(event.flag, keep=event.keep)

    def _rejoin(self, veteran: Veteran, to: str) -> None:
        veteran.parted, veteran.refitted, veteran.career = None, True, replace(veteran.career, alive=True)
        if to and (veteran.member, to) not in self.veterans and (machine := self.find(veteran.member, to)):
            del self.veterans[veteran.member, veteran.unit]
            veteran.unit, veteran.name, veteran.kind, veteran.berth = to, machine.name, machine.kind, machine.berth
            veteran.doubts = {number: replace(doubt, unit=to) for number, doubt in veteran.doubts.items()}
            self.veterans[veteran.member, to] = veteran


def owed_by(veteran: Veteran) -> str:
    if outing := veteran.unsettled:
        return f"Roll {veteran.name}’s escape" if outing.escape_owed else f"Say how {veteran.name} was lost"
    if veteran.parted and not veteran.closed:
        return f"Find {veteran.name} a new {'crew' if veteran.parted.crew_lost else 'machine'}"
    if owed := veteran.career.rolls_owed:
        return f"Choose {counted(owed, 'battle honour')} for {veteran.name}"
    return ""
