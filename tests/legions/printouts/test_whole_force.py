"""Paper and the shared page say all that a player needs, and nothing that is meant for a screen."""

import html
import json
import re
from typing import get_args

import pytest
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags

from legions.forces import services
from legions.limits import NOTES_LENGTH
from legions.printouts.printout import printout
from legions.rosters.reader import read_force
from rules_core.private_parts import private_part
from rules_core.registry import ruleset_named
from rules_core.titan_legions import figures
from rules_core.titan_legions.battle.paper.glossary import WORDS
from rules_core.titanicus.battle.paper.traits import trait_in_words
from rules_core.titanicus.battle.weapon_traits.table import TRAITS
from tests.legions.printouts.forces import FORCES, GARGANTS, HOUSEHOLD, IMPERATOR, MANIPLE, SECOND_EDITION
from tests.legions.support import a_player

SCREEN_WORDS = re.compile(
    r"Automatic\b(?! Hits)|\bTap\b|Offered with|Apply it yourself|the site|logged|not drawn|yet to"
)


def words(markup):
    return " ".join(html.unescape(strip_tags(markup.replace("><", "> <"))).split())


def printed(force):
    return printout(ruleset_named(force["ruleset"]), force, private=private_part(force))


def paper(force):
    return words(render_to_string("legions/printouts/printouts.html", {"printouts": [printed(force)]}))


def signed_in(force):
    own = services.create_force(owner=a_player(), document=force)
    browser = Client()
    browser.force_login(own.owner)
    return own, browser


@pytest.mark.parametrize("force", FORCES.values(), ids=FORCES)
def test_the_lines_add_up_to_the_total_and_none_speaks_of_a_screen(force):
    sheets, text = printed(force), paper(force)
    lines = [*(unit.line for unit in sheets.units), *sheets.extras]

    assert sum(line.points for line in lines) == ruleset_named(force["ruleset"]).forces.check(force).points
    assert SCREEN_WORDS.findall(text) == []
    assert text.count("House values.") <= 1


@pytest.mark.parametrize(
    ("force", "phrases"),
    [
        (
            MANIPLE,
            ["Void relay Custom item 35", "Relic horn", "Ordnance Re-roll", "2-4 Laid Low", "9+ Reactor Meltdown"],
        ),
        (HOUSEHOLD, ["Household: Questoris Imperialis", "Master at Arms:", "+3 to Command checks", "Once a battle"]),
        (IMPERATOR, ["Ammunition 10 9 8 7 6 5 4 3 2 1 0 Hellstorm Cannon", "up to 4 templates", "Reactor core"]),
        (GARGANTS, ["Power fields D6+6", "2 shots a battle", "Shouting: Waaagh!", "Full Speed: 15-25cm, -2 to hit"]),
        (GARGANTS, ["Bridge krew Kaptin", "Close combat: Grab +1", "4 units"]),
        (SECOND_EDITION, ["Location (Armour)", "Damage chart", "Strength above 8", "Allegiance: Loyalist"]),
    ],
)
def test_paper_has_what_the_table_needs(force, phrases):
    text = paper(force)

    assert [phrase for phrase in phrases if phrase not in text] == []


def test_a_rule_that_units_share_is_named_on_each_and_spelt_out_once():
    sheets = printed(MANIPLE)
    shared = dict(sheets.glossary[0].rows)

    assert [rule.text for unit in sheets.units for rule in unit.rules if rule.name == "Might of the Omnissiah"] == [
        ""
    ] * 3
    assert "order" in shared["Might of the Omnissiah"]
    assert [rule.uses for rule in sheets.units[0].rules if rule.name == "Lucky"] == [1]


def test_every_trait_and_special_weapon_has_words_for_a_glossary():
    kinds = (figures.Special, figures.Trait, figures.MeleeSpecial)

    assert WORDS.keys() == {key for kind in kinds for key in get_args(kind) if key}
    assert [name for name in TRAITS if not trait_in_words(name)] == []


@pytest.mark.django_db
@pytest.mark.parametrize("page", ["sheet", "print"])
def test_anyone_reads_the_whole_force_but_only_its_owner_the_hand_and_notes(page):
    own, owner = signed_in(MANIPLE)
    services.set_visibility(force=own, shared=True)
    public = ["Gryphonicus", "Loyalist", "Iron Vigil (Iron", "Void relay"]
    private = ["Orbital Lance Strike", "Play it in", "Feint on the left."]

    mine, theirs = (words(each.get(reverse(f"legions:{page}", args=[own.pk])).text) for each in (owner, Client()))

    assert [phrase for phrase in public + private if phrase in mine] == public + private
    assert [phrase for phrase in public + private if phrase in theirs] == public


@pytest.mark.django_db
def test_the_owner_can_leave_the_private_page_and_the_tables_out():
    own, owner = signed_in(MANIPLE)
    unit = own.game.forces.check(own.document).units[0].id

    text = owner.get(reverse("legions:print", args=[own.pk]), {"chosen": "yes", "unit": unit}).text

    assert [phrase in text for phrase in ("Plasma reactor", "Feint", "Laid Low")] == [True, False, False]


@pytest.mark.django_db
def test_a_preview_gives_the_legio_custom_items_and_stratagems(client):
    client.force_login(a_player())

    text = words(client.post(reverse("legions:upload"), {"text": json.dumps(MANIPLE)}).text)

    assert [phrase for phrase in ("Gryphonicus", "Void relay 35 points", "Play it in") if phrase not in text] == []


@pytest.mark.django_db
@pytest.mark.parametrize("force", [MANIPLE, IMPERATOR, SECOND_EDITION], ids=lambda force: force["ruleset"])
def test_notes_are_edited_kept_apart_and_carried_by_the_owners_text(force):
    own, owner = signed_in(force)
    address = reverse("legions:notes", args=[own.pk])

    page = owner.post(address, {"notes": 'Hold <b>"fast"</b>\r\nThen run'}, follow=True)
    own.refresh_from_db()

    assert "Hold &lt;b&gt;&quot;fast&quot;&lt;/b&gt;<br>Then run" in page.text
    assert "Hold" not in json.dumps(own.document)
    assert read_force(page.context["private_text"].encode()).force["notes"] == 'Hold <b>"fast"</b>\nThen run'

    owner.post(address, {"notes": ""})
    own.refresh_from_db()
    assert "notes" not in own.private


@pytest.mark.django_db
def test_notes_that_are_too_long_are_refused_and_not_lost():
    own, owner = signed_in(MANIPLE)

    page = owner.post(reverse("legions:notes", args=[own.pk]), {"notes": "z" * (NOTES_LENGTH + 1)})

    assert page.status_code == 400
    assert "z" * (NOTES_LENGTH + 1) in page.text


def test_a_units_custom_item_has_its_price_on_paper_and_on_the_shared_page(db):
    own, browser = signed_in(MANIPLE)
    shared = words(browser.get(reverse("legions:sheet", args=[own.pk])).text)

    assert all("Relic horn (custom item, 5 points)" in text for text in (paper(MANIPLE), shared))
