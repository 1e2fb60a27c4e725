"""A Titan's service record and the roll of honour, as data for pages and the API."""

from collections.abc import Sequence
from typing import Any

from django.http import Http404
from msgspec import Struct

from campaign.crews.portraits import Appearance, appearances, life_key
from campaign.models import Campaign
from legions.showcase.portraits import Portrait
from rules_core.battle.scoring import Earning
from rules_core.battle.state import track_label
from rules_core.campaign.crews.barracks import Barracks, owed_by
from rules_core.campaign.crews.memorials import honours_won
from rules_core.campaign.crews.veterans import HonourRoll, Outing, Veteran
from rules_core.campaign.forces.seal import Seal
from rules_core.campaign.season import Season
from rules_core.crews.chapters import loss_in
from rules_core.crews.ladder import Rung
from rules_core.crews.records import Honour
from rules_core.names import counted, listed


class BattleFought(Struct, frozen=True, kw_only=True):
    """One battle. Each earning names the `entry` of its log that gave it."""

    fixture: int
    round: int
    battle: str | None
    before: int
    earned: int
    after: int
    earnings: tuple[Earning, ...]
    victims: list[str]
    wounds: list[str]
    fate: str
    escape_die: int | None
    honours_lost: list[str]


class RollLine(Struct, frozen=True, kw_only=True):
    number: int
    total: int
    site_dice: tuple[int, ...]
    earlier: list[int]
    honour: str | None
    choices: list[str]


class CrewFlag(Struct, frozen=True):
    flag: int
    text: str


class ServiceRecord(Struct, frozen=True, kw_only=True):
    """`life` counts the lost Titans that had this `unit` before it."""

    member: int
    player: str
    unit: str
    name: str
    kind: str
    experience: int
    level: str
    next_rung: Rung | None
    to_next: int | None
    honours: tuple[Honour, ...]
    rolls_owed: int
    lost: bool
    owed: str
    kills: int
    story: str
    battles: list[BattleFought]
    awards: list[int]
    rolls: list[RollLine]
    flags: list[CrewFlag]
    life: int
    princeps: str
    portrait: Portrait | None


class FallenCrew(Struct, frozen=True):
    """`record` is the Titan's whole history; `honours` are those held in the crew's last battle."""

    record: ServiceRecord
    last_battle: BattleFought
    honours: list[str]


def veteran_or_404(barracks: Barracks, member: int, unit: str, life: str | None = None) -> Veteran:
    """The Titan that has the id now, unless `life`, from an address, numbers an earlier one."""
    for veteran in reversed(lives_of_unit(barracks, member, unit)):
        if life in (None, str(veteran.life)):
            return veteran
    raise Http404


def lives_of_unit(barracks: Barracks, member: int, unit: str) -> list[Veteran]:
    """Oldest first. The last may have yet to fight."""
    lives, now = barracks.lives().get((member, unit), []), barracks.find(member, unit)
    return [*(each for each in lives if each is not now), *filter(None, [now])]


def service_record(
    season: Season, veteran: Veteran, player: str, appearance: Appearance | None = None
) -> ServiceRecord:
    barracks, career = season.barracks, veteran.career
    rung = None if veteran.closed else career.ladder.next_rung(career.crew.experience)
    return ServiceRecord(
        member=veteran.member,
        player=player,
        unit=veteran.unit,
        name=veteran.name,
        kind=veteran.kind,
        experience=career.crew.experience,
        level=career.level,
        next_rung=rung,
        to_next=rung.experience - career.crew.experience if rung else None,
        honours=tuple(barracks.described(veteran, honour) for honour in career.crew.honours),
        rolls_owed=career.rolls_owed,
        lost=veteran.closed,
        owed=owed_by(veteran),
        kills=veteran.kills,
        story=_story(veteran, player),
        battles=[battle_fought(season, outing) for outing in veteran.outings],
        awards=list(veteran.awards.values()),
        rolls=[_roll(barracks, veteran, number, roll) for number, roll in veteran.rolls.items()],
        flags=[CrewFlag(doubt.number, doubt.text) for doubt in veteran.doubts.values()],
        life=veteran.life,
        princeps=appearance.princeps if appearance else "",
        portrait=appearance.portrait if appearance else None,
    )


