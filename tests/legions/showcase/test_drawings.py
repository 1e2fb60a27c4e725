from xml.etree import ElementTree

import pytest

from legions.showcase.colours import DEFAULT_COLOURS, Colours
from legions.showcase.drawings import draw, drawing_address, figure_for
from rules_core.registry import rulesets

CLASSES = {machine.value for game in rulesets() for machine in game.forces.machines()}


def test_every_shipped_class_has_a_drawing_of_its_own():
    drawings = {draw(figure_for(kind), DEFAULT_COLOURS) for kind in (*CLASSES, "Unheard of")}

    assert len(drawings) == len(CLASSES) + 1
    assert all(len(ElementTree.fromstring(drawing)) > 4 for drawing in drawings)


@pytest.mark.parametrize(
    ("kind", "figure"),
    [
        ("Lucius-pattern WARHOUND", "warhound"),
        ("Gutrippa Gargant", "great-gargant"),
        ("Questoris Styrix Banner", "knights"),
        ("Errax Stalker Banner", "knights"),
        ("Rapier", "engine"),
        ("", "engine"),
    ],
)
def test_a_clubs_class_is_drawn_as_the_one_that_it_is_named_after(kind, figure):
    assert figure_for(kind).id == figure


def test_a_drawing_is_served_in_the_colours_of_its_address(client):
    address = drawing_address("Reaver", Colours("#aa0001", "#00bb02", "#0000c3"))

    served = client.get(address)

    assert served["Content-Type"] == "image/svg+xml"
    assert {"#aa0001", "#00bb02", "#0000c3"} <= {
        part.get("fill") for part in ElementTree.fromstring(served.text).iter()
    }
    assert client.get(address.replace("aa0001", "red")).status_code == 404
    assert client.get(address.replace("reaver", "nothing")).status_code == 404
