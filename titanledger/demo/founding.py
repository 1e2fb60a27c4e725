"""A sample as its file gives it, and the founding of its campaign, with the players and their forces."""

from itertools import count

import msgspec
from django.contrib.auth.models import User

from campaign import actions
from campaign.forces.services import enter_force
from campaign.founding.services import create_campaign
from campaign.members.services import join
from campaign.models import Member
from legions.forces.selectors import owners_document
from legions.forces.services import create_force
from legions.showcase.colours import Colours
from legions.showcase.services import set_colours
from legions.titans.services import create_legion
from rules_core.campaign.armoury.events import EconomySet
from rules_core.campaign.armoury.prices import Economy
from rules_core.campaign.crews.events import CrewRulesSet
from rules_core.campaign.events import OrganiserEvent
from rules_core.campaign.members.events import SideTaken
from rules_core.campaign.settings import Configured, Settings
from rules_core.documents import Json
from rules_core.registry import ruleset_named
from titanledger.demo.autoplay import Script
from titanledger.demo.story import Story


class Legion(msgspec.Struct, frozen=True):
    name: str
    colours: Colours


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
    legions: dict[str, Legion] = {}  # By player, for those who keep their Titans in one.
    story: Story | None = None  # Without one, it is a league with sides.

    @property
    def battles(self) -> int:
        """How many are fought."""
        free = dict.fromkeys(range(1, self.rounds + 1), len(self.forces))
        if self.story:
            for number in self.story.away.values():
                free[number] -= 1
            for battle in self.story.team_battles:
                free[battle.round] -= sum(map(len, battle.teams)) - 2
        return sum(players // 2 for players in free.values())


def found(sample: Sample) -> dict[str, Member]:
    """Gives the places by the names that the file has for them. The first is the organiser's."""
    players = {name: _new_player(name) for name in sample.forces}
    campaign = create_campaign(
        organiser=next(iter(players.values())),
        name=sample.name,
        ruleset=sample.ruleset,
        public=True,
        sample=True,
        first_events=_rules(sample),
    )
    members = {name: join(campaign=campaign, user=user, invite=campaign.invite) for name, user in players.items()}
    for name, member in members.items():
        force = {"ruleset": sample.ruleset, **sample.forces[name]}
        if name in sample.legions:
            force = _kept_in(sample.legions[name], member.account, force)
        enter_force(member=member, actor=member.account, force=force)
    sides = [
        SideTaken(each.number, sample.sides[seat * len(sample.sides) // len(members)])
        for seat, each in enumerate(members.values())
    ]
    actions.act(actor=next(iter(members.values())), events=sides)
    return members


def _rules(sample: Sample) -> tuple[OrganiserEvent, ...]:
    settings = Settings(rounds=sample.rounds + 1, limits=(sample.limit,), sides=sample.sides)
    economy = Economy(damage=True, armoury=True, territories=True, catch_up=True)
    if story := sample.story:
        settings = msgspec.structs.replace(settings, rounds=story.rounds, war=True)
        economy = msgspec.structs.replace(economy, map=tuple(story.territories))
    crews = ruleset_named(sample.ruleset).battles.suggested_crews
    return Configured(settings), EconomySet(economy), CrewRulesSet(crews)


def _kept_in(wanted: Legion, owner: User, force: Json) -> Json:
    legion = create_legion(owner=owner, name=wanted.name, ruleset=force["ruleset"])
    set_colours(legion=legion, colours=wanted.colours)
    return owners_document(create_force(owner=owner, document=force, legion=legion))


def _new_player(name: str) -> User:
    """An account that nobody can sign in to, under a name that no real player has taken."""
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return User.objects.create_user(next(free for free in names if not User.objects.filter(username__iexact=free)))
