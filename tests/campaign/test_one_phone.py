"""A campaign battle that both players log on one player's phone."""

from battles.models import Battle
from battles.selectors import current_log
from tests.campaign.club import Club
from tests.campaign.results.games import Game
from tests.journeys.visitor import Visitor


def test_secret_orders_given_to_the_other_side_can_be_revealed_from_the_same_phone(db):
    club = Club("Ada", "Bo", "Cy", ruleset="titan-legions")
    for name in ("Bo", "Cy"):
        force = {"ruleset": "titan-legions", "name": name, "cards": [{"id": name.lower(), "card": "Reaver"}]}
        assert club.clients[name].put(club.api + "force/", {"force": force}).status_code == 200
    game = Game(club)
    assert club.clients["Bo"].post(game.api + "battle/", {}).status_code == 201
    club.log(game.battle, {"type": "phase", "round": 1, "phase": "orders"}, by="Bo")
    phone = Visitor()
    phone.client.force_login(club.users["Bo"])

    phone.open(Battle.objects.get().get_absolute_url())
    for terminal, order in enumerate(("Advance", "Charge")):
        phone.page = list(phone.page.all("article"))[terminal]
        phone.press(order)
    phone.press("Cy won")
    phone.press("Reveal the orders of Bo").press("Reveal the orders of Cy")

    revealed = current_log(Battle.objects.get()).state.revealed
    assert [(secret.targets, secret.name) for secret in revealed] == [(("bo",), "advance"), (("cy",), "charge")]
