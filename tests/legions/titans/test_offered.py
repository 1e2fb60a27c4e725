"""The player's own Titans, as the builder is offered them."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from legions.forces import services
from legions.models import Crew, Titan
from legions.titans.selectors import OFFERED_OF_A_CLASS, machines_offered
from tests.legions.showcase.owner import Owner
from tests.legions.support import HOUND_ARMS, a_document, a_force, a_player


def recruit(legion, count):
    crews = Crew.objects.bulk_create(Crew(legion=legion) for _ in range(count))
    Titan.objects.bulk_create(Titan(legion=legion, name="Recruit", kind="Warhound", crew=crew) for crew in crews)


def offered(legion):
    return machines_offered(legion, besides=())


def test_a_veteran_comes_first_with_its_career_and_weapons_however_many_are_newer(db):
    legion = a_force(a_player(), crew={"experience": 18}).legion
    recruit(legion, OFFERED_OF_A_CLASS + 5)

    first, *rest = offered(legion)

    assert (first.name, first.equipment) == ("Ember", tuple(HOUND_ARMS.values()))
    assert first.career.endswith(", 18 XP")
    assert [machine.career for machine in rest] == [""] * (OFFERED_OF_A_CLASS - 1)


def test_one_that_has_fought_is_offered_until_it_dies_and_its_replacement_after_that(db):
    ada = Owner()
    ada.fight()
    recruit(ada.legion, OFFERED_OF_A_CLASS)
    assert next(machine for machine in offered(ada.legion) if machine.id == ada.tag).career

    ada.fight({"type": "destroyed", "unit": ada.tag, "fate": "meltdown"})

    assert [machine.career for machine in offered(ada.legion) if machine.name == "Ember"] == [""]


def test_its_weapons_are_those_of_the_latest_force_that_arms_it(db):
    owner = a_player()
    legion = a_force(owner).legion
    a_force(owner, weapons={"left": "Inferno Gun"})
    services.create_force(owner=owner, document=a_document(weapons={}))

    assert [machine.equipment for machine in offered(legion)] == [("Inferno Gun",)]


def test_more_titans_and_forces_take_no_more_queries(db):
    owner = a_player()
    legion = a_force(owner).legion

    def queries():
        with CaptureQueriesContext(connection) as made:
            offered(legion)
        return len(made)

    few = queries()
    for number in range(5):
        a_force(owner, name=f"Hound {number}", crew={"experience": number})

    assert queries() == few
