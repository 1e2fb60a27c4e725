"""A force's History is true about names and cards."""

import pytest

from catalogues.deletion import delete_catalogue
from catalogues.services import create_catalogue
from legions.forces import history, services
from legions.titans.services import update_titan
from tests.catalogues.support import save
from tests.legions.support import RULESET, a_force, a_player, names_in, panel_titled, setting


@pytest.fixture
def force(db):
    return a_force(a_player())


@pytest.fixture
def dearer(force):
    catalogue = create_catalogue(owner=force.owner, name="Ash Club", ruleset=RULESET)
    save(catalogue, "chassis", "Warhound", points=500)
    return catalogue


def renamed(force):
    return services.edit_force(force=force, edit=setting(force, "Ember", "name", "Cinder"))


def last_change(force):
    return history.changes(force, [force.stream.head])[0].summary


def test_the_builder_warns_of_a_rename_only_where_another_force_holds_the_titan(client, force):
    assert not any("every force" in field.hint for field in panel_titled(force, "Ember").fields)
    client.force_login(force.owner)

    other = a_force(force.owner)

    page = client.get(other.get_absolute_url(), {"open": panel_titled(other, "Ember").key})

    assert "Also in Patrol. A new name renames it in every force." in page.text


def test_undo_leaves_a_later_rename_and_says_so(force):
    force = renamed(force)
    update_titan(titan=force.legion.titans.get(), name="Ash")

    force = services.undo_change(force=force)

    assert names_in(force) == ["Ash"]
    assert last_change(force).endswith("but Ash keeps the name that it was given since")


def test_restore_says_which_names_it_kept(client, force):
    client.force_login(renamed(force).owner)

    page = client.post(f"{force.get_absolute_url()}history/", {"version": 1}, follow=True)

    assert "Went back to version 1, but Ember is still called Cinder." in page.text


def test_a_change_of_catalogue_is_in_history_and_is_undone_and_restored(force, dearer):
    moved = services.choose_catalogue(force=force, catalogue=dearer)
    assert last_change(moved) == "Changed to the catalogue Ash Club"

    undone = services.undo_change(force=moved)
    assert (undone.catalogue, undone.points) == (None, force.points)

    restored = services.restore_force(force=undone, version=2)
    assert (restored.catalogue, restored.points) == (dearer, moved.points)


def test_a_version_whose_catalogue_is_deleted_comes_back_on_todays_cards(force, dearer):
    services.choose_catalogue(force=force, catalogue=dearer)
    services.choose_catalogue(force=force, catalogue=None)
    delete_catalogue(catalogue=dearer)

    restored = services.restore_force(force=force, version=2)

    assert restored.points == force.points
    assert last_change(restored).endswith("but the catalogue that it had is deleted")
