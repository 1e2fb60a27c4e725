"""A card that has been played is in the open, and is neither the reader's own secret nor a further copy."""

import pytest
from django.contrib.auth.models import AnonymousUser

from battles import selectors
from battles.set_up.hands import hand_form
from battles.starting.services import start_battle
from battles.table.hand import hand_shown
from battles.table.secrecy import secrets_shown
from rules_core.battle_files.files import read_battle, write_battle
from rules_core.engine.log import Log
from rules_core.report.report import report_of
from rules_core.titanicus.battle.stratagems.hand import hand
from rules_core.titanicus.ruleset import TITANICUS
from tests.battles.support import force
from tests.battles.table.test_scorecard import SPINE, log, shown
from tests.battles.table.test_stratagems import play, with_a_hand
from tests.rules_core.missions.support import secret

BOMBARDMENT = "Artillery Bombardment"


@pytest.fixture
def battle(ada, bo):
    return start_battle(creator=ada, entry=with_a_hand("Bo") | {"mission": SPINE})


def started(*cards, **changes):
    return Log.start(TITANICUS, with_a_hand("Bo", list(cards)) | changes)


def held(battle_log):
    return {card.name: card for card in hand(battle_log.state)}


def test_the_other_sides_played_card_does_not_make_its_scorecard_mine(battle, ada, bo):
    log(battle, bo, secret("Headhunt") | {"side": "blue"})
    log(battle, ada, play("Blind Barrage", "crown"))

    def card(user, role="player"):
        return shown(battle, user, "view=score", role).regions["scorecard"].context

    assert (card(bo)["shared_phone"], card(bo)["choices"]) == (False, [])
    assert card(bo)["secrets"][0].title == "Your secret: Headhunt"
    assert card(AnonymousUser(), "viewer")["secrets"] == []
    lines = secrets_shown(selectors.history_of(battle), selectors.log_seen_by(battle, bo)).revealed
    assert lines == ["Gate Wardens: Blind Barrage (Iron Crown)."]


def test_a_card_whose_last_dice_the_other_side_gives_is_revealed_once_and_its_dice_count(battle, ada, bo):
    log(
        battle, ada, {"type": "points", "side": "red", "amount": 1}, play(BOMBARDMENT, "crown") | {"interactive": "all"}
    )
    while pending := selectors.current_log(battle).state.pending:
        asked = pending.question
        answer = [asked.sides] * asked.count if asked.kind == "dice" else asked.options[0].value
        log(battle, bo, {"type": "answer", "entry": pending.entry, "answers": {asked.name: answer}})
    log(battle, bo, {"type": "correct", "entry": 2, "with": {"type": "phase", "round": 1, "phase": "strategy"}})
    assert (selectors.current_log(battle).flagged, len(selectors.current_log(battle).state.played)) == ((), 1)
    log(battle, ada, {"type": "end"})
    ended = selectors.log_seen_by(battle, ada)
    assert BOMBARDMENT not in " ".join(ended.outcomes[-1].lines)
    report = report_of(ended)
    assert (report.uncounted, report.sides[0].luck.total.dice > 0) == ((), True)
    assert read_battle(write_battle(ended)).state == ended.state


def test_a_card_that_was_only_logged_stays_spent():
    logged = started("Blind Barrage", stratagems="logged").play(play("Blind Barrage", "crown"))
    card = held(logged.play({"type": "stratagems", "mode": "automatic"}))["Blind Barrage"]
    assert (card.left, card.form) == (0, None)


def test_a_standing_asset_is_in_play_and_a_rivals_card_is_not_played_out_of_time():
    played = started("Macro Cannon Battery", "Even in Death").play(play("Macro Cannon Battery"))
    lead = TITANICUS.battles.lead(played.state)
    (holder,) = hand_shown(lead, {"red": "Ada"}, ["blue"], playing=True, rivals=["red"]).holders
    piles = {pile.title: [(each.card.name, each.offer) for each in pile.cards] for pile in holder.piles}
    assert piles == {"Later": [("Even in Death", None)], "In play": [("Macro Cannon Battery", None)]}


def test_knights_are_offered_no_card_for_titans_and_are_told_why_one_is_no_use():
    knights = force("House", "loyalist", {"id": "k", "class": "Questoris", "knights": [{"pattern": "Errant"}] * 3})
    battle_log = Log.start(TITANICUS, with_a_hand("Bo", ["Ablative Armour"], red=knights))
    rows = {row.name: row.terms for row in hand_form(battle_log, "red", "stratagems").rows}
    assert not rows.keys() & {"Even in Death", "Augmented Servitor Clades"}
    assert "Auspex Bafflers" in rows
    assert (
        rows["Ablative Armour"] == held(battle_log)["Ablative Armour"].timing == "This force has no unit that it suits"
    )


def test_a_secret_objective_asks_for_units_where_its_card_says_so():
    hunt = {"name": "Hunt", "secret": True, "points": 6, "marks_units": True}
    battle_log = started(mission=SPINE | {"objectives": [hunt]})
    [row] = hand_form(battle_log, "red", "objectives").rows
    assert {mark.unit.value for mark in row.marks} == set(battle_log.state.units)


def test_a_single_claim_is_asked_as_yes_or_no_and_marks_no_units():
    battle_log = started(mission=SPINE | {"objectives": [{"name": "Raid", "secret": True, "points": 6, "most": 1}]})
    assert [row.marks for row in hand_form(battle_log, "red", "objectives").rows] == [()]
    asked = battle_log.play(secret("Raid"), {"type": "end", "interactive": "all"}).state.pending.question
    assert (asked.text.split()[0], [each.label for each in asked.options]) == ("Did", ["No", "Yes"])
    assert asked.wordless.options == ()  # Older logs hold this question without them, and must still verify.
