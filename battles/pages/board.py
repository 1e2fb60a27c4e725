"""Everything on the battle page."""

import secrets
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import AnonymousUser, User
from django.http import QueryDict
from msgspec.structs import replace

from battles.clashes import Clash
from battles.history import history_of
from battles.hosts import current_host
from battles.models import Battle
from battles.pages.aftermath import debriefs
from battles.pages.answers import COUNT
from battles.pages.kills import unclaimed_kill
from battles.pages.lines import log_lines
from battles.pages.offers import battle_offers, offer_named
from battles.pages.posts import number_in, question_ref, resent
from battles.pages.secrecy import secrets_shown
from battles.pages.terminals import consoles
from battles.selectors import Role, log_seen_by, seats_of
from battles.undo import strike_out, undo_target
from rules_core.battle.effects import Waiting
from rules_core.battle.log import Log
from rules_core.battle.result import result_of
from rules_core.forms import Field
from rules_core.refusal import Refusal
from sitekit.fields import refilled

RECENT_LINES = 25
MOST_KEYS = 12  # A number that may be higher is typed.


@dataclass(frozen=True)
class Refused:
    """A post that was turned down, and the id of the row that it came from."""

    refusal: Refusal
    data: QueryDict
    at: str

    @property
    def again(self) -> list[tuple[str, str]]:
        return resent(self.data)


def board(
    battle: Battle, role: Role, *, user: User | AnonymousUser, query: QueryDict, refused: Refused | None = None
) -> dict[str, Any]:
    seen = log_seen_by(battle, user)
    history = history_of(battle)  # Read second, so that it has a stamp for every entry seen.
    last = len(seen.records)
    log = seen.upto(number_in(query, "upto") or last)
    state, result, seats, units = log.state, result_of(log.ruleset.battles, log.state), seats_of(battle), consoles(log)
    past = state.entries < last
    may_log = role != "viewer" and not past
    own = next((seat.side for seat in seats if seat.player_id == user.pk), None)
    # The unit asked for, or else the first of this player's that still stands.
    current = min(
        units, key=lambda c: (c.unit.id != query.get("unit"), c.unit.side != own, bool(c.unit.loss)), default=None
    )
    offers = [offer for offer in battle_offers(log) if offer.form.entry["type"] != "end"]
    typed = refused.data if refused else None
    # A clash holds up the posts behind it, so it goes where it is always in sight.
    beside_a_row = (
        refused and not isinstance(refused.refusal, Clash) and any(refused.at in console.row_ids for console in units)
    )
    return {
        "battle": battle,
        "campaign": current_host().links(battle) if battle.campaign_id else None,
        "state": state,
        "phase": (state.phase or "").replace("-", " "),
        "result": result,
        "winner": state.side(result.winner).name if result.winner else "",
        "sides": [(seat, result.score[seat.side]) for seat in seats],
        "consoles": units,
        "current": current,
        "debriefs": debriefs(state, result) if state.ended else [],
        "lines": log_lines(history, log, most=None if query.get("log") == "all" else RECENT_LINES),
        "flagged": log.flagged,
        "last": last,
        "past": past,
        "may_log": may_log,
        "playing": may_log and not state.ended,
        "offers": offers,
        "due": () if state.ended else log.ruleset.battles.due(state),
        "onward": next((each for each in offers if each.form.entry["type"] == "phase" and not each.form.fields), None),
        "secrets": secrets_shown(history, log),
        "undo": _undo(log),
        "kill": unclaimed_kill(log) if may_log and not state.pending else None,
        "sheet": _sheet(log, (typed or query).get("offer"), typed, own),
        "asked": _asked(log, typed),
        "refused": refused,
        "refused_at": refused.at if refused and beside_a_row else "dock",
        "key": secrets.token_hex(16),
    }


def _undo(log: Log[Any]) -> dict[str, Any] | None:
    number = undo_target(log)
    return {"sends": strike_out(number), "summary": log.outcomes[number - 1].summary} if number else None


def _sheet(log: Log[Any], ref: str | None, typed: QueryDict | None, own_side: str | None) -> dict[str, Any] | None:
    """The form that is open."""
    offer = offer_named(log, ref) if ref else None
    if offer is None or not offer.form.fields:
        return None
    fields = [refilled(field, typed) if typed else _for_side(field, own_side) for field in offer.form.fields]
    rare = [field for field in fields if field.rare]
    return {
        "offer": offer,
        "fields": [field for field in fields if not field.rare],
        "has_odds": log.ruleset.odds is not None and offer.form.entry["type"] == "attack",
        "rare": rare,
        "rare_changed": any(field.value and field not in offer.form.fields for field in rare),
    }


def _for_side(field: Field, side: str | None) -> Field:
    """A player who must name a side most often means their own."""
    return replace(field, value=side) if field.name == "side" and field.required and not field.value else field


def _asked(log: Log[Any], typed: QueryDict | None) -> dict[str, Any] | None:
    pending = log.state.pending
    if pending is None:
        return None
    question, ref = pending.question, question_ref(pending)
    kept = typed if typed and typed.get("question") == ref else QueryDict()
    two_ways = len(question.alike) == 2
    worth_counting = question.count > 1 and len(question.alike) < question.sides
    return {
        "ref": ref,
        "question": question,
        "side": log.state.side(question.side).name if question.side else "",
        "working": next(
            (outcome.lines for outcome in reversed(log.outcomes) if Waiting(pending) in outcome.effects), ()
        ),
        "faces": range(1, question.sides + 1),
        "typed": kept.get("typed", ""),
        "picked": kept.getlist("pick"),
        "counts": [(COUNT + label, label, kept.get(COUNT + label, "")) for label in question.alike if worth_counting],
        "tally": (list(question.alike)[-1], range(question.count + 1)) if worth_counting and two_ways else None,
        "numbers": range(question.sides + 1) if question.kind == "number" and question.sides <= MOST_KEYS else None,
        "counting": "counts" in kept,
    }
