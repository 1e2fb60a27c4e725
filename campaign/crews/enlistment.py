"""Ties the units of a force to their owner's Titans, and fixes the record with which each opens a campaign."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.contrib.auth.models import User
from django.db.models import QuerySet

from campaign import journal
from campaign.models import Campaign, Enrolment, Member
from eventlog import store
from eventlog.dispatch import project_stream, touch, waiting_streams
from legions.careers.reading import Life
from legions.models import ChapterRecord, Titan
from legions.selectors import lives_in
from rules_core.crews.records import Crew
from rules_core.documents import Json
from rules_core.forces import Identity, UnitLine
from rules_core.league.crews.events import Enlisted
from rules_core.league.crews.recognition import Answers, Doubt, recognise
from rules_core.league.crews.veterans import Veteran
from rules_core.league.season import Season
from rules_core.refusal import Refusal


@dataclass
class Enlistment:
    """One force on its way into a campaign. Nothing is saved until `record`.

    `same` has, for a unit that the campaign knows under another id, that id.
    """

    member: Member
    season: Season
    force: Json
    same: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.rules, self.barracks = self.member.campaign.game.forces, self.season.barracks
        self.units = self.rules.check(self.force).units
        self.lives = lives_in(self.force, owner_id=self.member.user_id, ruleset=self.member.campaign.ruleset)
        self.enrolments = list(self.member.enrolments.select_related("titan"))
        enrolled = {_first_of_line(each.titan): each.unit for each in self.enrolments}
        ids = {unit.id for unit in self.units}
        for unit, life in self.lives.items():
            known = enrolled.get(_first_of_line(life.titan), unit)
            if known not in ids and known not in self.same.values():
                self.same[unit] = known

    def recognise(self, answers: Answers) -> list[Doubt]:
        """Matches what is left by name and class, and gives what only the player can say."""
        kept = {self.same.get(unit.id, unit.id) for unit in self.units}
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
            sheet = crew.sheet if crew and not crew.bought and (life or slot != unit.id) else None
            if slot != unit.id or name or sheet:
                identities[unit.id] = Identity(id=slot, name=name, crew=sheet)
        return self.rules.relabel(self.force, identities) if identities else self.force

    @cached_property
    def openings(self) -> dict[str, Crew]:
        """By the campaign's id, for each crew whose opening record is not yet fixed."""
        careers = {unit: Identity(crew=life.career.crew.sheet) for unit, life in self.lives.items()}
        cards = self.rules.muster(self.rules.relabel(self.force, careers))
        crews = ((card.id, self.same.get(card.id, card.id), card.crew) for card in cards if card.crew is not None)
        return {slot: crew for unit, slot, crew in crews if not self._is_fixed(unit, slot)}

    def record(self, actor: User) -> None:
        """Call it under the campaign's lock."""
        member, number = self.member, self.member.number
        for unit in self.units:
            if unit.crewed and (life := self.lives.get(unit.id)):
                self._enrol(self.same.get(unit.id, unit.id), life)
        news = {
            slot: crew for slot, crew in self.openings.items() if self.barracks.openings.get((number, slot)) != crew
        }
        if news:
            journal.record(member.campaign, Enlisted(number, news), actor=actor)
        touch(member.campaign.stream_id)

    def dismiss_the_rest(self) -> None:
        """Frees the Titans that have left the force without doing anything here."""
        kept = {self.same.get(unit.id, unit.id) for unit in self.units}
        busy = {unit for (member, unit) in self.barracks.lives() if member == self.member.number}
        fighting = any(each.status == "unreported" for each in self._fixtures)
        if not fighting:
            self.member.enrolments.exclude(unit__in=kept | busy).delete()

    def _enrol(self, slot: str, life: Life) -> None:
        own, free = self._enrolment(slot, life), life not in self.copies()
        if slot in self.openings:
            self.member.enrolments.filter(unit=slot).delete()
            counts = free and not self.openings[slot].bought
            if counts and not self.barracks.fresh:  # Campaigns that are over must not hand out its honours again.
                release(Enrolment.objects.filter(titan__in=_line_up_to(life.titan), until=None))
            self.member.enrolments.create(unit=slot, titan=life.titan, counts=counts)
        elif own is None:
            # The campaign knew the unit before this Titan did. One with no past of its own takes the campaign's.
            release(self.member.enrolments.filter(unit=slot, until=None))
            veteran, blank = self.barracks.find(self.member.number, slot), free and not life.battles
            nth = veteran.life + veteran.closed if veteran else 0
            self.member.enrolments.create(unit=slot, titan=life.titan, life=nth, counts=blank, restates=True)

    def _enrolment(self, slot: str, life: Life) -> Enrolment | None:
        line = _first_of_line(life.titan)
        return next((each for each in self.enrolments if (each.unit, _first_of_line(each.titan)) == (slot, line)), None)

    def _is_fixed(self, unit: str, slot: str) -> bool:
        """Until it has done anything here, a copy or a released crew can be entered again as itself."""
        key = self.member.number, slot
        if key in self._lives_here:
            return True
        if key not in self.barracks.openings:
            return False
        if (life := self.lives.get(unit)) and (own := self._enrolment(slot, life)):
            return own.restates or (own.counts and own.until is None)
        return slot in self._known and (slot != unit or life is not None)

    @cached_property
    def _lives_here(self) -> Collection[tuple[int, str]]:
        return self.barracks.lives().keys()

    @cached_property
    def _fixtures(self) -> list[Any]:
        return [each for each in self.season.schedule.fixtures.values() if self.member.number in each.members]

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
        played = any(each.place and each.teams[1] for each in self._fixtures)
        return played or key in self._lives_here or self.barracks.openings.get(key, Crew()) != Crew()


