"""Whatever the site accepts, its own files and backups read back. What they could not, it refuses as it comes in."""

import json
import tracemalloc
from datetime import UTC, datetime
from random import Random

import msgspec
import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import Sum
from django.db.models.functions import Length

from battles.entries import limits as battle_limits
from battles.entries.services import record_entries
from battles.models import Battle
from battles.reports import report_cache
from battles.selectors import current_log, log_seen_by
from battles.starting.services import start_battle
from catalogues import limits as catalogue_limits
from catalogues import models as catalogue_models
from catalogues import services as catalogues
from catalogues.editions import _written, freeze
from catalogues.models import Edition, document_in
from catalogues.selectors import cards_of
from legions.forces import services as forces
from legions.models import Crew, Titan
from rules_core.battle.pile import Pile
from rules_core.battle_files.files import read_battle, write_battle
from rules_core.catalogue.card_changes import with_changes
from rules_core.engine.log import Log
from rules_core.refusal import Refusal
from rules_core.report.report import report_of
from tests.battles.support import END, start
from tests.catalogues.support import card, save
from tests.legions.support import RULESET, a_document, a_force, a_player, names_in, setting
from tests.limits.files import battle as battle_file
from titanledger.backups import archive

POINTS = {"type": "points", "side": "red", "amount": 1}
SECRET = {"type": "secret", "side": "red", "name": "Ambush"}


@pytest.fixture
def ada(db, client):
    client.force_login(player := a_player())
    return player


@pytest.fixture
def battle(ada):
    return start_battle(creator=ada, entry=start())


@pytest.fixture
def catalogue(ada):
    return catalogues.create_catalogue(owner=ada, name="Ash Club", ruleset=RULESET)


def post(client, address, body):
    return client.post(f"/api/v1/{address}", body, "application/json")


def wargear(number, **fields):
    return {"name": f"Relic {number}", "points": 5, **fields}


def cards_to(catalogue):
    return f"catalogues/{catalogue.pk}/cards/"


# Battles


@pytest.mark.parametrize(
    ("fields", "limit"),
    [
        ({"modifiers": {"k" * 100_000: {"amount": 1}}}, "the most is 200"),
        ({"modifiers": {f"roll-{n}": {"amount": 1} for n in range(101)}}, "the most is 100 items"),
        ({"rolled": ["x" * 100_000]}, "the most is 10,000"),
        ({"rolled": ["x"] * 1001}, "the most is 1,000 items"),
        ({"rolled": ["x" * 9000] * 20}, "the most is 100 kB"),
    ],
)
def test_an_oversized_entry_is_refused_and_so_is_a_correction_to_one(client, battle, fields, limit):
    post(client, f"battles/{battle.pk}/entries/", POINTS)

    for entry in (POINTS | fields, {"type": "correct", "entry": 2, "with": POINTS | fields}):
        reply = post(client, f"battles/{battle.pk}/entries/", entry)

        assert reply.status_code == 400
        assert limit in reply.json()["message"]
    assert len(current_log(battle).records) == 2


@pytest.mark.parametrize("seed", range(3))
def test_a_battle_filled_to_its_limit_can_be_ended_and_its_export_reads_back(client, ada, battle, monkeypatch, seed):
    monkeypatch.setattr(battle_limits, "LARGEST_BATTLE", 200_000)
    monkeypatch.setattr(battle_limits, "MOST_SECRETS", 3)
    dice, codes = Random(seed), []
    while "log_full" not in codes:
        size, last = dice.choice([1, 100, 200, 1000, 10_000, 10_001]), len(current_log(battle).records)
        text = dice.choice('"é\\x') * size
        entry = dice.choice(
            [
                POINTS | {"modifiers": {text: {"amount": 1}}},
                POINTS | {"rolled": [text, text]},
                POINTS | {"note": text},
                SECRET | {"note": text},
                {"type": "reveal", "side": "red", "secret": "Ambush"},
                {"type": "correct", "entry": dice.randint(1, last), "with": dice.choice([None, POINTS])},
            ]
        )
        try:
            record_entries(battle=battle, actor=ada, entries=[entry], key=str(len(codes)))
            codes.append("logged")
        except Refusal as refusal:
            codes.append(refusal.code)

    assert post(client, f"battles/{battle.pk}/entries/", END | {"scores": {"red": 1, "blue": 0}}).status_code == 201
    export = client.get(f"/api/v1/battles/{battle.pk}/export/").content
    assert {"logged", "too_large"} <= set(codes)
    assert len(export) < 210_000
    assert read_battle(export.decode()) == log_seen_by(battle, ada)


