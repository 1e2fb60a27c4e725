"""The chapter that a campaign adds to the career of each Titan enrolled in it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse
from msgspec.structs import replace

from campaign.models import Campaign, Enrolment
from legions.careers.chapters import TitanChapter, replacement_for
from legions.models import NAME_LENGTH, Titan
from rules_core.campaign.crews.barracks import owed_by
from rules_core.campaign.crews.veterans import Outing, Veteran
from rules_core.campaign.fixtures.wording import team_names
from rules_core.campaign.season import Season
from rules_core.campaign.war.outcomes import ending_of
from rules_core.crews.chapters import Chapter, Sortie, loss_in, outcome_for
from rules_core.crews.honours import ids_written_in
from rules_core.crews.records import Crew
from rules_core.crews.steps import LadderChanged, Restated


@dataclass(frozen=True)
class CampaignChapters:
    campaign: Campaign
    season: Season
    names: Mapping[int, str]
    reading_only: bool = False  # For a check, which must not make or rename a lost Titan's replacement.

    def __iter__(self) -> Iterator[TitanChapter]:
        enrolments = Enrolment.objects.filter(member__campaign=self.campaign).select_related("member", "titan")
        for enrolment in enrolments.defer("member__force"):
            yield from self._of_unit(enrolment)

    def _of_unit(self, enrolment: Enrolment) -> Iterator[TitanChapter]:
        """Its Titan's chapter, then one for each replacement."""
        key, barracks = (enrolment.member.number, enrolment.unit), self.season.barracks
        lives = [each for each in self._lives.get(key, ()) if each.life >= enrolment.life]
        fresh = lives[0].fresh if lives else barracks.opening_of(*key) != barracks.openings.get(key, Crew())
        counts, titan = enrolment.counts and not fresh, enrolment.titan
        last = enrolment.until if counts and enrolment.until is not None else len(self.season.events)
        held = counts and enrolment.until is None
        serving = held and not self.season.schedule.finished
        if not lives:
            entered = enrolment.unit in ids_written_in(self.season.members[key[0]].force)
            if entered and enrolment.until is None and not self.season.schedule.finished:
                due = _due(arrival) if held and (arrival := barracks.arrival_owed(*key)) else ""
                chapter = replace(self._unbegun(enrolment), counts=counts, due=due)
                yield self._entry(enrolment, titan, chapter, serving=serving)
            return
        for veteran in lives:
            due = _due(veteran) if held else ""
            chapter = replace(self._chapter(enrolment, veteran, last), counts=counts, due=due)
            if chapter.sorties or len(chapter.steps) > 1 or serving:
                yield self._entry(enrolment, titan, chapter, serving=serving and not chapter.ends_in_loss)
            if not (counts and chapter.ends_in_loss):
                return
            titan = self._heir(titan, veteran, lives)
        if serving:  # The replacement has yet to fight.
            yield self._entry(enrolment, titan, self._heading, serving=True)

    def _chapter(self, enrolment: Enrolment, veteran: Veteran, last: int) -> Chapter:
        steps = tuple(step for number, step in veteran.taken if number <= last)
        restates = enrolment.restates and veteran.life == enrolment.life
        own_start = restates or any(isinstance(step, Restated) for step in steps)
        return replace(
            self._heading,
            opening=None if own_start else veteran.opening,
            steps=(Restated(veteran.opening), *steps) if restates else steps,
            sorties=tuple(
                self._sortie(veteran, each) for each in veteran.outings[veteran.moved_in :] if each.place <= last
            ),
            berth=veteran.berth,
        )

    def _unbegun(self, enrolment: Enrolment) -> Chapter:
        barracks = self.season.barracks
        opening = barracks.openings.get((enrolment.member.number, enrolment.unit)) if not enrolment.life else Crew()
        ladder = LadderChanged(barracks.rules.ladder)
        if enrolment.restates and opening:
            return replace(self._heading, steps=(Restated(opening), ladder))
        return replace(self._heading, opening=opening, steps=(ladder,))

    def _heir(self, titan: Titan, lost: Veteran, lives: list[Veteran]) -> Titan:
        """It takes the name that it was bought or fielded under, unless its owner has given it one."""
        if self.reading_only:
            return Titan.objects.filter(replaces=titan).first() or titan
        heir = replacement_for(titan)
        name = next((each.name for each in lives if each.life == lost.life + 1), lost.name)
        if heir.name == titan.name and name not in (lost.name, heir.name):
            heir.name = name[:NAME_LENGTH]
            heir.save(update_fields=["name"])
        return heir

    def _sortie(self, veteran: Veteran, outing: Outing) -> Sortie:
        fixture = self.season.schedule.fixtures[outing.fixture.id]
        team, scores = fixture.team_of(veteran.member) or 0, fixture.scores or (0, 0)
        return Sortie(
            battle=fixture.battle or "",
            round=fixture.round,
            date=fixture.date,
            opponent=team_names(fixture, self.names)[1 - team],
            scores=(scores[team], scores[1 - team]),
            outcome=outcome_for(team, fixture.winner),
            victims=tuple(outing.victims),
            earned=outing.service.earned,
            loss=loss_in(outing.service),
        )

    def _entry(self, enrolment: Enrolment, titan: Titan, chapter: Chapter, *, serving: bool) -> TitanChapter:
        url, due_at = self._addresses
        return TitanChapter(
            titan=titan, chapter=chapter, began=enrolment.began, url=url, due_at=due_at, serving=serving
        )

    @cached_property
    def _addresses(self) -> tuple[str, str]:
        return self.campaign.get_absolute_url(), reverse("campaign:paperwork", args=[self.campaign.pk])

    @cached_property
    def _lives(self) -> dict[tuple[int, str], list[Veteran]]:
        return self.season.barracks.lives()

    @cached_property
    def _heading(self) -> Chapter:
        remark = ending_of(self.season, self.names)
        return Chapter(kind="campaign", source=str(self.campaign.pk), title=self.campaign.name, remark=remark)


def _due(veteran: Veteran) -> str:
    """What is owed for the Titan, without its name, which its owner may have changed since it was entered."""
    return owed_by(replace(veteran, name="this Titan"))
