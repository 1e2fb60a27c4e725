import io
import json

import msgspec
import pytest

from catalogues import files, history, selectors, services
from catalogues.editions import freeze
from legions.forces import services as legions
from legions.forces.selectors import report_of
from rules_core.catalogue.card_changes import with_changes
from rules_core.refusal import Refusal
from tests.catalogues.support import card, save
from tests.legions.support import RULESET, a_document, a_force, a_player
from tests.support.api import api_client_for


def test_a_correction_is_a_house_value_in_a_new_version(catalogue):
    shipped = card(catalogue, "chassis", "Warhound")
    save(catalogue, "chassis", "warhound", points=190, sources={"points": "rulebook"})

    assert card(catalogue, "chassis", "Warhound")["sources"]["points"] == "house"
    latest = history.versions(catalogue)[0]
    assert (latest.number, latest.by, latest.changes) == (2, "ada", ["Warhound: Points 180 → 190"])

    save(catalogue, "chassis", "Warhound", points=190)
    assert catalogue.version == 2
    save(catalogue, "chassis", "Warhound", points=180)
    assert card(catalogue, "chassis", "Warhound") == shipped


def test_a_card_typed_loosely_reads_as_a_clean_one(catalogue):
    save(catalogue, "wargear", " Lucky\N{NO-BREAK SPACE}Bell\n", points="5")

    assert card(catalogue, "wargear", "Lucky Bell")["points"] == 5


def test_no_two_shipped_cards_share_a_key(catalogue):
    for kind in selectors.cards_of(catalogue.edition_id):
        assert len(kind.by_key()) == len(kind.cards), kind.key


@pytest.mark.parametrize(
    ("bad", "named"), [({"points": "lots"}, "points"), ({"colour": 1}, "colour"), ({"legio": "Nobody"}, "Nobody")]
)
def test_one_bad_card_saves_none(catalogue, ada, bad, named):
    cards = {"chassis": [{"name": "Warhound", "points": 1}], "wargear": [{"name": "Bell"} | bad]}
    with pytest.raises(Refusal, match=named):
        services.save_cards(catalogue=catalogue, actor=ada, cards=cards)
    assert card(catalogue, "chassis", "Warhound")["points"] == 180


def test_a_force_follows_its_catalogue(catalogue, ada):
    plain, house = a_force(ada), legions.choose_catalogue(force=a_force(ada), catalogue=catalogue)
    save(catalogue, "chassis", "Warhound", points=190)

    house.refresh_from_db()
    assert house.points == report_of(house).points == report_of(plain).points + 10
    assert legions.clone_force(force=house, owner=a_player("bo")).points == house.points


def test_a_retired_card_is_not_offered_but_stays_in_its_forces(catalogue, ada):
    save(catalogue, "wargear", "Lucky Bell", points=5)
    force = legions.create_force(owner=ada, document=a_document(wargear=["Lucky Bell"]), catalogue=catalogue)
    assert "Lucky Bell" in repr(catalogue.game.forces.layout(a_document(), []))

    services.restore_version(catalogue=catalogue, actor=ada, version=1)

    assert card(catalogue, "wargear", "Lucky Bell")["retired"]
    assert "Lucky Bell" not in repr(catalogue.game.forces.layout(a_document(), []))
    assert catalogue.game.forces.muster(force.document)[0].points == a_force(ada).points + 5


def test_newer_shipped_cards_go_under_the_clubs_figures(catalogue, ada):
    now = selectors.cards_of(catalogue.base_id)
    older = with_changes(now, {"chassis": [{"name": "Warhound", "points": 170, "clades": 9}]}, shipped=now)
    catalogue.base_id = catalogue.edition_id = freeze(RULESET, older)
    catalogue.save()
    save(catalogue, "chassis", "Warhound", points=200)

    services.take_shipped(catalogue=catalogue, actor=ada)

    assert [change.summary for change in selectors.house_changes(catalogue)] == ["Points 180 → 200"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_carries_the_cards_to_another_catalogue(catalogue, ada, encoding):
    save(catalogue, "chassis", "Warhound", points=190)
    save(catalogue, "wargear", "Cloche bénie", points=5)
    text = json.dumps(msgspec.to_builtins(files.card_set_of(catalogue)), ensure_ascii=False)
    other = services.create_catalogue(owner=ada, name="Other", ruleset=RULESET)

    services.save_cards(catalogue=other, actor=ada, cards=files.read_card_set(io.BytesIO(text.encode(encoding))).cards)

    assert other.edition_id == catalogue.edition_id


@pytest.mark.parametrize("data", [b"", b"[]", b"{", b"[" * 100_000, b'{"cards": {"chassis": 3}}'], ids=range(5))
def test_a_file_of_something_else_is_refused(data):
    with pytest.raises(Refusal, match="The file"):
        files.read_card_set(io.BytesIO(data))


def test_a_file_of_a_newer_format_asks_for_an_upgrade():
    with pytest.raises(Refusal, match="newer Titan Ledger"):
        files.read_card_set(io.BytesIO(b'{"format": 2, "shelves": []}'))


def test_others_may_read_and_follow_but_not_change(catalogue, ada):
    own, other, api = api_client_for(ada), api_client_for(a_player("bo")), f"/api/v1/catalogues/{catalogue.pk}/"
    change = {"cards": {"chassis": [{"name": "Warhound", "points": 190}]}}

    assert other.post(api + "cards/", change).status_code == 403
    assert other.post(api + "versions/", {"version": 1}).status_code == 403
    assert own.post(api + "cards/", change).json()["version"] == 2
    assert other.get(api + "export/").json() == change | {"ruleset": RULESET, "format": 1}
    assert other.get(api + "cards/?version=1").json() != other.get(api + "cards/").json()
    assert other.get("/api/v1/catalogues/").json()["count"] == 0
    other.patch(api, {"following": True})
    assert other.get("/api/v1/catalogues/").json()["count"] == 1