def test_secrets_past_the_limit_are_refused(client, battle, monkeypatch):
    monkeypatch.setattr(battle_limits, "MOST_SECRETS", 2)

    replies = [post(client, f"battles/{battle.pk}/entries/", SECRET) for _ in range(3)]

    assert [reply.status_code for reply in replies] == [201, 201, 400]
    assert "at most 2 secrets" in replies[2].json()["message"]


def test_an_export_is_read_however_many_secrets_and_corrections_it_has(monkeypatch):
    log = read_battle(battle_file(*[SECRET] * 110, POINTS, *[{"type": "correct", "entry": 112, "with": POINTS}] * 120))
    monkeypatch.setattr("rules_core.battle_files.precautions.MOST_REVISITS", 200)

    again = read_battle(write_battle(log))

    assert (again.state, again.records) == (log.state, log.records)


def test_an_older_card_with_a_track_too_long_starts_no_battle_but_its_old_battles_replay(client, ada, catalogue):
    held = cards_of(catalogue.edition_id)
    kind = next(kind.key for kind in held if any("shields" in each and each["name"] == "Reaver" for each in kind.cards))
    cards = {kind: [{"name": "Reaver", "shields": [3] * 1001}]}
    assert "the most is 200 items" in post(client, cards_to(catalogue), {"cards": cards}).json()["message"]
    catalogue.edition_id = freeze(RULESET, with_changes(held, cards, shipped=held))
    catalogue.save()

    reply = post(client, "battles/", start() | {"catalogue": str(catalogue.pk)})

    assert "1,001 steps on its “shields” track; the most is 1,000" in reply.json()["message"]
    assert not Battle.objects.exists()
    played = Log.start(catalogue.game, start())
    assert read_battle(write_battle(played)).state == played.state


@pytest.mark.parametrize("field", ["type", "unit", "fate"])
@pytest.mark.parametrize("value", ["x" * 500_000, "a b " * 2000], ids=["word", "words"])
def test_a_refusal_does_not_repeat_a_huge_value(field, value):
    with pytest.raises(Refusal) as refused:
        read_battle(battle_file()).play({"type": "destroyed", "unit": "red-1", field: value})

    assert len(str(refused.value)) < 1000


def test_a_long_file_is_not_copied_at_each_entry(monkeypatch):
    copies, followed_by = [], Log._followed_by
    monkeypatch.setattr(Log, "_followed_by", lambda log, more: copies.append(len(more)) or followed_by(log, more))

    log = read_battle(write_battle(read_battle(battle_file(*[POINTS] * 300))))

    assert copies == [1, 300] * 2
    assert [award.entry for award in log.state.awards] == list(range(2, 302))


def test_adding_to_a_long_pile_copies_little_of_it():
    pile = Pile()
    for number in range(20_000):
        pile = pile.plus(number)

    tracemalloc.start()
    longer = pile.plus(20_000)
    taken = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    assert (list(longer), len(pile)) == (list(range(20_001)), 20_000)
    assert taken < 5000


def test_a_report_is_told_once_for_each_state_of_its_battle(client, battle, monkeypatch):
    told = []
    monkeypatch.setattr(report_cache, "report_of", lambda log: told.append(len(log.records)) or report_of(log))

    def score():
        return client.get(f"/api/v1/battles/{battle.pk}/report/").json()["report"]["sides"][0]["score"]

    before = [score(), score()]
    post(client, f"battles/{battle.pk}/entries/", POINTS)

    assert (before, score(), told) == ([before[0]] * 2, before[0] + 1, [1, 2])


# Catalogues


