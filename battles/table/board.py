"""Everything on the battle page."""

import secrets
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import AnonymousUser, User
from django.http import QueryDict

from battles.campaign_port import Role, campaign_port
from battles.entries.clashes import Clash
from battles.forms.offers import battle_offers
from battles.log_cache import history_of
from battles.models import Battle
from battles.selectors import footing_of, seats_of, seen_by
from battles.table.crews import crew_cards
from battles.table.dock import open_form, open_question
from battles.table.kills import unclaimed_kill
from battles.table.log_lines import last_roll, log_lines
from battles.table.secrecy import secrets_shown
from battles.table.terminals import shown_terminals
from battles.table.undo import undo_button
from rules_core.engine.result import result_of
from rules_core.refusal import Refusal
from sitekit.posts import number_in, resent

RECENT_LINES = 25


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
    history = history_of(battle)
    seen = seen_by(history, battle, user)
    last = len(seen.records)
    log = seen.upto(number_in(query, "upto") or last)
    state, result, seats, units = (
        log.state,
        result_of(log.ruleset.battles, log.state),
        seats_of(battle),
        shown_terminals(log),
    )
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
        refused and not isinstance(refused.refusal, Clash) and any(refused.at in shown.row_ids for shown in units)
    )
    return {
        "battle": battle,
        "campaign": campaign_port().links(battle) if battle.campaign_id else None,
        "footing": footing_of(battle, seen, user),
        "state": state,
        "round_word": log.ruleset.battles.phases.round_word,
        "phase": (state.phase or "").replace("-", " "),
        "result": result,
        "winner": state.side(result.winner).name if result.winner else "",
        "sides": [(seat, result.score[seat.side]) for seat in seats],
        "shown_terminals": units,
        "current": current,
        **(crew_cards(battle, history, result, seats, user) if state.ended else {}),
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
        "ending_reveals": bool(history.sealed),
        "undo": undo_button(log),
        "last_roll": () if state.ended else last_roll(log),
        "kill": unclaimed_kill(log) if may_log and not state.pending else None,
        "form": open_form(log, (typed or query).get("offer"), typed, own),
        "asked": open_question(log, typed),
        "refused": refused,
        "refused_at": refused.at if refused and beside_a_row else "dock",
        "key": secrets.token_hex(16),
    }
