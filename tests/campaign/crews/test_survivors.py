"""What becomes of a crew after its Titan is lost or refitted, through the forms that the page offers."""

import pytest

from tests.campaign.club import END, Club, kill, warhounds
from tests.campaign.crews.test_careers import after, record, say
from tests.journeys.visitor import Visitor

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada(club):
    visitor = Visitor()
    visitor.client.force_login(club.users["Ada"])
    return visitor


def enter(club, force):
    entered = club.organiser.put(club.api + "force/", {"force": force})
    assert entered.status_code == 200, entered.content


def test_ejected_survivors_pick_an_honour_and_take_a_spare_titan_in_one_submit(club, ada):
    club.fight("Ada", "Bo", kill("ada-1", "bo-1"), END, experience=25, honours=["Ejector Systems", "Accurate (left)"])
    force = warhounds("Ada")
    force["reinforcements"].append(force["reinforcements"][1] | {"id": "ada-3", "name": "Spare"})
    enter(club, force)
    ada.open(after(club)).press("Save all", {"ada-1:fate": "fell", "ada-1:escape": 6})
    award = {"type": "experience-awarded", "member": 1, "unit": "ada-1", "experience": 1}
    assert club.organiser.post(club.api + "events/", {"events": [award]}).status_code == 201

    ada.open(after(club)).press("Save all", {"ada-1:half": "ada-3", "ada-1:roll1": 7, "ada-1:honour1": "Legend"})
    ada.press("Save all", {"ada-3:weapon:Accurate": "right"})
    crews = club.crews()
    assert (crews["ada-3"]["experience"], crews["ada-3"]["honours"]) == (20, ["Accurate (right)", "Legend"])
    assert "ada-1" not in crews


@pytest.mark.checklist("L137", "C32")
def test_a_crew_leaves_only_a_lost_titan_and_ejects_only_into_its_own_type(club):
    club.fight("Ada", "Bo", END, experience=15, honours=["Ejector Systems"])
    force = warhounds("Ada")
    spare = force["reinforcements"][1] | {"id": "spare"}
    arms = {"left": "Gatling Blaster", "right": "Laser Blaster", "carapace": "Apocalypse Missile Launcher"}
    force["reinforcements"] += [spare, {"id": "reaver", "class": "Reaver", "weapons": arms}]
    enter(club, force)
    assert say(club, "new-half-taken", to="spare").json()["code"] == "still_working"
    club.fight("Ada", "Bo", kill("ada-1", "bo-1", fate="fell", answers={"escape": [2]}), END)
    enter(club, force)
    assert say(club, "new-half-taken", to="reaver").json()["code"] == "bad_transfer"
    assert say(club, "new-half-taken", to="spare").status_code == 201


def test_a_skill_names_a_weapon_again_only_after_a_refit(club, ada):
    club.fight("Ada", "Bo", END, experience=10, honours=["Accurate (left)"])
    assert "Weapon for" not in ada.open(after(club)).page.text
    enter(club, warhounds("Ada"))
    ada.open(after(club)).press("Save all", {"ada-1:weapon:Accurate": "right"})
    assert club.crews()["ada-1"]["honours"] == ["Accurate (right)"]
    assert "Plasma Blast" in record(club)["honours"][0]["summary"]


@pytest.mark.parametrize(("die", "lost"), [(1, True), (6, False)])
def test_the_site_rolls_an_escape_once(club, ada, monkeypatch, die, lost):
    monkeypatch.setattr("secrets.randbelow", lambda _: die - 1)
    club.fight("Ada", "Bo", kill("ada-1", "bo-1"), END, experience=10, honours=["Ejector Systems"])
    assert "how the Titan was lost" in ada.open(after(club)).press("Let the site roll").page.text
    ada.press("Let the site roll", {"ada-1:fate": "fell"})
    assert (record(club)["battles"][0]["escape_die"], record(club)["lost"]) == (die, lost)
    assert "Let the site roll" not in ada.page.text


def test_the_pick_list_says_what_an_honour_does_in_this_game(club, ada):
    club.fight("Ada", "Bo", END, experience=10)
    offered = {each.attrs["value"]: each.text for each in ada.open(after(club)).page.all("option")}
    assert "+1" in offered["Damage Control"]
    assert "repair" in offered["Damage Control"].lower()


