"""The odds of the attack that ends a battle file."""

from collections import deque

from rules_core.battle.entries import RECORDED
from rules_core.battle_files.files import read_battle
from rules_core.battle_files.lines import count_entries, placed_entries
from rules_core.battle_files.precautions import doubting_records
from rules_core.odds.exact import odds_of
from rules_core.odds.shapes import Odds
from rules_core.refusal import Refusal


def odds_in_file(text: str) -> Odds:
    log = read_battle(text, upto=max(1, count_entries(text) - 1))
    [(place, last)] = deque(placed_entries(text), maxlen=1)
    try:
        if waiting := log.state.pending:
            cure = "Answer it first, since the odds depend on what it does"
            raise Refusal("held_up", f"Entry {waiting.entry} still waits for “{waiting.question.name}”. {cure}.")
        with doubting_records(f'"{RECORDED}"' in text):
            return odds_of(log, last)
    except Refusal as refusal:
        raise refusal.at(place) from None
