"""The crews of a campaign, and what each game and each choice did to them."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from rules_core.campaign.armoury.events import Replaced
from rules_core.campaign.crews import events as said
from rules_core.campaign.crews.veterans import HonourRoll, Outing, Unearned, Veteran
from rules_core.campaign.events import Event, Founded
from rules_core.campaign.fixtures.fixture import CountedFixture
from rules_core.campaign.fixtures.result_events import FateGiven
from rules_core.campaign.force_cache import kept_by_force
from rules_core.campaign.members.events import ForceEntered
from rules_core.campaign.settings import Configured
from rules_core.crews import steps
from rules_core.crews.careers import Career
from rules_core.crews.honours import honour_named
from rules_core.crews.picks import ANY_LIST, legal_picks, lists_for, with_weapon
from rules_core.crews.records import Berth, Crew, Fate, Honour
from rules_core.crews.rules import CrewRules
from rules_core.documents import Json
from rules_core.engine.result import UnitResult
from rules_core.forces import Card, Identity
from rules_core.forms import Option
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
    openings: dict[tuple[int, str], Crew] = field(default_factory=dict)  # The records that crews came with.
    fresh: bool = False  # Crews leave those records behind.
    progress: bool = True  # Games are written into their records.
    abandoned: list[Veteran] = field(default_factory=list)  # Lost Titans, as their crews left them for others.
    names: dict[tuple[int, str], str] = field(default_factory=dict)  # The names under which replacements were bought.
    # Fates given after their Titans had fought again: by event number, the place of that next game.
    late: dict[int, int] = field(default_factory=dict)

    def copy(self) -> "Barracks":
        twin = Barracks(**{name: copy(value) for name, value in vars(self).items()})
        twin.veterans = {key: veteran.copy() for key, veteran in self.veterans.items()}
        return twin

    def of(self, member: int) -> list[Veteran]:
        return [veteran for veteran in self.veterans.values() if veteran.member == member]

    def identities(self, member: int) -> dict[str, Identity]:
        """The member's crews as they would take the field now, by unit."""
        units = [unit for owner, unit in self.openings if owner == member]
        units += list(self.entered(member)) if self.fresh else []
        crews = {unit: self.opening_of(member, unit) for unit in units}
        crews |= {veteran.unit: veteran.career.crew for veteran in self.of(member)}
        return {
            unit: Identity(name=self.names.get((member, unit)), crew=crew.under(self.rules.ladder).written)
            for unit, crew in crews.items()
        }

    def opening_of(self, member: int, unit: str, written: Crew | None = None) -> Crew:
        """The record with which the unit starts. `written` is what its force says, for one that was never enlisted."""
        return self.admitted(self.openings.get((member, unit), written or Crew()))

    def admitted(self, crew: Crew) -> Crew:
        return Crew() if self.fresh and not crew.bought else crew

    def lives(self) -> dict[tuple[int, str], list[Veteran]]:
        """By member and unit, each Titan that has had the id, oldest first."""
        lives: dict[tuple[int, str], list[Veteran]] = {}
        for veteran in sorted((*self.replaced, *self.abandoned, *self.veterans.values()), key=lambda each: each.life):
            lives.setdefault((veteran.member, veteran.unit), []).append(veteran)
        return lives

    def name_at(self, member: int, unit: str, number: int) -> str:
        """What the Titan with this id was called at that event, though it may have been replaced since."""
        dead = (each for each in self.replaced if (each.member, each.unit) == (member, unit))
        lives = [*dead, *filter(None, [self.find(member, unit)])]
        return next((each.name for each in reversed(lives) if each.began < number), unit)

    def owed(self, member: int) -> list[str]:
        """Lines for the member's to-do list."""
        return [line for veteran in self.with_paperwork(member) if (line := owed_by(veteran))]

    def with_paperwork(self, member: int) -> list[Veteran]:
        """The member's Titans with a record here, and any that has yet to fight but arrived with an honour due."""
        arrivals = (self.arrival_owed(*key) for key in self.openings if key[0] == member and key not in self.veterans)
        return [*self.of(member), *filter(None, arrivals)]

    def arrival_owed(self, member: int, unit: str) -> Veteran | None:
        owed = Career(crew=self.opening_of(member, unit), ladder=self.rules.ladder).rolls_owed
        return self.find(member, unit) if owed else None

    def flags(self) -> list[Unearned]:
        """What awaits a `CrewRuled`."""
        return [doubt for veteran in self.veterans.values() for doubt in veteran.doubts.values()]

    def outings(self) -> list[tuple[Veteran, Outing]]:
        return [(each, outing) for each in (*self.replaced, *self.veterans.values()) for outing in each.outings]

    def fates(self) -> dict[str, Fate]:
        return ruleset_named(self.ruleset).battles.fates_under(self.rules)

    def fate_options(self) -> tuple[Option, ...]:
        return ruleset_named(self.ruleset).battles.fate_options(self.rules)

    def entered(self, member: int) -> Mapping[str, Card[Any]]:
        """The crewed units of the member's force. One that needs the club's own cards is known once it has fought."""
        with suppress(Refusal, KeyError):
            return _crewed_cards(self.ruleset, self.forces[member])
        return {}

    def find(self, member: int, unit: str) -> Veteran | None:
        """A Titan of the member's force that has yet to fight is given a record, which is not kept."""
        if veteran := self.veterans.get((member, unit)):
            return veteran
        card = self.entered(member).get(unit)
        return replace(self._recruit(member, unit, card.name, card.kind, card.crew), berth=card.berth) if card else None

    def berth(self, veteran: Veteran) -> Berth:
        if (veteran.refitted or veteran.berth is None) and (card := self.entered(veteran.member).get(veteran.unit)):
            return card.berth
        return veteran.berth or Berth()

    def choices(self, veteran: Veteran, total: int | None) -> tuple[Honour, ...]:
        """The honours that this roll allows, or that any roll could."""
        lists = ANY_LIST if total is None else lists_for(total)
        return legal_picks(veteran.career.crew, self.berth(veteran), lists, self.rules)

    def described(self, veteran: Veteran, honour: Honour) -> Honour:
        """The honour, with a summary that says what it does in this campaign's game."""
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
        """The honour written as `Legend` or `Accurate (left)`, as this Titan would hold it."""
        berth = self.berth(veteran) if veteran else Berth()
        honour = honour_named(written, self.rules.honours(berth.faction))
        return with_weapon(honour, weapon or honour.weapon, berth) if berth.mounts else honour

    def note_fielded(self, units: Iterable[tuple[int, str, UnitResult]]) -> None:
        """A crew that was never enlisted opens as it first took the field, even in a game that is now void."""
        for member, unit_id, unit in units:
            if unit.crew is not None:
                self.openings.setdefault((member, unit_id), unit.crew)

    def count(self, fixture: CountedFixture) -> None:
        for member, unit_id, unit in fixture.units:
            if unit.crew is None or not self.progress:
                continue
            veteran = self.veterans.get((member, unit_id))
            if veteran is None:
                veteran = self.veterans[member, unit_id] = self._recruit(
                    member, unit_id, unit.name, unit.kind, unit.crew
                )
            elif veteran.closed:
                veteran = self._succeed(veteran, fixture.place or fixture.id)
            veteran.fight(fixture, unit)

    def apply(self, number: int, event: Event) -> None:
        match event:
            case Founded():
                self.ruleset = event.ruleset
            case ForceEntered():
                self.forces[event.member] = event.force
                for each in self.of(event.member):
                    each.refitted = True
                self.names = {key: name for key, name in self.names.items() if key[0] != event.member}
                self._link(number, event.member)
            case Configured():
                self.fresh = event.settings.veterans == "fresh"
                self.progress = event.settings.crews_progress
            case said.Enlisted():
                self.openings |= {(event.member, unit): crew for unit, crew in event.crews.items()}
            case Replaced(member, unit, name) if name and (lost := self.veterans.get((member, unit))):
                self.names[member, unit] = name
                self._welcome_replacement(lost, number)
            case said.CrewRulesSet():
                self.rules = event.rules
                for each in self.veterans.values():
                    each.take(number, steps.LadderChanged(self.rules.ladder))
            case said.OpeningBalance():
                with suppress(Refusal):  # The rules that added one of its honours have been undone.
                    self._open(number, event)
            case _ if isinstance(event, said.CrewEvent) and (veteran := self.find(event.member, event.unit)):
                self.veterans[event.member, event.unit] = veteran
                self._note(number, event, veteran)

    def _blank(self, member: int, unit: str, name: str, kind: str, crew: Crew) -> Veteran:
        ladder = self.rules.ladder
        career, taken = Career(crew=crew.under(ladder), ladder=ladder), [(0, steps.LadderChanged(ladder))]
        return Veteran(member, unit, name, kind, career, opening=crew, taken=list(taken))

    def _recruit(self, member: int, unit: str, name: str, kind: str, written: Crew | None) -> Veteran:
        if earlier := [each for each in self.abandoned if (each.member, each.unit) == (member, unit)]:
            return replace(self._blank(member, unit, name, kind, Crew()), life=earlier[-1].life + 1)
        veteran = self._blank(member, unit, name, kind, self.opening_of(member, unit, written))
        veteran.fresh = veteran.opening != self.openings.get((member, unit), veteran.opening)
        return veteran

    def _succeed(self, dead: Veteran, number: int) -> Veteran:
        """Another Titan takes a lost one's place in the force, with a record of its own."""
        key = dead.member, dead.unit
        heir = self._blank(*key, self.names.get(key, dead.name), dead.kind, Crew())
        heir.life, heir.began, heir.refitted = dead.life + 1, number, True
        self.replaced.append(dead)
        self.veterans[key] = heir
        return heir

    def _welcome_replacement(self, lost: Veteran, number: int) -> None:
        """The purchase and the crew's fate can come in either order."""
        if lost.closed and (lost.member, lost.unit) in self.names:
            self._succeed(lost, number)

    def _open(self, number: int, balance: said.OpeningBalance) -> None:
        member, unit = balance.member, balance.unit
        veteran = self.find(member, unit) or self._blank(member, unit, unit, "", Crew())
        crew = Crew(balance.experience, tuple(self.honour(veteran, written) for written in balance.honours))
        if veteran.closed:
            veteran = self._succeed(veteran, number)
        veteran.take(number, steps.Restated(crew.granted_all()))
        veteran.name, veteran.kind, veteran.parted = balance.name or veteran.name, balance.kind or veteran.kind, None
        self.veterans[member, unit] = veteran

    def _link(self, number: int, member: int) -> None:
        """Gives each opening balance that had no Titan the one of its name in the member's new force."""
        if not (
            unlinked := [each for each in self.of(member) if each.berth is None and not (each.outings or each.life)]
        ):
            return
        cards = {name_key(card.name): card for card in self.entered(member).values()}
        for veteran in unlinked:
            if card := cards.get(name_key(veteran.name)):
                self._rejoin(number, veteran, card.id)

    def _note(self, number: int, event: said.CrewEvent, veteran: Veteran) -> None:
        outing = veteran.unsettled
        if outing and _settles_a_loss(event) and (later := veteran.outing_after(outing)):
            self.late[number] = later.place
        match event:
            case said.ExperienceAwarded() if not veteran.closed:
                veteran.awards[number] = event.experience
                veteran.take(number, steps.Awarded(event.experience))
            case said.HonourRolled(changes=None):
                veteran.rolls[number] = HonourRoll(event.total)
            case said.HonourRolled() if roll := veteran.roll_to_spend(event.changes):
                roll.earlier.append(roll.total)
                roll.total = event.total
            case said.SiteRolled(purpose="honour"):
                veteran.rolls[number] = HonourRoll(sum(event.dice), event.dice)
            case said.SiteRolled() | said.EscapeRolled() if outing and outing.escape_owed:
                veteran.try_escape(
                    number, outing, event.die if isinstance(event, said.EscapeRolled) else sum(event.dice)
                )
            case FateGiven() if outing and outing.fate_owed and event.fate in self.fates():
                veteran.meet_fate(
                    outing, self.fates()[event.fate], self.rules, commander_may_escape=event.commander_may_escape
                )
            case said.HonourPicked() if not veteran.closed:
                with suppress(Refusal):  # The rules that added this honour have been undone.
                    veteran.pick(number, self.honour(veteran, event.honour, event.weapon), event.roll)
            case said.WeaponNamed():
                with suppress(Refusal):
                    veteran.take(number, steps.WeaponChosen(self.honour(veteran, event.honour, event.weapon)))
            case said.NewHalfTaken() if veteran.parted and not veteran.closed:
                self._rejoin(number, veteran, event.to)
            case said.CrewRuled():
                veteran.rule(number, event.flag, keep=event.keep)
        if _settles_a_loss(event):
            self._welcome_replacement(veteran, number)

    def _rejoin(self, number: int, veteran: Veteran, to: str) -> None:
        veteran.parted, veteran.refitted = None, True
        veteran.take(number, steps.Rejoined())
        if to and (veteran.member, to) not in self.veterans and (machine := self.find(veteran.member, to)):
            del self.veterans[veteran.member, veteran.unit]
            self.abandoned.append(left := veteran.copy())
            left.take(number, steps.Abandoned())
            self.openings[left.member, left.unit] = Crew()
            veteran.life, veteran.opening, veteran.moved_in = machine.life, machine.opening, len(veteran.outings)
            veteran.taken = [*machine.taken, (number, steps.Restated(veteran.career.crew))]
            veteran.unit, veteran.name, veteran.kind, veteran.berth = to, machine.name, machine.kind, machine.berth
            veteran.doubts = {number: replace(doubt, unit=to) for number, doubt in veteran.doubts.items()}
            self.veterans[veteran.member, to] = veteran


def _settles_a_loss(event: said.CrewEvent) -> bool:
    escape = isinstance(event, said.SiteRolled) and event.purpose == "escape"
    return escape or isinstance(event, FateGiven | said.EscapeRolled)


def owed_by(veteran: Veteran) -> str:
    if outing := veteran.unsettled:
        return f"Roll {veteran.name}’s escape" if outing.escape_owed else f"Say how {veteran.name} was lost"
    if veteran.parted and not veteran.closed:
        return f"Find {veteran.name} a new {'crew' if veteran.parted.crew_lost else 'machine'}"
    if owed := veteran.career.rolls_owed:
        return f"Choose {counted(owed, 'battle honour')} for {veteran.name}"
    return ""


@kept_by_force
def _crewed_cards(ruleset: str, force: Json) -> Mapping[str, Card[Any]]:
    return {card.id: card for card in ruleset_named(ruleset).forces.muster(force) if card.crew is not None}