def test_a_price_change_stores_little_and_every_version_reads_back_exactly(client, catalogue):
    post(client, cards_to(catalogue), {"cards": {"wargear": [wargear(n) for n in range(200)]}})
    before, editions = Edition.objects.aggregate(size=Sum(Length("text")))["size"], []
    for price in range(10, 15):
        save(catalogue, "wargear", "Relic 7", points=price)
        editions.append(catalogue.edition_id)
    catalogue_models._weighed_game.cache_clear()

    assert Edition.objects.aggregate(size=Sum(Length("text")))["size"] - before < 5 * 1000
    for edition in editions:
        assert _written(RULESET, cards_of(edition)) == (edition, msgspec.json.encode(document_in(edition)).decode())
    catalogues.restore_version(catalogue=catalogue, actor=catalogue.owner, version=4)
    assert card(catalogue, "wargear", "Relic 7")["points"] == 11


def test_a_card_with_a_huge_text_is_refused(client, catalogue):
    reply = post(client, cards_to(catalogue), {"cards": {"wargear": [wargear(1, summary='"' * 100_000)]}})

    assert "at `summary`; the most is 10,000" in reply.json()["message"]


def test_a_large_catalogues_export_is_taken_back_by_the_api_and_the_page(client, ada, catalogue):
    cards = [wargear(n, summary="x" * 2600) for n in range(1050)]
    assert post(client, cards_to(catalogue), {"cards": {"wargear": cards}}).status_code == 200
    export = client.get(f"/catalogues/{catalogue.pk}/download/").content
    by_api, by_page = (catalogues.create_catalogue(owner=ada, name="Copy", ruleset=RULESET) for _ in range(2))

    post(client, cards_to(by_api), export)
    client.post(f"/catalogues/{by_page.pk}/upload/", {"file": SimpleUploadedFile("cards.json", export)})

    for each in (catalogue, by_api, by_page):
        each.refresh_from_db()
    assert len(export) > 2.5 * 2**20
    assert by_api.edition_id == by_page.edition_id == catalogue.edition_id


def test_a_catalogue_cannot_outgrow_its_file_but_one_that_had_can_be_corrected(catalogue, monkeypatch):
    save(catalogue, "wargear", "Relic 1", points=5)
    save(catalogue, "wargear", "Relic 2", points=5)
    for most in (2, 1):
        monkeypatch.setattr(catalogue_limits, "MOST_CARDS", most)
        with pytest.raises(Refusal, match="A catalogue holds at most"):
            save(catalogue, "wargear", "Relic 3", points=5)

    save(catalogue, "wargear", "Relic 1", points=6)

    assert card(catalogue, "wargear", "Relic 1")["points"] == 6


# Forces


def test_a_force_with_huge_notes_is_refused_at_every_door(client, ada):
    huge, force = a_document() | {"notes": "x" * 10_001}, a_force(ada)
    replies = [
        post(client, "forces/", {"force": huge}),
        client.put(f"/api/v1/forces/{force.pk}/", {"force": huge}, "application/json"),
        post(client, "forces/preview/", {"text": json.dumps(huge)}),
    ]

    assert all("the most is 10,000" in reply.json()["message"] for reply in replies)


def test_an_older_force_over_the_limits_is_still_edited_undone_and_copied(ada):
    force = a_force(ada)
    force.private = {"notes": "x" * 300_000}
    force.save()

    for name in ("Ash", "Cinder"):
        force = forces.edit_force(force=force, edit=setting(force, "Ember" if name == "Ash" else "Ash", "name", name))
    copy = forces.clone_force(force=forces.undo_change(force=force), owner=ada)

    assert (names_in(copy), len(copy.private["notes"])) == (["Ash"], 300_000)


def test_a_crew_has_a_limited_number_of_honours(client, ada):
    titan = {"name": "Ash", "kind": "Reaver", "crew": {"honours": ["Lust for Glory"] * 51}}

    reply = post(client, f"legions/{a_force(ada).legion_id}/titans/", titan)

    assert "the most is 50 items" in reply.json()["message"]


def test_a_force_of_301_units_is_saved(ada):
    [hound] = a_document()["reinforcements"]
    pack = [hound | {"id": f"h{n}", "name": f"Hound {n}"} for n in range(301)]

    assert len(names_in(forces.create_force(owner=ada, document=a_document() | {"reinforcements": pack}))) == 301


