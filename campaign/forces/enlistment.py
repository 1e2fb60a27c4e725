"""Ties the units of a force to their owner's Titans, and fixes the record with which each opens a campaign."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from uuid import UUID

from django.contrib.auth.models import User

from campaign import journal
from campaign.crews.enrolments import release
from campaign.models import Enrolment, Member
from eventlog.dispatch import touch
from legions.careers.lines import first_of_line, line_up_to
from legions.careers.lives import Life
from legions.titans.selectors import lives_in
from rules_core.campaign.crews.events import Enlisted
from rules_core.campaign.crews.same_titans import Answers, PossibleMatch, recognise
from rules_core.campaign.season import Season
from rules_core.crews.records import Crew
from rules_core.documents import Json
from rules_core.forces import Identity, UnitLine
from rules_core.refusal import Refusal


@dataclass
class Enlistment:
    """One force on its way into a campaign. Nothing is saved until `record`.

    `same` has, for a unit that the campaign knows under another id, that id. A force `for_one_battle` does not take
    the place of the one that was entered.
    """

    member: Member
    season: Season
    force: Json
    same: dict[str, str] = field(default_factory=dict)
    for_one_battle: bool = False

    def __post_init__(self) -> None:
        self.rules, self.barracks = self.member.campaign.game.forces, self.season.barracks
        self.units = self.rules.check(self.force).units
        self.lives = lives_in(self.force, owner_id=self.member.user_id, ruleset=self.member.campaign.ruleset)
        self.enrolments = list(self.member.enrolments.select_related("titan"))
        enrolled = {first_of_line(each.titan): each.unit for each in self.enrolments}
        ids = {unit.id for unit in self.units}
        for unit, life in self.lives.items():
            known = enrolled.get(first_of_line(life.titan), unit)
            if unit not in self.same and known not in ids and known not in self.same.values():
                self.same[unit] = known

    def recognise(self, answers: Answers) -> list[PossibleMatch]:
        """Matches the unknown units to known ones by name and class, and gives those that only the player can match."""
        kept = set(self.slots.values())
        enrolled = {each.unit for each in self.enrolments}
        arriving = [unit for unit in self.units if unit.id not in {*self.same, *self._known, *enrolled}]
        # A legion tells its own Titans apart, whatever they are called.
        legions = {life.titan.legion_id for life in self.lives.values()}
        others = {each.unit for each in self.enrolments if each.titan.legion_id in legions and each.until is None}
        known = [line for unit, line in self._known.items() if unit not in kept | others and self._has_past(unit)]
        same, doubts = recognise(arriving, known, answers)
        self.same |= same
        return doubts

    def copies(self) -> list[Life]:
        """The Titans that would fight here as copies, since their crews are serving elsewhere."""
        here = str(self.member.campaign_id)
        return [life for life in self.lives.values() if life.serving and life.serving.source != here]

    def entered(self) -> Json:
        """The force under the campaign's ids, with each crew's opening record."""
        identities = {}
        for unit in self.units:
            slot, life = self.same.get(unit.id, unit.id), self.lives.get(unit.id)
            crew = self.openings.get(slot) or self.barracks.openings.get((self.member.number, slot))
            name = life.titan.name if life and life.titan.tag != unit.id else None
            written = crew.written if crew and not crew.bought and (life or slot != unit.id) else None
            if slot != unit.id or name or written:
                identities[unit.id] = Identity(id=slot, name=name, crew=written)
        return self.rules.relabel(self.force, identities) if identities else self.force

    def fielded(self) -> Json:
        """The force under its own ids, with each crew as the campaign knows it, or is about to."""
        known = self.barracks.identities(self.member.number)
        for slot, crew in self.openings.items():
            known[slot] = Identity(crew=self.barracks.admitted(crew).under(self.barracks.rules.ladder).written)
        return self.rules.relabel(self.force, {unit: known[slot] for unit, slot in self.slots.items() if slot in known})

    @property
    def slots(self) -> dict[str, str]:
        """The campaign's id for each unit."""
        return {unit.id: self.same.get(unit.id, unit.id) for unit in self.units}

    @cached_property
    def openings(self) -> dict[str, Crew]:
        """By the campaign's id, for each crew whose opening record is not yet fixed."""
        careers = {unit: Identity(crew=life.career.crew.written) for unit, life in self.lives.items()}
        cards = self.rules.muster(self.rules.relabel(self.force, careers))
        crews = ((card.id, self.same.get(card.id, card.id), card.crew) for card in cards if card.crew is not None)
        return {slot: crew for unit, slot, crew in crews if not self._is_fixed(unit, slot)}

    def record(self, actor: User) -> None:
        """Call it under the campaign's lock."""
        member, number = self.member, self.member.number
        for unit in self.units:
            if unit.crewed and (life := self.lives.get(unit.id)):
                self._enrol(self.slots[unit.id], life, willing=actor.pk == member.user_id)
        news = {
            slot: crew for slot, crew in self.openings.items() if self.barracks.openings.get((number, slot)) != crew
        }
        if news:
            journal.record(member.campaign, Enlisted(number, news), actor=actor)

    def _enrol(self, slot: str, life: Life, *, willing: bool) -> None:
        """Where someone else brought its owner's force, nothing outside this campaign changes until it has fought."""
        own, free = self._enrolment(slot, life), life not in self.copies()
        if slot in self.openings:
            self.member.enrolments.filter(unit=slot).delete()
            counts = free and not self.openings[slot].bought
            if counts and willing and not self.barracks.fresh:  # Or one that is over could hand out its honours again.
                over = [UUID(each.source) for each in life.chapters if each.kind == "campaign" and each.counts]
                release(
                    Enrolment.objects.filter(titan__in=line_up_to(life.titan), member__campaign__in=over, until=None)
                )
            self._add(slot, life, counts=counts)
        elif own is None:
            # The campaign knew the unit before this Titan did. One with no past of its own takes the campaign's.
            release(self.member.enrolments.filter(unit=slot, until=None))
            veteran, blank = self.barracks.find(self.member.number, slot), free and not life.battles
            nth = veteran.life + veteran.closed if veteran else 0
            self._add(slot, life, life=nth, counts=blank, restates=True)

    def _add(self, slot: str, whose: Life, **fields: object) -> None:
        self.member.enrolments.create(unit=slot, titan=whose.titan, **fields)
        touch(self.member.campaign.stream_id)

    def _enrolment(self, slot: str, life: Life) -> Enrolment | None:
        line = first_of_line(life.titan)
        return next((each for each in self.enrolments if (each.unit, first_of_line(each.titan)) == (slot, line)), None)

    def _is_fixed(self, unit: str, slot: str) -> bool:
        """Whether the opening record is settled. That of a copy or a released crew is not, until it does something."""
        key = self.member.number, slot
        if key in self._lives_here:
            return True
        if key not in self.barracks.openings:
            return False
        if (life := self.lives.get(unit)) and (own := self._enrolment(slot, life)):
            return slot in self._known and (self.for_one_battle or own.restates or (own.counts and own.until is None))
        return slot in self._known and (self.for_one_battle or slot != unit or life is not None)

    @cached_property
    def _lives_here(self) -> Collection[tuple[int, str]]:
        return self.barracks.lives().keys()

    @cached_property
    def _known(self) -> dict[str, UnitLine]:
        """The units of the force last entered, and the veterans that it left out."""
        veterans = self.barracks.of(self.member.number)
        known = {
            each.unit: UnitLine(id=each.unit, name=each.name, kind=each.kind, points=0)
            for each in veterans
            if each.outings
        }
        with suppress(Refusal):  # The campaign has since taken cards that cannot read it.
            known |= {unit.id: unit for unit in self.rules.check(self.member.force).units} if self.member.force else {}
        return known

    def _has_past(self, unit: str) -> bool:
        key = self.member.number, unit
        fixtures = self.season.schedule.fixtures.values()
        played = any(each.place and each.teams[1] and self.member.number in each.members for each in fixtures)
        return (
            self.for_one_battle
            or played
            or key in self._lives_here
            or self.barracks.openings.get(key, Crew()) != Crew()
        )
