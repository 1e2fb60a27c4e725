from rules_core.campaign.armoury.events import EconomySet
from rules_core.campaign.armoury.prices import Economy
from rules_core.campaign.events import Founded, RoundOpened
from rules_core.campaign.fixtures.events import Paired
from rules_core.campaign.fixtures.result_events import Reported
from rules_core.campaign.members.events import Joined
from rules_core.campaign.season import season_of
from rules_core.campaign.territories.events import Ceded


def six_wins_for_the_first(**settings):
    events = [Founded("titanicus-2018"), Joined(1), Joined(2), EconomySet(Economy(armoury=True, **settings))]
    for number in range(1, 7):
        events += [Paired(number, ((1,), (2,))), Reported(1, len(events) + 1, (9, 0)), RoundOpened(number + 1)]
    return season_of(events, {})


def test_a_catch_up_grant_narrows_a_runaway_lead_without_reversing_it():
    plain, helped = (six_wins_for_the_first(catch_up=on).armoury for on in (False, True))
    assert [each.balance(1) - each.balance(2) for each in (plain, helped)] == [6 * 75, 6 * 25]


def test_a_late_joiner_is_granted_the_rounds_missed():
    assert six_wins_for_the_first().after(Joined(3)).armoury.balance(3) == 200 + 6 * 100


def test_a_territory_pays_as_a_round_opens():
    season = six_wins_for_the_first(territories=True)
    assert season.after(Ceded("Star Port", 2), RoundOpened(8)).armoury.balance(2) == season.armoury.balance(2) + 20


def test_a_new_amount_does_not_reach_past_games():
    season = six_wins_for_the_first().after(EconomySet(Economy(armoury=True, per_win=0)))
    assert season.armoury.balance(1) == 200 + 6 * 175
