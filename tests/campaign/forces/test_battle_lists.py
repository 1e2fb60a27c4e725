import json

from campaign import journal
from campaign.models import Campaign
from legions.models import Force
from rules_core.campaign.season import season_of
from tests.campaign.club import warhounds
from tests.campaign.fixtures.test_lineups import REAVER, gap
from tests.campaign.league import ticked


def with_reaver():
    force = warhounds("Bo")
    return force | {"name": "Heavy", "reinforcements": [force["reinforcements"][0], REAVER]}


def choose(league, name, game, force, **more):
    return league.clients[name].put(f"{league.api}fixtures/{game}/force/", {"force": force, **more})


def test_a_list_is_for_its_battle_alone_and_its_titans_keep_their_experience(league):
    league.report("Bo", league.pair(), scores=[5, 0], losses={"cy-1": "bo-1"})
    earned, game = league.crews()["bo-1"]["experience"], league.pair()
    level = gap(league)
    assert choose(league, "Bo", game, with_reaver()).status_code == 200
    assert gap(league) != level
    assert "Bo R" in league.browser("Cy").get(f"{league.page}fixtures/{game}/print/").text
    league.report("Bo", game, scores=[5, 0], losses={"cy-2": "bo-1"})
    assert league.fielded() == ["bo-1", "bo-r", "cy-1", "cy-2"]
    assert league.crews()["bo-1"]["experience"] == 2 * earned > 0
    assert choose(league, "Bo", game, warhounds("Bo")).json()["code"] == "already_begun"
    league.report("Bo", league.pair(), scores=[5, 0])
    assert league.fielded() == ["bo-1", "bo-2", "cy-1", "cy-2"]


def test_a_lists_hand_reaches_the_battle_and_neither_the_log_nor_the_organiser(league):
    game = league.pair()
    choose(league, "Bo", game, with_reaver() | {"stratagems": ["Outflank"], "notes": "Go left"})
    seen = league.organiser.get(league.api + "fixtures/").text + repr(journal.history_of(Campaign.objects.get()))
    assert "Outflank" not in seen
    assert "Go left" not in seen
    battle = league.clients["Cy"].post(f"{league.api}fixtures/{game}/battle/", {}).json()["id"]
    views = {name: league.clients[name].get(f"/api/v1/battles/{battle}/").text for name in ("Ada", "Bo", "Cy")}
    assert [name for name, text in views.items() if "Outflank" in text] == ["Bo"]


def test_only_an_organiser_gives_another_players_list_and_gains_no_titans(league):
    game = league.pair()
    assert choose(league, "Cy", game, with_reaver(), member=2).status_code == 403
    assert league.clients["Cy"].put(league.api + "force/", {"force": with_reaver(), "member": 2}).status_code == 403
    assert choose(league, "Ada", game, with_reaver(), member=2).json()["forces"]["2"]["name"] == "Heavy"
    pasted = {"text": json.dumps(warhounds("Cy") | {"name": "Pasted"})}
    assert league.browser("Ada").post(f"{league.page}force/?member=3", pasted).status_code == 302
    assert Campaign.objects.get().members.get(number=3).force["name"] == "Pasted"
    assert not league.users["Ada"].legions.exists()
    assert league.clients["Bo"].delete(f"{league.api}fixtures/{game}/force/").json()["forces"] == {}


def test_the_armoury_pays_once_for_a_titan_that_a_list_brings(league):
    league.decree("economy-set", economy={"armoury": True, "opening": 0, "per_battle": 0, "per_win": 0})
    league.report("Bo", league.pair(), scores=[5, 0])
    game = league.pair()
    choose(league, "Bo", game, with_reaver())
    assert "in debt" in league.browser("Ada").get(f"{league.page}fixtures/{game}/").text
    league.decree("granted", member=2, amount=1000)
    assert "in debt" not in league.browser("Ada").get(f"{league.page}fixtures/{game}/").text
    price = league.browser("Bo").get(f"{league.page}fixtures/{game}/").context["choices"][0].price
    assert league.armoury(2)["balance"] == 1000
    league.report("Bo", game, scores=[5, 0])
    choose(league, "Bo", again := league.pair(), with_reaver())
    league.report("Bo", again, scores=[5, 0])
    force = warhounds("Bo")
    league.enter("Bo", force | {"reinforcements": [*force["reinforcements"], REAVER]})
    season = journal.season_now(Campaign.objects.get())
    assert (season.armoury.balance(2), season.armoury.owed(2)) == (1000 - price, [])
    assert price > 0
    assert season.armoury.stores == season_of(season.events, season.results).armoury.stores


def test_editing_for_a_battle_leaves_the_campaigns_force_and_a_changed_force_is_called_stale(league):
    bo, page = league.browser("Bo"), f"{league.page}fixtures/{league.pair()}/"
    league.clients["Bo"].post("/api/v1/forces/", {"force": warhounds("Bo")})
    own = Force.objects.get()
    bo.post(league.page + "force/", {"force": own.pk}, follow=True)
    assert "Bring it up to date" not in bo.get(page).text

    def shrink(force):
        smaller = force.document | {"reinforcements": force.document["reinforcements"][:1]}
        assert league.clients["Bo"].put(f"/api/v1/forces/{force.pk}/", {"force": smaller}).status_code == 200

    assert "edited" in bo.post(page + "force/", {"edit": "on"}).url
    shrink(copy := Force.objects.exclude(pk=own.pk).get())
    assert "data-at-once" in bo.get(page + "?edited").text
    bo.post(page + "force/", {"force": copy.pk})
    assert len(ticked(bo.get(page))) == 3
    later = f"{league.page}fixtures/{league.pair()}/"
    assert (len(ticked(bo.get(later))), "Bring it up to date" in bo.get(later).text) == (4, False)
    shrink(own)
    assert "Bring it up to date" in bo.get(later).text
    assert "Bring it up to date" not in league.browser("Ada").get(later).text


def test_copies_edited_for_past_battles_are_archived_and_a_saved_force_is_never_edited_in_place(league):
    bo = league.browser("Bo")
    league.clients["Bo"].post("/api/v1/forces/", {"force": warhounds("Bo")})
    own = Force.objects.get()
    bo.post(league.page + "force/", {"force": own.pk})
    for _ in range(3):
        game = league.pair()
        page = f"{league.page}fixtures/{game}/force/"
        bo.post(page, {"force": own.pk})
        builder = bo.post(page, {"edit": "on"}).url
        assert str(own.pk) not in builder
        assert bo.post(page, {"edit": "on"}).url == builder
        league.report("Bo", game, scores=[5, 0])
    assert [Force.objects.filter(archived=archived).count() for archived in (False, True)] == [2, 2]


def test_a_force_built_or_edited_for_a_battle_has_that_battles_limit(league):
    game = league.decree("paired", round=1, teams=[[2], [1, 3]], extra=True, limit=3000, limit_for="side")
    cy, page = league.browser("Cy"), f"{league.page}fixtures/{game}/force/"
    assert "limit=1500&" in cy.get(page).text
    league.clients["Cy"].post("/api/v1/forces/", {"force": warhounds("Cy")})
    cy.post(league.page + "force/", {"force": Force.objects.get().pk})
    cy.post(page, {"edit": "on"})
    assert Force.objects.get(name__endswith="round 1").document["limit"] == 1500
