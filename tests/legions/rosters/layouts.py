"""Random legal forces, and the ways in which builders and people write them."""

from collections import Counter

from rules_core.titanicus.force_rules import TitanicusForces

RULES = TitanicusForces()
CARDS = RULES.catalogue
WORDS = {1: "a", 2: "two", 3: "three"}


def legal_force(random):
    while True:
        kind, legio = random.choice(CARDS.maniples.offered), random.choice(CARDS.legios.offered)
        classes = [*kind.mandatory, *kind.optional[: random.randrange(3)]]
        titans = [_titan(random, name, number) for number, name in enumerate(classes)]
        random.choice(titans)["seniores"] = True
        force = {
            "allegiance": random.choice(["loyalist", "traitor"]),
            "maniples": [{"type": kind.name, "legio": legio.name, "units": titans}],
            "reinforcements": [
                _titan(random, random.choice(CARDS.chassis.offered).name, 9) for _ in range(random.randrange(2))
            ],
        }
        if RULES.check(force).legal:
            return force


def _titan(random, name, number):
    weapons = {
        mount.id: mount.fixed
        or random.choice([card.name for card in CARDS.weapons if mount.rack in card.racks and not card.legio])
        for mount in CARDS.chassis.named(name).mounts
    }
    wargear = [random.choice(CARDS.wargear.offered[:15]).name] if random.random() < 0.15 else []
    return {"id": f"u{number}", "class": name, "weapons": weapons, "wargear": wargear}


class Written:
    """What every layout says about a force. A Titan is its class, its price, and its items with their counts."""

    def __init__(self, force):
        report, [maniple] = RULES.check(force), force["maniples"]
        prices = {unit.id: unit.points for unit in report.units}
        self.side, self.total = force["allegiance"].title(), report.points
        self.maniple, self.legio = CARDS.maniples.named(maniple["type"]).title, f"Legio {maniple['legio']}"
        self.members, self.others = (
            [(unit["class"], prices[unit["id"]], self._items(unit)) for unit in units]
            for units in (maniple["units"], force["reinforcements"])
        )
        self.subtotal = sum(price for _, price, _ in self.members)

    def _items(self, unit):
        return Counter([*unit["weapons"].values(), *unit["wargear"], *["Princeps Seniores"] * ("seniores" in unit)])

    def titans(self, form, item="{count}x {name}", between=", ", apart="Reinforcements"):
        def line(kind, price, items):
            gear = (
                name if count == 1 else item.format(name=name, count=count, word=WORDS[count])
                for name, count in items.items()
            )
            return form.format(kind=kind, price=price, gear=between.join(gear))

        lines = [line(*titan) for titan in self.members] + [apart] * bool(self.others)
        return "\n".join(lines + [line(*titan) for titan in self.others])


def battlescribe(force, bold="{}"):
    lines = [
        f"++ Battlegroup (Battlegroup) [{force.total:,} Points] ++",
        "+ Allegiance +",
        force.side,
        "+ Maniple +",
        f"{force.maniple} [{force.subtotal:,} Points]",
    ]
    titans = force.titans(". {kind} Titan [{price} Points]: {gear}", apart=bold.format("+ Titan +"))
    total = bold.format(f"++ Total: [{force.total:,} Points] ++")
    return "\n".join([*map(bold.format, lines), f". Titan Legion: {force.legio} (Dark Tide)", titans, total])


def web_page(force):
    form = (
        '<li><h4>{kind} Titan [{price} Points]</h4><p><b>Selections:</b> {gear}</p><p class="rule-names">Blast</p></li>'
    )
    return (
        "<!DOCTYPE html><html><head><style>p {}</style></head><body>"
        f"<h1>Hunt (Adeptus Titanicus 2018) [{force.total} Points]</h1><ul><li><h4>{force.side}</h4></li>"
        f"<li><h4>{force.maniple}</h4><ul><li>Titan Legion<p>Selections: {force.legio}</p></li>"
        f"{force.titans(form, apart='</ul></li>')}</ul><br></body></html>"
    )


LAYOUTS = {
    "battlescribe": battlescribe,
    "forum": lambda force: battlescribe(force, "[size=125][b]{}[/b][/size]"),
    "chat": lambda force: battlescribe(force, "**__{}__**"),
    "web page": web_page,
    "summary": lambda force: (
        f"{force.side}\nCategories: Allegiance\n{force.maniple} [{force.subtotal} Points]\n"
        f"Titan Legion\nSelections: {force.legio}\n"
        + force.titans(
            "{kind} Titan [{price} Points]\nSelections: {gear}\nCategories: Titan", apart="Titan [200 Points]"
        )
    ),
    "new recruit": lambda force: (
        f"Battlegroup - Hunt - [{force.total} pts]\n# ++ Battlegroup ++ [{force.total} pts]\n"
        f"## Allegiance\n{force.side}\n## Maniple\n{force.maniple}: Titan Legion ({force.legio} (Dark Tide))\n"
        + force.titans("• 1x {kind} Titan [{price} pts]: {gear}", apart="## Titan")
    ),
    "bullets": lambda force: (
        f"{force.legio}, {force.side}\n\n{force.maniple} - {force.subtotal}pts\n"
        + force.titans("\n{kind} - {price}pts\n- {gear}", "{name} x{count}", "\n- ")
    ),
    "flat": lambda force: "\n".join(
        [
            force.maniple,
            force.titans("{kind}\n{gear}", "{count} {name}", "\n"),
            f"Total {force.total}",
            force.side,
            force.legio,
        ]
    ).lower(),
    "prices first": lambda force: (
        f"{force.total}pts {force.side} {force.legio}\n{force.maniple}\n"
        + force.titans("{price} {kind} ({gear})", between=" / ")
    ),
    "prices last": lambda force: (
        f"{force.side}\n{force.maniple} ({force.legio})\n"
        + force.titans("1. {kind} w/ {gear} = {price}", between=" + ")
    ),
    "in words": lambda force: (
        f"A {force.side} {force.maniple} of {force.legio}. "
        + force.titans("A {kind} with {gear}.", "{word} {name}", " and ", "Reinforced by").replace("\n", " ")
    ),
}
