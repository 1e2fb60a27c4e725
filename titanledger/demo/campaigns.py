"""Runs each file of `samples/` as a campaign, through the services that players use."""

from collections.abc import Callable
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import count
from random import Random

import msgspec
from django.db import transaction

from battles.entries.services import record_entries
from battles.selectors import current_log
from campaign import actions, journal
from campaign.fixtures import services
from campaign.missions.offers import mission_named
from campaign.missions.services import choose_mission
from campaign.models import Member
from campaign.rounds import services as rounds
from campaign.selectors import sample_campaigns
from eventlog.dispatch import catch_up
from rules_core.campaign.fixtures.events import Marched
from rules_core.registry import rulesets
from titanledger.demo import paperwork
from titanledger.demo.autoplay import Script, play_out
from titanledger.demo.founding import Sample, found
from titanledger.demo.posts import write_posts
from titanledger.demo.story import pair_team_battles, set_the_scene


def add_sample_campaigns(*, on_progress: Callable[[int, int], None] = lambda done, total: None) -> None:
    """Adds those that the site does not have yet. `on_progress` is told the battles fought, and the number in all."""
    due = samples_due()
    total, fought = sum(sample.battles for sample in due), count(1)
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
    members, story, dice = found(sample), sample.story, Random(sample.seed)
    host = next(iter(members.values()))
    if story:
        set_the_scene(story, host, members, fought=sample.rounds)

    def do(chore: paperwork.Chore) -> None:
        actions.act_on(actor=host, compose=lambda season: chore(season, dice))

    for number, name in enumerate(sample.missions[: sample.rounds + 1], start=1):  # The last is left to be fought.
        choose_mission(organiser=host, number=number, mission=mission_named(host, name))
        if story:
            pair_team_battles(story, host, members, number=number)
        rounds.pair_round(campaign=host.campaign, actor=host.account, number=number)
        do(paperwork.stakes)
        if number <= sample.rounds:
            do(paperwork.days)
            _fight_round(host, sample.script, dice, after_battle)
            do(paperwork.survivors)
            do(paperwork.honours)
            do(paperwork.repairs)
        if story:
            write_posts(story.posts, members, number=number)
    catch_up()


def _fight_round(host: Member, script: Script, dice: Random, after_battle: Callable[[], None]) -> None:
    season, rules = journal.read_season(host.campaign), host.campaign.game.forces
    for fixture in paperwork.battles_due(season):
        for member in fixture.members:  # A wreck stays behind unless it is ticked, and the force might then be illegal.
            if season.armoury.stores[member].wrecks() and (force := season.members[member].force):
                everyone = tuple(unit.id for unit in rules.check(force).units)
                actions.act(actor=host, events=[Marched(member, fixture.id, everyone)])
        battle = services.begin(actor=host, fixture_id=fixture.id, options=script.options, marching={})
        entries = play_out(current_log(battle), script, dice)
        record_entries(battle=battle, actor=host.account, entries=entries, key="sample")
        after_battle()
