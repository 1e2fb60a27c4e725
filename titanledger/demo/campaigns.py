"""Runs each file of `samples/` as a campaign, through the services that players use."""

from collections.abc import Callable
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import count
from random import Random

import msgspec
from django.contrib.auth.models import User
from django.db import transaction

from battles.entries.services import record_entries
from battles.selectors import current_log
from campaign import actions, journal
from campaign.fixtures import services
from campaign.forces.services import enter_force
from campaign.founding.services import create_campaign
from campaign.members import services as membership
from campaign.missions.offers import mission_named
from campaign.missions.services import choose_mission
from campaign.models import Member
from campaign.rounds import services as rounds
from campaign.selectors import sample_campaigns
from eventlog.dispatch import catch_up
from rules_core.campaign.armoury.events import EconomySet
from rules_core.campaign.armoury.prices import Economy
from rules_core.campaign.crews.events import CrewRulesSet
from rules_core.campaign.fixtures.events import Marched
from rules_core.campaign.members.events import SideTaken
from rules_core.campaign.settings import Configured, Settings
from rules_core.documents import Json
from rules_core.registry import ruleset_named, rulesets
from titanledger.demo import paperwork
from titanledger.demo.autoplay import Script, play_out


class Sample(msgspec.Struct, frozen=True):
    name: str
    ruleset: str
    rounds: int  # Those fought.
    limit: int
    sides: tuple[str, ...]  # The players are shared among them in order.
    seed: int
    missions: tuple[str, ...]  # One for each round fought, and one for the round that is left.
    script: Script
    forces: dict[str, Json]  # By player.


def add_sample_campaigns(*, on_progress: Callable[[int, int], None] = lambda done, total: None) -> None:
    """Adds those that the site does not have yet. `on_progress` is told the battles fought, and the number in all."""
    due = samples_due()
    total, fought = sum(sample.rounds * (len(sample.forces) // 2) for sample in due), count(1)
    for sample in due:
        play_campaign(sample, after_battle=lambda: on_progress(next(fought), total))


def samples_due() -> list[Sample]:
    played = set(sample_campaigns().values_list("ruleset", flat=True))
    return [sample_of(game.id) for game in rulesets() if game.id not in played and _file_of(game.id).is_file()]


def sample_of(ruleset: str) -> Sample:
    return msgspec.toml.decode(_file_of(ruleset).read_bytes(), type=Sample)


def _file_of(ruleset: str) -> Traversable:
    """A game that was plugged in has none."""
    return files(__package__).joinpath("samples", f"{ruleset}.toml")


@transaction.atomic
def play_campaign(sample: Sample, *, after_battle: Callable[[], None] = lambda: None) -> None:
    players = [_new_player(name) for name in sample.forces]
    organiser = players[0]
    settings = Settings(rounds=sample.rounds + 1, limits=(sample.limit,), sides=sample.sides)
    first_events = (
        Configured(settings),
        EconomySet(Economy(damage=True, armoury=True, territories=True, catch_up=True)),
        CrewRulesSet(ruleset_named(sample.ruleset).battles.suggested_crews),
    )
    campaign = create_campaign(
        organiser=organiser,
        name=sample.name,
        ruleset=sample.ruleset,
        public=True,
        sample=True,
        first_events=first_events,
    )
    members = [membership.join(campaign=campaign, user=player, invite=campaign.invite) for player in players]
    for member, force in zip(members, sample.forces.values(), strict=True):
        enter_force(member=member, actor=organiser, force={"ruleset": sample.ruleset, **force})
    host, dice = members[0], Random(sample.seed)
    sides = [
        SideTaken(each.number, sample.sides[seat * len(sample.sides) // len(members)])
        for seat, each in enumerate(members)
    ]
    actions.act(actor=host, events=sides)

    def do(chore: paperwork.Chore) -> None:
        actions.act_on(actor=host, compose=lambda season: chore(season, dice))

    for number, name in enumerate(sample.missions[: sample.rounds + 1], start=1):  # The last is left to be fought.
        choose_mission(organiser=host, number=number, mission=mission_named(host, name))
        rounds.pair_round(campaign=campaign, actor=organiser, number=number)
        do(paperwork.stakes)
        if number <= sample.rounds:
            _fight_round(host, sample.script, dice, after_battle)
            do(paperwork.survivors)
            do(paperwork.honours)
            do(paperwork.repairs)
    catch_up()


def _fight_round(host: Member, script: Script, dice: Random, after_battle: Callable[[], None]) -> None:
    season, rules = journal.read_season(host.campaign), host.campaign.game.forces
    for fixture in season.schedule.in_round(season.schedule.round):
        for member in fixture.members:  # A wreck stays behind unless it is ticked, and the force might then be illegal.
            if season.armoury.stores[member].wrecks() and (force := season.members[member].force):
                everyone = tuple(unit.id for unit in rules.check(force).units)
                actions.act(actor=host, events=[Marched(member, fixture.id, everyone)])
        battle = services.begin(actor=host, fixture_id=fixture.id, options=script.options, marching={})
        entries = play_out(current_log(battle), script, dice)
        record_entries(battle=battle, actor=host.account, entries=entries, key="sample")
        after_battle()


def _new_player(name: str) -> User:
    """An account that nobody can sign in to, under a name that no real player has taken."""
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return User.objects.create_user(next(free for free in names if not User.objects.filter(username__iexact=free)))