def test_one_page_settles_crews_and_the_armoury_and_added_damage_is_a_wound(club, ada):
    economy = {"type": "economy-set", "economy": {"damage": True, "armoury": True}}
    assert club.organiser.post(club.api + "events/", {"events": [economy]}).status_code == 201
    enter(club, warhounds("Ada", experience=10))
    club.fight("Ada", "Bo", kill("ada-2", "bo-1"), END)
    crews = {"ada-1:roll1": 7, "ada-1:honour1": "Legend", "ada-2:fate": "fell"}
    ada.open(after(club)).press("Save all", crews | {"damage:ada-1:head.damage": 2, "replaced:ada-2": "on"})
    ada.press("Save all", {"repaired:ada-1": "on"})

    armoury = club.organiser.get(club.api + "armoury/1/").json()
    assert (armoury["damage"], armoury["wrecks"], armoury["owed"]) == ({}, [], [])
    assert club.crews()["ada-1"]["honours"] == ["Legend"]
    assert record(club)["battles"][0]["wounds"] == ["Head damage 2"]


@pytest.mark.parametrize("forces_fought", [True, False])
def test_nobody_is_left_owing_damage_that_no_unit_can_carry(ada, club, forces_fought):
    def post(address, body):
        answer = club.organiser.post(address, body)
        assert answer.status_code in (200, 201), answer.content
        return answer.json()

    # Given a game whose Titans have no lasting tracks, in a campaign that carries damage
    campaign = post("/api/v1/campaigns/", {"name": "Gap", "ruleset": "titan-legions"})
    api = f"/api/v1/campaigns/{campaign['id']}/"
    club.clients["Bo"].post(api + "join/", {"invite": campaign["invite"]})
    for name in ("Ada", "Bo") if forces_fought else ("Ada",):
        force = {"ruleset": "titan-legions", "cards": [{"id": name, "card": "Imperator"}]}
        assert club.clients[name].put(api + "force/", {"force": force}).status_code == 200
    events = [{"type": "economy-set", "economy": {"damage": True}}, {"type": "paired", "round": 1, "teams": [[1], [2]]}]
    fixture = post(api + "events/", {"events": events})["numbers"][-1]

    # When it is reported, then nothing is asked, or for bare scores one tick settles it
    if forces_fought:
        post(f"{api}fixtures/{fixture}/result/", {"scores": [3, 1]})
    else:
        post(api + "events/", {"events": [{"type": "reported", "member": 1, "fixture": fixture, "scores": [3, 1]}]})
    ada.open(f"/campaigns/{campaign['id']}/crews/paperwork/")
    if not forces_fought:
        ada.press("Save all", {"armoury-undamaged": "on"})
    assert "Nothing is left to do" in ada.page.text


@pytest.mark.parametrize(
    ("before", "answers"),
    [
        ([], {"g:fate": "crew-killed", "g:escape": 2}),
        ([{"type": "krew-hit", "unit": "g", "answers": {"escape": [2]}}], {"g:fate": "blown-up"}),
    ],
)
def test_a_kaptin_has_one_roll_for_his_escape_plan_whatever_fate_is_given_later(before, answers):
    club, visitor = Club("Ada", "Bo", ruleset="titan-legions"), Visitor()
    gargant = {"id": "g", "card": "Mega-Gargant", "crew": {"experience": 20, "honours": ["Escape Plan", "Looterz"]}}
    sides = [
        {"id": "red", "player": "Ada", "force": {"cards": [gargant]}},
        {"id": "blue", "player": "Bo", "force": {"cards": [{"id": "k", "card": "Knight Household"}]}},
    ]
    start = {"type": "start", "ruleset": "titan-legions", "campaign": club.id, "sides": sides}
    battle = f"/api/v1/battles/{club.organiser.post('/api/v1/battles/', start).json()['id']}/"
    club.log(battle, *before, kill("g", "k"), END, by="Ada")
    (fixture,) = (each["id"] for each in club.organiser.get(club.api + "fixtures/").json()["results"])

    visitor.client.force_login(club.users["Ada"])
    visitor.open(f"{club.page}fixtures/{fixture}/after/").press("Save all", answers)

    assert club.crews()["g"]["honours"] == ["Escape Plan"]
