"""`titanledger odds`"""

from json import dumps
from typing import Any

from rules_core.documents import to_json
from rules_core.odds.files import odds_in_file
from rules_core.odds.shapes import Odds
from rules_core.odds.words import headlines, percent
from sitekit.printable import printable
from titanledger.management.battle_file_command import BattleFileCommand


class Command(BattleFileCommand):
    help = "Work out the exact odds of a battle file's last entry, an attack with no answers."
    examples = {
        "titanledger odds volley.jsonl": "the chance of a collapse, of a kill and of each amount of damage",
        "head -4 volley.jsonl | titanledger odds - --json": "the attack on line 4, for a program to read",
    }

    def handle(self, *, file: str, json: bool, **options: Any) -> None:
        odds = self.read(file, odds_in_file)
        self.show(dumps(to_json(odds), indent=2) if json else _as_text(odds))


def _as_text(odds: Odds) -> str:
    lines = [printable(odds.attack), "", *(f"  {label:<20}{figure:>5}" for label, figure in headlines(odds))]
    if odds.damaged:
        lines += ["", "Structure points lost"]
        lines += [f"  {lost:<20}{percent(chance):>5}" for lost, chance in enumerate(odds.damage) if chance]
    return "\n".join((*lines, "", *odds.left_out))
