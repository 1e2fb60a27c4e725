import re

from django.utils.html import strip_tags

from tests.campaign.club import END, points


def lines(page):
    return [" ".join(strip_tags(each).split()) for each in re.findall(r"<li\b.*?</li>", page.text, re.DOTALL)]


def test_players_are_listed_by_name_with_live_scores_then_results_then_standings(league):
    league.join("Åke")
    league.decree("configured", settings={"tables": 2})
    league.decree("paired", round=1, teams=[[3], [2]], table=2)
    other = league.decree("paired", round=1, teams=[[1], [4]], table=1)
    battle, screen = league.fight("Bo", "Cy", points("red", 4)), league.page + "screen/"
    browser = league.browser("Ada")
    page = browser.get(screen)
    assert lines(page) == [
        "Ada Table 1 v Åke",
        "Åke Table 1 v Ada",
        "Bo Table 2 v Cy Live 4–0",
        "Cy Table 2 v Bo Live 0–4",
    ]
    news = screen + "news/?after=" + re.search(r'data-edition="(\w+)"', page.text)[1]
    assert browser.get(news).status_code == 204
    league.log(battle, points("blue", 1), by="Cy")
    assert "Bo Table 2 v Cy Live 4–1" in lines(browser.get(news))
    league.log(battle, END, by="Bo")
    assert "Cy Table 2 v Bo Lost 1–4" in lines(browser.get(news))

    league.report("Ada", other, scores=[2, 2])
    assert lines(league.browser("Ada").get(news))[0] == "1 Bo 3 pts 1 won · 0 drawn · 0 lost"
    league.decree("configured", settings={"tables": 2, "hide_ladder": True})
    assert lines(browser.get(news))[0] == "Ada Table 1 v Åke Drew 2–2"


def test_the_code_to_join_shows_only_when_an_organiser_asks(league):
    for name, query, shown in (("Ada", "", False), ("Bo", "?invitation", False), ("Ada", "?invitation", True)):
        assert ("QR code" in league.browser(name).get(f"{league.page}screen/{query}").text) is shown
