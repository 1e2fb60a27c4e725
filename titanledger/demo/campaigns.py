"""Runs each file of `samples/` as a campaign, through the services that players use."""

from collections.abc import Iterator
from importlib.resources import files
from itertools import count
from random import Random

import msgspec
from django.contrib.auth.models import User
from django.db import transaction

from battles.selectors import current_log
from battles.services import record_entries
from campaign.models import Member
from campaign.selectors import sample_campaigns
from campaign.services import fighting, membership, rounds
from eventlog.dispatch import catch_up
from rules_core.documents import Json
from titanledger.demo.autoplay import Script, play_out


class Sample(msgspec.Struct, frozen=True):
    name: str
    ruleset: str
    rounds: int
    seed: int
    script: Script
    forces: dict[str, Json]  # By player.


def add_sample_campaigns() -> None:
    """Adds those that the site does not have yet."""
    for file in sorted(files(__package__).joinpath("samples").iterdir(), key=str):
        sample = msgspec.toml.decode(file.read_bytes(), type=Sample)
        if not sample_campaigns().filter(ruleset=sample.ruleset).exists():
            _play_campaign(sample)


@transaction.atomic
def _play_campaign(sample: Sample) -> None:
    players = [_new_player(name) for name in sample.forces]
    organiser = players[0]
    campaign = membership.create_campaign(
        organiser=organiser, name=sample.name, ruleset=sample.ruleset, public=True, sample=True
    )
    members = [membership.join(campaign=campaign, user=player, invite=campaign.invite) for player in players]
    for member, force in zip(members, sample.forces.values(), strict=True):
        membership.enter_force(member=member, actor=organiser, force={"ruleset": sample.ruleset, **force})
    dice = Random(sample.seed)
    for number in range(1, sample.rounds + 1):
        rounds.open_round(campaign=campaign, actor=organiser, number=number)
        for home, away in _pairs(members, number):
            battle = fighting.challenge(actor=members[0], challenger=home, opponent=away, options=sample.script.options)
            entries = play_out(current_log(battle), sample.script, dice)
            record_entries(battle=battle, actor=organiser, entries=entries, key="sample")
        catch_up()  # The next round's battles start from the crews that this one leaves.


def _pairs(members: list[Member], round_number: int) -> Iterator[tuple[Member, Member]]:
    half = len(members) // 2
    for seat, home in enumerate(members[:half]):
        yield home, members[half + (seat + round_number) % half]


def _new_player(name: str) -> User:
    """An account that nobody can sign in to, under a name that no real player has taken."""
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return User.objects.create_user(next(free for free in names if not User.objects.filter(username__iexact=free)))
