def test_the_player_with_the_bye_is_told_so(league):
    league.decree("paired", round=1, teams=[[2], []])
    assert "You have the bye this round." in league.browser("Bo").get(league.page).text


def test_an_organiser_is_not_told_to_pair_a_round_that_is_paired(league):
    assert "Pair the round" in league.browser("Ada").get(league.page).text
    league.decree("paired", round=1, teams=[[2], [3]])
    ada = league.browser("Ada")
    assert "Pair the round" not in ada.get(league.page).text
    organising = ada.get(league.page + "organise/").text
    assert ("Pair round 1" in organising, "Pair the rest" in organising) == (False, True)
