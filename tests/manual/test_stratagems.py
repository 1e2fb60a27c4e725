"""The manual says what each stratagem leaves to the players. `python -m tests.manual.test_stratagems` prints that."""

from typing import get_args

from rules_core.titanicus.battle.scoring import tertiary
from rules_core.titanicus.catalogue import plays
from rules_core.titanicus.catalogue.loader import shipped_catalogue
from tests.manual.pages import ROOT

MANUAL = ROOT / "docs/stratagems.md"


def left_to_the_players():
    cards = sorted(shipped_catalogue().stratagems, key=lambda card: card.name)
    rows = [f"| {card.name} | {card.play.left} |" for card in cards if card.play and card.play.left]
    scored = (tertiary.GLORIOUS_DEATH, *tertiary.OBJECTIVES)
    logged = [card.name for card in cards if not card.play and card.name not in scored]
    table = "\n".join(["| Stratagem | Left to you |", "|---|---|", *rows])
    return table + (f"\n\nThese are only logged: {', '.join(logged)}." if logged else "")


def test_the_manual_lists_all_that_is_left_to_the_players_and_no_more():
    assert MANUAL.read_text(encoding="utf-8").endswith(f"\n\n{left_to_the_players()}\n")


def test_the_manual_names_every_field_and_step():
    parts = (plays.Play, plays.Target, plays.Part, plays.Step, plays.Asset, plays.AssetWeapon, plays.Service)
    fields = [name for part in parts for name in part.__struct_fields__]
    manual = MANUAL.read_text(encoding="utf-8")
    assert [name for name in (*fields, *get_args(plays.Verb)) if f"`{name}`" not in manual] == []


if __name__ == "__main__":
    print(left_to_the_players())