class FallenCrews(Sequence[FallenCrew]):
    """The roll of honour, latest loss first. It writes up only those asked for, as there may be thousands."""

    def __init__(self, campaign: Campaign, season: Season, names: dict[int, str], seal: Seal) -> None:
        lost = [
            (veteran, outing)
            for veteran, outing in season.barracks.outings()
            if outing.crew_lost and not seal.hides(veteran.member)
        ]
        self._campaign, self._season, self._names = campaign, season, names
        self._lost = sorted(lost, key=lambda loss: -(loss[1].fixture.place or 0))

    def __len__(self) -> int:
        return len(self._lost)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return self._written_up(self._lost[index])
        return self._written_up([self._lost[index]])[0]

    def _written_up(self, losses: list[tuple[Veteran, Outing]]) -> list[FallenCrew]:
        shown = appearances(self._campaign, [veteran for veteran, _ in losses])
        return [
            FallenCrew(
                service_record(self._season, veteran, self._names[veteran.member], shown[life_key(veteran)]),
                battle_fought(self._season, outing),
                [str(honour) for honour in outing.before.honours],
            )
            for veteran, outing in losses
        ]


def battle_fought(season: Season, outing: Outing) -> BattleFought:
    return BattleFought(
        fixture=outing.fixture.id,
        round=outing.fixture.round,
        battle=outing.fixture.battle,
        before=outing.before.experience,
        earned=outing.service.earned,
        after=outing.after.experience,
        earnings=outing.unit.earnings,
        victims=outing.victims,
        wounds=[f"{track_label(track)} {value}" for track, value in _wounds(season, outing).items()],
        fate=loss_in(outing.service),
        escape_die=outing.escape_die,
        honours_lost=[str(honour) for honour in outing.before.honours if honour not in outing.after.honours],
    )


def _wounds(season: Season, outing: Outing) -> dict[str, int]:
    """As logged, with any damage that its player added afterwards."""
    wounds = dict(outing.unit.damage)
    for member, key, unit in outing.fixture.units:
        note = season.armoury.notes.get((outing.fixture.id, member))
        if unit.id == outing.unit.id and note and key in note.units:
            wounds |= note.units[key].damage
    return wounds


def _roll(barracks: Barracks, veteran: Veteran, number: int, roll: HonourRoll) -> RollLine:
    choices = () if roll.honour else barracks.choices(veteran, roll.total)
    return RollLine(
        number=number,
        total=roll.total,
        site_dice=roll.dice,
        earlier=roll.earlier,
        honour=str(roll.honour) if roll.honour else None,
        choices=[honour.name for honour in choices],
    )


def _story(veteran: Veteran, player: str) -> str:
    if not veteran.outings:
        return f"{veteran.name} has yet to march for {player} in this campaign."
    told = [f"{veteran.name} first marched for {player} in round {veteran.outings[0].fixture.round}."]
    for outing in veteran.outings:
        deeds = [f"destroyed {listed(outing.victims, 'and')}"] if outing.victims else []
        if outing.service.destroyed:
            deeds.append("was lost with all hands" if outing.crew_lost and outing.machine_lost else _loss(outing))
        if deeds:
            told.append(f"In round {outing.fixture.round} it {', then '.join(deeds)}.")
    if won := honours_won(step for _, step in veteran.taken):
        told.append(f"It won {listed((honour.name for honour in won), 'and')}.")
    told.append(f"Its tally is {counted(veteran.kills, 'kill')} in {counted(veteran.battles, 'battle')}.")
    return " ".join(told)


def _loss(outing: Outing) -> str:
    if outing.crew_lost:
        return "lost its crew"
    return "was destroyed, though its crew lived" if outing.machine_lost else "was put out of the fight"
