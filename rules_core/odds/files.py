"""The odds of the attack that ends a battle file."""

from rules_core.battle.files import placed_entries, read_battle
from rules_core.odds.shapes import Odds
from rules_core.odds.working import odds_of
from rules_core.refusal import Refusal


def odds_in_file(text: str) -> Odds:
    entries = list(placed_entries(text))
    log = read_battle(text, upto=max(1, len(entries) - 1))
    place, last = entries[-1]
    try:
        if waiting := log.state.pending:
            cure = "Answer it first, since the odds depend on what it does"
            raise Refusal("held_up", f"Entry {waiting.entry} still waits for “{waiting.question.name}”. {cure}.")
        return odds_of(log, last)
    except Refusal as refusal:
        raise refusal.at(place) from None
