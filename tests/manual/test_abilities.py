"""The manual says what each ability leaves to the players. `python -m tests.manual.test_abilities` prints that."""

from rules_core.titanicus.battle.scoring import leaders
from rules_core.titanicus.catalogue.loader import shipped_catalogue
from tests.manual.pages import ROOT

SCORED = {*leaders.FOR_SURVIVING, *(fact.objective for fact in leaders.FACTS.values())}


def rules():
    """Each one's kind, its title, its card and its boons."""
    catalogue = shipped_catalogue()
    for card in catalogue.households:
        yield "Household abilities", card.ability.name, card, card.ability.boons
    for card in catalogue.qualities:
        yield "qualities", titled(card.name, card.house), card, card.boons + card.lance.boons
    for card in catalogue.personal_traits:
        yield "traits", titled(card.name, card.legio), card, card.boons


def titled(name, owner):
    return f"{name} ({owner})" if owner else name


def takes_effect(card, boons):
    budgets = (getattr(card, name, None) for name in ("stratagem_points", "further_copies", "forgoes_points"))
    return card.play or card.name in SCORED or any(budgets) or not all(boon.reminder for boon in boons)


def left_to_the_players():
    rows, reminders = [], {}
    for kind, title, card, boons in sorted(rules(), key=lambda rule: rule[1]):
        left = [boon.text for boon in boons if boon.reminder and boon.text and "not automatic" not in boon.when]
        left += [card.play.left] if card.play and card.play.left else []
        if not takes_effect(card, boons):
            reminders.setdefault(kind, []).append(title)
        elif left:
            rows.append(f"| {title} | {' '.join(left)} |")
    table = "\n".join(["| Ability | Left to you |", "|---|---|", *rows])
    return "\n\n".join(
        [table, *(f"These {kind} are only reminders: {', '.join(names)}." for kind, names in sorted(reminders.items()))]
    )


def test_the_manual_lists_all_that_is_left_to_the_players_and_no_more():
    assert (ROOT / "docs/abilities.md").read_text(encoding="utf-8").endswith(f"\n\n{left_to_the_players()}\n")


if __name__ == "__main__":
    print(left_to_the_players())