def add_hounds(legion, count):
    crews = Crew.objects.bulk_create(Crew(legion=legion) for _ in range(count))
    Titan.objects.bulk_create(
        Titan(legion=legion, crew=crew, kind="Warhound", name=f"Hound {crew.pk}") for crew in crews
    )


def test_a_forces_page_and_the_legions_do_not_grow_with_the_legion(client, ada):
    force = a_force(ada)

    def sizes_with(more):
        add_hounds(force.legion, more)
        return [len(client.get(each.get_absolute_url()).content) for each in (force, force.legion)]

    for small, large in zip(sizes_with(70), sizes_with(230), strict=True):
        assert large < 1.02 * small
    last = client.get(force.legion.get_absolute_url(), {"page": 6}).context["legion"]
    assert (last.totals.titans, len(last.titans)) == (301, 1)


def test_a_titan_that_the_builder_does_not_offer_is_fielded_by_its_tag_or_name(ada):
    force = a_force(ada)
    add_hounds(force.legion, 40)
    oldest = force.legion.titans.order_by("pk")[1]

    edited = forces.edit_force(force=force, edit=setting(force, "Ember", "titan", oldest.tag))

    assert names_in(edited) == names_in(a_force(ada, name=oldest.name)) == [oldest.name]
    assert force.legion.titans.count() == 41


def test_the_lists_of_forces_have_pages(client, ada, monkeypatch):
    monkeypatch.setattr("legions.forces.selectors.FORCES_A_PAGE", 2)
    made = [a_force(ada) for _ in range(6)]
    for force in made[:3]:
        forces.set_visibility(force=force, archived=True)

    page = client.get("/forces/", {"page": 2, "archived": 2}).context

    assert (list(page["forces"]), list(page["archived"])) == ([made[3]], [made[0]])


# Requests, accounts and backups


@pytest.mark.parametrize("settings", [{"limits": [1000] * 1001}, {"scoring": {"tie_breaks": ["vp-scored"] * 1001}}])
def test_a_campaigns_settings_have_no_endless_list(client, ada, settings):
    reply = post(client, "campaigns/", {"name": "War", "ruleset": RULESET, "settings": settings})

    assert "the most is 1,000 items" in reply.json()["message"]


def test_a_page_that_is_sent_too_much_names_the_limit(client, ada):
    reply = client.post("/forces/upload/", {"text": "x" * 3_000_000})

    assert reply.status_code == 400
    assert "at most 2.5 MB" in reply.text
    assert "TITANLEDGER_HOSTS" not in reply.text


def test_a_full_account_stores_no_more_but_can_read_and_leave(client, ada, battle, settings):
    settings.ACCOUNT_STORAGE_MB = 1
    entries, entry = f"battles/{battle.pk}/entries/", POINTS | {"rolled": ["x" * 9000] * 10}

    replies = [post(client, entries, entry) for _ in range(13)]
    cache.clear()  # As after a restart.

    assert [reply.status_code for reply in replies] == [201] * 12 + [400]
    assert post(client, entries, POINTS).json()["code"] == "storage_full"
    assert "has stored its 1 MB" in client.post("/catalogues/", {"name": "Club", "ruleset": RULESET}).text
    assert client.get(f"/api/v1/{entries}").json()["count"] == 13
    other = type(client)()
    other.force_login(a_player("bo"))
    assert post(other, "forces/", {"force": a_document()}).status_code == 201
    ada.set_password("engines walk")
    ada.save()
    client.force_login(ada)
    client.post("/account/delete/", {"name": "ada", "password": "engines walk"})
    assert not type(ada).objects.filter(username="ada").exists()


def test_a_backup_reads_back_a_row_of_any_length_unless_it_is_damaged(tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "LONG_LINE_BYTES", 1000)
    records = [archive.Header(archive.VERSION, datetime(2026, 1, 1, tzinfo=UTC), []), ['"' * 1_250_000], ["short"]]
    archive.write(file := tmp_path / "site.backup", records)

    assert list(archive.read(file)) == records
    file.write_bytes(file.read_bytes()[:-30])
    reading = archive.read(file)
    next(reading)
    with pytest.raises(archive.UnreadableBackup, match="damaged"):
        next(reading)
