"""Forces, their history and the Titans that they draw from a legion."""

import pytest

from eventlog.chain import check_chain
from eventlog.store import texts_erased
from legions.forces import history, selectors, services
from legions.models import Force, Titan
from legions.titans.services import update_titan
from rules_core.crews.records import WrittenCrew
from rules_core.refusal import Refusal
from tests.legions.support import RULESET, a_document, a_force, a_player, names_in, pressing, setting

pytestmark = pytest.mark.django_db


@pytest.fixture
def force():
    return a_force(a_player(), crew={"experience": 12, "honours": ["lucky"]})


def edited(force, *change):
    return services.edit_force(force=force, edit=setting(force, *change))


def test_a_force_brings_its_titans_and_crews_into_the_legion(force):
    titan = force.legion.titans.get()
    assert (titan.name, titan.kind, titan.crew.written) == ("Ember", "Warhound", WrittenCrew(12, ("Lucky",)))
    assert force.document["reinforcements"][0]["id"] == titan.tag
    assert force.legal


def test_a_titan_keeps_its_crew_from_force_to_force(force):
    second = a_force(force.owner, name="EMBER")
    assert second.document["reinforcements"] == force.document["reinforcements"]
    assert Titan.objects.count() == 1


def test_a_titan_renamed_in_its_legion_marches_under_the_new_name(force):
    update_titan(titan=force.legion.titans.get(), name="Cinder")
    assert names_in(force) == ["Cinder"]


def test_an_illegal_force_saves(force):
    assert not edited(force, "Patrol", "limit", 100).legal


def test_a_refused_force_stores_nothing():
    with pytest.raises(Refusal, match=r"Ember.*Invincible"):
        a_force(a_player(), crew={"honours": ["Invincible"]})
    assert not Force.objects.exists()
    assert not Titan.objects.exists()


def test_a_force_cannot_join_another_players_legion(force):
    with pytest.raises(Refusal, match="another player's"):
        services.create_force(owner=a_player("bo"), document=a_document(), legion=force.legion)


def test_undo_walks_back_through_the_changes_and_never_undoes_an_undo(force):
    first = force.document
    force = edited(edited(force, "Patrol", "limit", 500), "Patrol", "limit", 600)
    force = edited(services.undo_change(force=force), "Patrol", "limit", 700)

    force = services.undo_change(force=force)
    assert force.document["limit"] == 500
    force = services.undo_change(force=force)
    assert force.document == first
    with pytest.raises(Refusal, match="nothing to undo"):
        services.undo_change(force=force)
    assert force.stream.head == 7
    assert not check_chain(force.stream_id)


def test_undoing_a_rename_gives_the_titan_its_name_back(force):
    force = edited(force, "Ember", "name", "Cinder")
    assert Titan.objects.get().name == "Cinder"
    services.undo_change(force=force)
    assert Titan.objects.get().name == "Ember"


def test_undo_leaves_a_name_that_was_given_in_the_legion(force):
    update_titan(titan=Titan.objects.get(), name="Cinder")
    assert names_in(services.undo_change(force=edited(force, "Patrol", "limit", 500))) == ["Cinder"]


def test_going_back_to_a_version_can_itself_be_undone(force):
    force = services.restore_force(force=edited(force, "Patrol", "limit", 500), version=1)
    assert "limit" not in force.document
    assert history.undoable(force).summary == "Went back to version 1"
    assert services.undo_change(force=force).document["limit"] == 500


def test_an_edit_that_changes_nothing_is_not_logged(force):
    assert edited(force, "Ember", "name", "Ember").stream.head == 1


def test_a_removed_titan_is_taken_again_unless_it_has_retired(force):
    add = pressing(force, "Reinforcements", "Add Warhound")
    force = services.edit_force(force=force, edit=pressing(force, "Ember", "Remove"))
    force = services.edit_force(force=force, edit=add)
    assert names_in(force) == ["Ember"]

    force = services.undo_change(force=force)
    update_titan(titan=Titan.objects.get(), retired=True)
    assert names_in(services.edit_force(force=force, edit=add)) == ["Warhound 1"]


def test_a_clone_shares_titans_only_with_its_own_player(force):
    own, other = (services.clone_force(force=force, owner=owner) for owner in (force.owner, a_player("bo")))
    assert own.document["reinforcements"] == force.document["reinforcements"]
    recruit = other.legion.titans.get()
    assert (recruit.name, recruit.crew.written) == ("Ember", WrittenCrew())
    assert Titan.objects.count() == 2


def test_an_archived_force_is_not_offered(force):
    services.set_visibility(force=force, archived=True)
    assert not selectors.forces_of(force.owner, ruleset=RULESET)
    assert list(selectors.forces_of(force.owner, archived=True)) == [force]


def test_a_titanicus_ii_titan_is_copied_with_its_weapons_but_not_its_crew():
    reaver = {"id": "r", "card": "Reaver", "weapons": {"left": None}, "crew": {"experience": 12}}
    force = services.create_force(owner=a_player(), document={"ruleset": "titanicus-ii", "cards": [reaver]})
    _, twin = services.edit_force(force=force, edit=pressing(force, "Reaver", "Copy")).document["cards"]
    assert (twin["name"], twin["weapons"]) == ("Reaver 2", {"left": None})
    assert not twin.get("crew", {}).get("experience")


def test_deleting_a_force_asks_for_the_remnants_of_its_words_to_be_cleared(force, django_capture_on_commit_callbacks):
    heard = []

    def hear(**signal):
        heard.append(signal["sender"])

    texts_erased.connect(hear)
    with django_capture_on_commit_callbacks(execute=True):
        services.delete_force(force=force)
    texts_erased.disconnect(hear)

    assert len(heard) == 1
