"""Paper marks a club's or an invented figure, and names the club's catalogue."""

import pytest
from django.template.loader import render_to_string
from django.urls import reverse

from catalogues.services import create_catalogue
from legions.forces import services
from legions.printouts.printout import printout
from rules_core.force_rules.card_list import CardList, ListedCard
from rules_core.registry import ruleset_named
from tests.catalogues.support import save
from tests.legions.support import a_player

HOUND = {
    "id": "a",
    "class": "Warhound",
    "weapons": {"left": "Plasma Blastgun", "right": "Chasmata Turbo Laser Destructor"},
}
BANNER = {"id": "a", "class": "Questoris", "knights": [{"weapons": ["Thermal", "Melee"]}] * 3}
WARLORD = {"id": "a", "card": "Warlord"}


def paper(ruleset, **force):
    printed = printout(ruleset_named(ruleset), {"ruleset": ruleset, **force})
    return render_to_string("legions/printouts/printouts.html", {"printouts": [printed]})


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("ruleset", "force", "card", "change", "marked", "plain"),
    [
        ("titanicus-2018", {"reinforcements": [HOUND]}, ("chassis", "Warhound"), {"ballistic_skill": 2}, "2+", "5+"),
        (
            "titanicus-2018",
            {"reinforcements": [HOUND]},
            ("weapons", "Plasma Blast Gun"),
            {"racks": ["warhound-arm"], "dice": 7},
            "7",
            "8",
        ),
        ("titanicus-2018", {"banners": [BANNER]}, ("knight_weapons", "Thermal Cannon"), {"dice": 9}, "9", "8"),
        ("titan-legions", {"cards": [WARLORD]}, ("datacards", "Warlord"), {"caf": 20}, "+20", "15cm"),
        ("titanicus-ii", {"cards": [WARLORD]}, ("titans", "Warlord"), {"speed": 33}, "33cm", "8"),
    ],
)
def test_a_clubs_figure_is_marked_and_its_catalogue_named(client, ruleset, force, card, change, marked, plain):
    ada = a_player()
    catalogue = create_catalogue(owner=ada, name="Ash Club", ruleset=ruleset)
    save(catalogue, *card, **change)
    own = services.create_force(owner=ada, document={"ruleset": ruleset, "name": "Mine", **force}, catalogue=catalogue)
    client.force_login(ada)

    sheet = client.get(reverse("legions:print", args=[own.pk])).text.partition('class="printout"')[2]

    assert "Club’s cards: Ash Club, version 2" in sheet
    assert f"<dd>{marked}†</dd>" in sheet
    assert f"<dd>{plain}</dd>" in sheet


def test_a_shipped_figure_that_no_source_gave_is_marked():
    sheet = paper("titanicus-2018", reinforcements=[HOUND])

    assert "Destructor (right)†" in sheet
    assert "Blast Gun (left)<" in sheet
    assert "Destructor: Arc, Repair" in sheet
    assert "Club’s cards" not in sheet
    assert "Volcano Cannon: every figure." in paper("titanicus-ii", cards=[WARLORD])


def test_a_forces_own_values_are_marked():
    assert "points†" not in paper("titan-legions", cards=[WARLORD])
    assert "777 points†" in paper("titan-legions", cards=[WARLORD | {"values": {"points": 777}}])


def test_a_game_of_listed_cards_marks_what_differs_from_its_shipped_ones():
    shipped = CardList("toy", ListedCard, [ListedCard(name="Walker", points=10, worth=1)])
    clubs = shipped.with_cards({"cards": [{"name": "Walker", "points": 12, "worth": 1}]})
    force = {"cards": [{"id": "a", "card": "Walker"}]}

    assert shipped.house_values(force) == {"a": ()}
    assert [card.figures for card in clubs.house_values(force)["a"]] == [("Points",)]
