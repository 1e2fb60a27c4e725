"""The manual gives the game's own list of hooks and facts. `python -m tests.manual.test_vocabulary` prints it."""

from rules_core.titanicus.catalogue.loader import shipped_catalogue
from tests.manual.pages import ROOT

UNIT = "the moment, the unit, its class"
SHOT = f"{UNIT}, the weapon, the shot, the target, the location, its damage"


def named(names):
    return ", ".join(f"`{name}`" + (f" ({meaning})" if meaning else "") for name, meaning in names.items())


def known(hooks):
    groups = ", ".join(hooks.knows).replace(SHOT, "every shot fact").replace(UNIT, "every unit fact")
    return groups.capitalize() or "Nothing"


def tables():
    vocabulary = shipped_catalogue().vocabulary
    hooks = [f"| {row.label}{' *' * row.plain} | {named(row.names)} | {known(row)} |" for row in vocabulary.hooks]
    facts = [f"| {group.capitalize()} | {named(names)} |" for group, names in vocabulary.facts.items()]
    return (
        "\n".join(["| Effect | `on` | Knows |", "|---|---|---|", *hooks]),
        "\n".join(["| Facts about | Names |", "|---|---|", *facts]),
    )


def test_the_manual_lists_every_hook_and_fact_and_no_other():
    manual = (ROOT / "docs/cards.md").read_text(encoding="utf-8")

    assert [table for table in tables() if f"\n\n{table}\n\n" not in manual] == []


if __name__ == "__main__":
    print(*tables(), sep="\n\n")
