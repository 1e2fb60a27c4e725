"""Random legal forces of the older games, and the ways in which people write them down."""

from collections import Counter
from itertools import count

GAMES = ("titan-legions", "titanicus-ii")
NAMES = ("Iron Vigil", "Dies Irae", "Old Faithful", "Right Hand of Terra", "Lupa", "Crown of Dawn", "Gorbag’s Pride")


def a_legal_force(game, random):
    """Made with the builder, from what it allows. Every mount that usually has a weapon gets a random one."""
    rules, ids = game.forces, count(1)
    force = rules.blank("Ember Host")

    def send(at, name, value):
        return rules.edit(force, {"at": at, "set": name, "value": value}, (), lambda: f"u{next(ids)}").force

    def fields(key):
        return next(panel for panel in rules.outline(force, (), key).walk() if panel.key == key).fields

    force = send("force", "limit", None)
    for turn in range(random.randint(1, 4)):
        adding = [field for field in fields("force") if field.role == "add" and field.options]
        field = random.choice(adding[1:] or adding) if turn else adding[0]
        force = send("force", field.name, random.choice(field.options).value)
    for key in [panel.key for panel in rules.outline(force, ()).walk() if panel.unit]:
        force = send(key, "name", random.choice(NAMES) if random.random() < 0.5 else None)
        for name in [field.name for field in fields(key) if field.role == "weapon" and not field.rare]:
            if options := [
                each.value for field in fields(key) if field.name == name for each in field.options if each.value
            ]:
                force = send(key, name, random.choice(options))
    return force


def cards_in(game, force):
    """Each card's name and price, with the class, own name and weapons of each of its units."""
    mustered = {card.id: card for card in game.forces.muster(force)}
    lines = {line.id: line for line in game.forces.check(force).units}
    for card in force["cards"]:
        units = [card, *card.get("others", ())]
        yield (
            card["card"],
            sum(mustered[unit["id"]].points for unit in units),
            [
                (lines[unit["id"]].kind, unit.get("name") or "", sorted(lines[unit["id"]].equipment[len(units) > 1 :]))
                for unit in units
            ],
        )


def _counted(weapons, form):
    return [form.format(name=name, n=n) if n > 1 else name for name, n in Counter(weapons).items()]


def _forum(kind, name, weapons, price):
    yield f"[b]{kind}[/b]" + f' "{name}"' * bool(name) + f" [{price:,}pts]" * bool(price)
    yield from (f"    • {weapon}" for weapon in _counted(weapons, "{n}x {name}"))


def _chat(kind, name, weapons, price):
    head = f"**{name}** ({kind})" if name else f"**{kind}**"
    yield f"- {head}" + f": {', '.join(_counted(weapons, '{name} x{n}'))}" * bool(weapons) + f" - {price}" * bool(price)


def _thumbs(kind, name, weapons, price):
    yield (
        f"“{name}” " * bool(name)
        + kind.lower()
        + f" with {' and '.join(_counted(weapons, '{n} {name}s')).lower()}" * bool(weapons)
    )


def _flat(kind, name, weapons, price):
    yield f"{name} - " * bool(name) + kind.upper() + f" {price} points" * bool(price)
    yield from map(str.upper, weapons)


def _brackets(kind, name, weapons, price):
    yield f"1x {kind}" + f" '{name}'" * bool(name) + f" ({' / '.join(weapons)})" * bool(weapons)


LAYOUTS = {"forum": _forum, "chat": _chat, "thumbs": _thumbs, "flat": _flat, "brackets": _brackets}


def typed(game, force, layout):
    write, lines = LAYOUTS[layout], [f"{force['name']} ({game.name})", ""]
    for card, price, units in cards_in(game, force):
        if len(units) > 1:
            lines += write(card, "", [], price)
        for kind, name, weapons in units:
            lines += write(kind, name, weapons, 0) if len(units) > 1 else write(card, name, weapons, price)
    return "\n".join([*lines, f"Total: {game.forces.check(force).points:,}"])