def release(enrolments: QuerySet[Enrolment]) -> None:
    """These campaigns add no more to these careers, though a correction to a game already played still counts."""
    for enrolment in enrolments.select_related("member__campaign", "titan"):
        stream_id = enrolment.member.campaign.stream_id
        enrolment.until = store.head(stream_id)
        enrolment.save(update_fields=["until"])
        # So that the next request need not wait for a worker to know it.
        ChapterRecord.objects.filter(stream=stream_id, titan__in=_line_from(enrolment.titan)).update(serving=False)
        touch(stream_id)


def release_crew(*, titan: Titan, **_: Any) -> None:
    release(Enrolment.objects.filter(titan__in=_line_up_to(titan), until=None, counts=True))


def catch_up_campaigns(*, owners: Collection[int], **_: Any) -> None:
    for campaign in Campaign.objects.filter(members__user__in=owners, members__enrolments__isnull=False).distinct():
        journal.score_waiting_battles(campaign)
        if waiting_streams().filter(pk=campaign.stream_id).exists():
            project_stream(campaign.stream_id)


def titans_of(campaign: Campaign, veterans: Iterable[Veteran]) -> dict[tuple[int, str, int], Titan]:
    """By member, unit and life: the legion's Titan behind each of these records, where there is one."""
    veterans = list(veterans)
    wanted = Enrolment.objects.filter(member__campaign=campaign, unit__in={each.unit for each in veterans})
    enrolments = list(wanted.select_related("member", "titan__crew", "titan__legion").defer("member__force"))
    replacements = Titan.objects.filter(legion__in={each.titan.legion_id for each in enrolments}).exclude(replaces=None)
    heirs = {heir.replaces_id: heir for heir in replacements.select_related("crew", "legion")}
    titans = {}
    for enrolment in enrolments:
        life, titan = enrolment.life, enrolment.titan
        while titan:
            titans[enrolment.member.number, enrolment.unit, life] = titan
            life, titan = life + 1, heirs.get(titan.pk) if enrolment.counts else None  # type: ignore[assignment]
    return {key: titans[key] for each in veterans if (key := (each.member, each.unit, each.life)) in titans}


def _line_up_to(titan: Titan) -> list[Titan]:
    """The Titan, and those that it replaced."""
    return [*_line_up_to(titan.replaces), titan] if titan.replaces else [titan]


def _line_from(titan: Titan) -> list[Titan]:
    """The Titan, and those that replaced it."""
    heir = Titan.objects.filter(replaces=titan).first()
    return [titan, *_line_from(heir)] if heir else [titan]


def _first_of_line(titan: Titan) -> int:
    return _line_up_to(titan)[0].pk
