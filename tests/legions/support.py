"""Forces and players for the tests of this app."""

from django.contrib.auth.models import User

from legions.forces import selectors, services

RULESET = "titanicus-2018"
HOUND_ARMS = {"left": "Vulcan Megabolter", "right": "Plasma Blast Gun"}


def a_player(name="ada"):
    return User.objects.create_user(name)


def a_document(**hound):
    """One armed Warhound, legal in a Titanic Clash."""
    unit = {"id": "hound", "name": "Ember", "class": "Warhound", "weapons": HOUND_ARMS} | hound
    return {"ruleset": RULESET, "name": "Patrol", "mission": "titanic-clash", "reinforcements": [unit]}


def a_force(owner, **hound):
    return services.create_force(owner=owner, document=a_document(**hound))


def panel_titled(force, title):
    return next(panel for panel in selectors.layout_of(force).walk() if panel.title == title)


def setting(force, title, name, value):
    return {"at": panel_titled(force, title).key, "set": name, "value": value}


def pressing(force, title, label):
    return next(button.sends for button in panel_titled(force, title).buttons if button.label == label)


def names_in(force):
    return [unit.name for unit in selectors.report_of(force).units]
