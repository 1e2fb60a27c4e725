"""Turns what the set-up page posts into entries. Its plain buttons and the game's forms are read as the table's are."""

from collections import Counter
from typing import Any, get_args

from django.contrib.auth.models import User
from django.http import QueryDict

from battles.access import sights_of
from battles.entries.services import rolled
from battles.forms.offers import OVERRIDE_REASON
from battles.models import Battle
from battles.set_up import missions
from battles.set_up.hands import hand_form, read_picks, saved_picks
from battles.table.crossings import entries_for
from rules_core.battle.entries import Hand
from rules_core.battle.hands import HandKind
from rules_core.battle.state import ROLLED, State
from rules_core.documents import Json, to_json
from rules_core.engine import hand_choice
from rules_core.engine.corrections import strike_out
from rules_core.engine.log import Log
from rules_core.refusal import Refusal

NO_MISSION = "none"


def sides_to_choose_for(battle: Battle, state: State[Any], user: User) -> list[str]:
    """Their own first. In a campaign, a player with no phone is handed their opponent's or an organiser's."""
    own = sights_of(battle, user)
    sides = [side.id for side in state.setup.sides if side.id in own or battle.campaign_id]
    return sorted(sides, key=lambda side: side not in own)


def entries_posted(log: Log[Any], data: QueryDict, *, battle: Battle, user: User) -> list[Json]:
    anyway = {"override": OVERRIDE_REASON} if "anyway" in data else {}
    if "of" in data:
        return [entry | anyway for entry in _hand(log, data, sides_to_choose_for(battle, log.state, user))]
    if "roll-mission" in data:
        if ROLLED in log.state.marks:  # By an earlier tap, or on the other phone.
            return []
        return [rolled(log, missions.roll_among(missions.mission_choices(battle, log.ruleset, user)) | anyway)]
    if data.get("mission") == NO_MISSION:
        return _back_to_no_mission(log)
    if "mission" in data:
        choices = missions.mission_choices(battle, log.ruleset, user)
        entry = missions.chosen(choices, data.get("mission", "")) | anyway
        return [entry] if log.decide(entry).outcome.effects else []
    return entries_for(log, data)


def _hand(log: Log[Any], data: QueryDict, sides: list[str]) -> list[Json]:
    """Nothing is logged for a hand that is already as it was sent."""
    side = data.get("side", "")
    kind: HandKind | None = next((each for each in get_args(HandKind) if each == data["of"]), None)
    if side not in sides or kind is None:
        raise Refusal("wrong_side", "That hand is not yours to choose. Reload the page.")
    if (form := hand_form(log, side, kind)) is None:
        raise Refusal("not_offered", "The mission has changed, and has nothing of that kind to choose.")
    picks = read_picks(form, data)
    if hand_choice.has_chosen(log.state, side, kind) and Counter(picks) == Counter(saved_picks(log, side, kind)):
        return []
    if form.version not in ("", data.get("version")):
        raise Refusal("crossed", "Another phone has just changed this hand. Check your ticks, and save it again.")
    return [to_json(Hand(side=side, of=kind, cards=tuple(picks)))]


def _back_to_no_mission(log: Log[Any]) -> list[Json]:
    if ROLLED in log.state.marks:
        raise Refusal("mission_rolled", "The mission has been rolled. Choose another, or undo the roll in the log.")
    choices = (number for number, entry in enumerate(log.standing, 1) if entry and entry["type"] == "set-mission")
    return [strike_out(number) for number in sorted(choices, reverse=True)]
