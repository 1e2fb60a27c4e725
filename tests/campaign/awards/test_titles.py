from tests.campaign.club import END, kill, points


def test_no_title_is_given_on_no_evidence(event):
    event.play(2, 3, 0, 0)
    event.fight("Ada", "Bo", END)
    event.fight("Ada", "Bo", END)
    assert event.won("titles") == {}


def test_scores_give_titles_that_are_shared_and_follow_a_ruling(event):
    rout = event.play(2, 3, 12, 2)
    event.play(1, 3, 11, 1)
    event.play(1, 2, 4, 5)
    assert event.won("titles") == {
        "Biggest win": [("Bo", "12–2 against Cy in round 1"), ("Ada", "11–1 against Cy in round 1")],
        "Closest game": [("Bo", "5–4 against Ada in round 1"), ("Ada", "4–5 against Bo in round 1")],
    }
    event.decree("ruled", fixture=rout, verdict="void")
    assert event.won("titles")["Biggest win"] == [("Ada", "11–1 against Cy in round 1")]


def test_logged_battles_give_the_titans_titles_until_one_is_void(event):
    start = event.start_entry("Ada", "Bo")
    weapons = {"left": "Gatling Blaster", "right": "Laser Blaster", "carapace": "Apocalypse Missile Launcher"}
    start["sides"][1]["force"]["reinforcements"][0] |= {"class": "Reaver", "weapons": weapons}
    battle = f"/api/v1/battles/{event.organiser.post('/api/v1/battles/', start).json()['id']}/"
    event.log(battle, kill("bo-1", "ada-1", fate="meltdown"), points("red", 3), END, by="Ada")
    first = event.latest()["id"]
    event.fight("Ada", "Cy", kill("cy-1", "ada-1", fate="fell"), kill("ada-2", "cy-2", fate="fell"), END)
    titles = event.won("titles")
    assert titles["Deadliest Titan"] == [("Ada 1", "2 kills in 2 battles")]
    assert titles["Most kills"] == [("Ada", "2 kills")]
    assert titles["Giant-killer"][0][1].startswith("Felled an enemy Reaver")
    assert titles["The survivor"] == [("Ada 1", "Came through 2 battles")]
    assert titles["Most reactor mishaps"] == [("Bo", "1 meltdown")]
    event.decree("ruled", fixture=first, verdict="void")
    assert event.won("titles") == {
        "Deadliest Titan": [("Ada 1", "1 kill in 1 battle"), ("Cy 2", "1 kill in 1 battle")],
        "Most kills": [("Ada", "1 kill"), ("Cy", "1 kill")],
    }


def test_the_podium_waits_for_the_end_and_respects_a_hidden_ladder(event):
    event.play(2, 3, 12, 2)
    assert event.won("podium") == {}
    event.decree("finished")
    assert event.won("podium")["First"] == [("Bo", "3 points, won 1 of 1")]
    event.decree("configured", settings={"hide_ladder": True})
    assert event.won("podium") == {}
    assert "First" in event.won("podium", "Ada")


def test_no_prize_names_or_draws_a_titan_of_a_sealed_list(event):
    def portrait():
        return event.clients["Cy"].get(event.api + "prizes/").json()["awards"][0]["winners"][0]["portrait"]

    event.fight("Ada", "Bo", kill("ada-1", "bo-1", fate="fell"), END)
    event.decree("configured", settings={"sealed_lists": True})
    event.browser("Ada").post(event.page + "awards/", {"action": "give", "name": "Spoon", "members": [2]})
    assert portrait() is None
    assert "Deadliest Titan" not in event.won("titles", "Cy")
    event.decree("lists-shown")
    assert portrait()["drawn"]
    assert "Deadliest Titan" in event.won("titles", "Cy")
