"""The missions that a player may choose for a battle: its campaign's or its game's, and their own clubs'."""

import hashlib
import random
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
from django.contrib.auth.models import User

from battles.campaign_port import campaign_port
from battles.entries.limits import ENTRY_KB
from battles.models import Battle
from catalogues.selectors import catalogues_of
from rules_core.battle.entries import MOST_TO_ROLL_AMONG
from rules_core.documents import Json, to_json
from rules_core.missions.card import Mission
from rules_core.refusal import Refusal
from rules_core.ruleset import Ruleset

_ROOM_TO_ROLL = ENTRY_KB * 900  # Bytes of cards in one entry.


class MissionChoice(NamedTuple):
    mission: Mission
    club: str  # Whose cards it is from. Empty if it is as it ships.

    @property
    def ref(self) -> str:
        """Names the card by all that it says, so that a page left open never chooses a different one."""
        return hashlib.sha256(msgspec.json.encode(self.mission)).hexdigest()[:12]

    @property
    def as_sent(self) -> Json | str:
        return to_json(self.mission) if self.club else self.mission.name


def mission_choices(battle: Battle, game: Ruleset[Any], user: User) -> list[MissionChoice]:
    """The clubs' come first. An opponent's catalogues are theirs to choose from, since only an address shares one."""
    shipped = game.forces.missions()

    def choices_in(cards: Ruleset[Any], club: str) -> list[MissionChoice]:
        offered = cards.forces.missions().offered
        return [MissionChoice(each, "" if each == shipped.find(each.name) else club) for each in offered]

    followed = (choice for each in catalogues_of(user, ruleset=game.id) for choice in choices_in(each.game, each.name))
    written = {choice.ref: choice for choice in followed if choice.club}.values()
    if battle.campaign_id:
        port = campaign_port()
        cards = port.game(battle)
        taken = {each.key for each in cards.forces.missions().offered if not each.unfilled}
        others = (choice for choice in written if choice.mission.key not in taken)
        offered = {choice.ref: choice for choice in (*others, *choices_in(cards, port.links(battle).name))}
        return sorted(offered.values(), key=lambda choice: not choice.club)
    filled_in = {choice.mission.key for choice in written}
    wanted = (each for each in shipped.offered if not (each.unfilled and each.key in filled_in))
    return [*written, *(MissionChoice(each, "") for each in wanted)]


def chosen(choices: Sequence[MissionChoice], ref: str) -> Json:
    for choice in choices:
        if choice.ref == ref:
            return {"type": "set-mission", "mission": choice.as_sent}
    raise Refusal("not_offered", "That mission has been changed or withdrawn since this page was drawn. Choose again.")


def roll_among(choices: Sequence[MissionChoice]) -> Json:
    """If one die's table cannot hold them all, those that it holds are drawn by lot."""
    ready = [choice.as_sent for choice in choices if choice.mission.ready_to_play]
    while len(ready) > MOST_TO_ROLL_AMONG or len(msgspec.json.encode(ready)) > _ROOM_TO_ROLL:
        ready.pop(random.SystemRandom().randrange(len(ready)))
    if len(ready) < 2:
        raise Refusal("too_few", "There are not two missions to roll between. Choose one.")
    return {"type": "set-mission", "among": ready}
