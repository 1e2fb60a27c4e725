"""Short ways to change and read a catalogue."""

from catalogues import selectors, services


def save(catalogue, kind, name, **fields):
    services.save_cards(catalogue=catalogue, actor=catalogue.owner, cards={kind: [{"name": name, **fields}]})


def card(catalogue, kind, name):
    catalogue.refresh_from_db()
    held = selectors.kind_in(catalogue, kind)
    return held.in_full(next(each for each in held.cards if each["name"] == name))
