"""Everything on the set-up page, for one reader."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.contrib.auth.models import AnonymousUser, User

from battles.access import sights_of
from battles.campaign_port import Role, campaign_port
from battles.forms.offers import Offer
from battles.live.editions import edition_of, followed
from battles.log_cache import History, history_of
from battles.models import Battle
from battles.selectors import logger_names, seats_of, seen_by, side_names
from battles.set_up.hands import HandForm, hand_form
from battles.set_up.missions import mission_choices
from battles.set_up.posts import sides_to_choose_for
from battles.table.side_names import SideNames
from rules_core.battle.hands import OBJECTIVES, STRATAGEMS, HandKind
from rules_core.battle.state import ROLLED, State
from rules_core.documents import Json
from rules_core.engine import hand_choice, mission_choice, readiness
from rules_core.engine.actions import whole_action
from rules_core.engine.corrections import strike_out
from rules_core.engine.log import Log
from rules_core.forms import EntryForm

_NOT_DEPLOYMENT = ("start", "set-mission", "hand", "stratagems", "ready", "correct", "answer")


class SideRow(NamedTuple):
    id: str
    name: str
    own: bool
    ready: bool
    takes_red: Json  # The entry that gives it red's part,
    turns_ready: Json  # and the one that its Ready button sends.


class HandStep(NamedTuple):
    form: HandForm | None  # For the side on show.
    chosen: list[tuple[str, bool]]  # All that is public: the sides that have this to choose, and whether they have.
    changed_by: str  # If somebody else last saved the hand on show.


class Done(NamedTuple):
    summary: str
    warnings: tuple[str, ...]
    undo: Json


def set_up_context(battle: Battle, role: Role, user: User | AnonymousUser, wanted_side: str | None) -> dict[str, Any]:
    history = history_of(battle)
    edition = edition_of(followed(battle, history))
    log = seen_by(history, battle, user)
    rules, state, names = log.ruleset.battles, log.state, side_names(seats_of(battle))
    chooser = user if isinstance(user, User) and role != "viewer" and not state.ended else None
    own, begun = sights_of(battle, user), readiness.has_begun(state) or state.ended
    choosable = sides_to_choose_for(battle, state, chooser) if chooser else []
    side = wanted_side if wanted_side in choosable else next((each for each in choosable if each in own), None)
    sides = list(_sides(log, names, set(own)))
    objectives, stratagems = (_hand_step(history, log, names, side, kind, user) for kind in (OBJECTIVES, STRATAGEMS))
    choices = mission_choices(battle, log.ruleset, chooser) if chooser and not state.setup.mission_fixed else []
    during = rules.phases.during(state)
    deploying = rules.deployment_forms(state) if chooser and not begun else ()
    mode = next((form for form in rules.forms(state) if form.entry["type"] == "stratagems"), None)
    return {
        "battle": battle,
        "campaign": campaign_port().links(battle) if battle.campaign_id else None,
        "edition": edition,
        "last": len(log.records),
        "state": state,
        "names": names,
        "sides": sides,
        "may_choose": chooser is not None,
        "begun": begun,
        "mission": state.mission,
        "round_word": log.ruleset.battles.phases.round_word,
        "rolled": ROLLED in state.marks,
        "misfits": list(mission_choice.misfits(state)),
        "head_starts": [] if begun else _head_starts(log, names),
        "red": mission_choice.plays_red(state) if _has_parts(state) else None,
        "choices": [choice for choice in choices if not choice.mission.unfilled],
        "blanks": [choice for choice in choices if choice.mission.unfilled],
        "may_go_without": state.mission and not state.setup.mission and "mission" not in state.setup.options,
        "side": side,
        "side_name": names.get(side or ""),
        "borrowed": side is not None and side not in own,
        "tabs": [row for each in choosable for row in sides if row.id == each],
        "objectives": objectives,
        "stratagems": stratagems,
        "lacks_objective": side in own and objectives.form and not objectives.form.held,
        "mode": mode and EntryForm(mode.label, mode.entry | during),
        "automatic": mode and mode.entry["mode"] != "automatic",
        "notes": () if begun else rules.lead(state).notes,
        "offers": [SideNames(state, names).offer(Offer(form, form.label)) for form in deploying],
        "deployed": [] if begun else list(_deployed(log)),
        "own_row": next((row for row in sides if row.own), None) if len(own) == 1 else None,
        "awaited": [row.name for row in sides if not row.own and not row.ready],
        "begin": rules.phases.onward(state),
        "track": {"type": "begin", **during},
    }


def _sides(log: Log[Any], names: dict[str, str], own: set[str]) -> Iterator[SideRow]:
    during = log.ruleset.battles.phases.during(log.state)
    for side in log.state.setup.sides:
        ready = readiness.is_ready(log.state, side.id)
        takes_red = {"type": "set-mission", "red": side.id, **during}
        turns_ready = {"type": "ready", "side": side.id, "ready": not ready, **during}
        yield SideRow(side.id, names[side.id], side.id in own, ready, takes_red, turns_ready)


def _hand_step(
    history: History, log: Log[Any], names: dict[str, str], side: str | None, kind: HandKind, user: User | AnonymousUser
) -> HandStep:
    rules, state = log.ruleset.battles, log.state

    def has_a_choice(each: str) -> bool:
        return bool(
            hand_choice.objectives_on_offer(state, each) if kind == OBJECTIVES else rules.stratagems(state, each)
        )

    chosen = [(name, hand_choice.has_chosen(state, each, kind)) for each, name in names.items() if has_a_choice(each)]
    form = hand_form(log, side, kind) if side else None
    saver = history.stamps[int(form.version) - 1].actor_id if form and form.version else user.pk
    return HandStep(form, chosen, "" if saver == user.pk else logger_names(history).get(saver, "A former player"))


def _has_parts(state: State[Any]) -> bool:
    """Whether it matters who plays red."""
    mission = state.mission
    return bool(mission and (mission.deployment or mission.typed or any(each.side for each in mission.objectives)))


def _head_starts(log: Log[Any], names: dict[str, str]) -> list[str]:
    lines = (line for line in log.ruleset.battles.score(log.state) if line.points)
    return [f"{names[line.side]} starts with {line.points} VP. {line.why}." for line in lines]


def _deployed(log: Log[Any]) -> Iterator[Done]:
    for number, entry in enumerate(log.standing, start=1):
        if entry and entry["type"] not in _NOT_DEPLOYMENT:
            outcome = whole_action(log, number).outcome
            yield Done(outcome.summary, outcome.warnings, strike_out(number))
