"""Uses the builder as a player does, counting taps."""

from itertools import count

from tests.rules_core.titanicus.forces.lists import RULES


def panels_in(panel):
    return [panel, *(inner for child in panel.panels for inner in panels_in(child))]


class Builder:
    def __init__(self, force=None, legion=()):
        self.force, self.legion = force or RULES.blank("Iron Vanguard"), legion
        self.taps, self.summary, self._ids = 0, "", count(1)

    @property
    def report(self):
        return RULES.check(self.force)

    @property
    def panels(self):
        return panels_in(RULES.layout(self.force, self.legion))

    def panel(self, title):
        return next(panel for panel in self.panels if panel.key == title or panel.title.startswith(title))

    def field(self, title, name):
        return next(field for field in self.panel(title).fields if field.name == name)

    def offers(self, title, name):
        return [option.value for option in self.field(title, name).options if option.value]

    def buttons(self, title):
        return {button.label: button.sends for button in self.panel(title).buttons}

    def send(self, edit):
        edited = RULES.edit(self.force, edit, self.legion, lambda: f"t{next(self._ids)}")
        self.force, self.summary = edited.force, edited.summary

    def choose(self, title, **values):
        for name, value in values.items():
            self.send({"at": self.panel(title).key, "set": name, "value": value})
            self.taps += 2

    def press(self, title, label):
        self.send(self.buttons(title)[label])
        self.taps += 1
