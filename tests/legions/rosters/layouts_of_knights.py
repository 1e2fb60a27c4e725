"""Random legal Households, and the ways in which builders and people write them."""

from tests.legions.rosters.layouts import CARDS, RULES

KINDS = ("Questoris Banner", "Cerastus Banner", "Acastus Banner", "Armiger Banner")


def legal_household(random):
    while True:
        banners = [_banner(random, number) for number in range(random.randint(3, 5))]
        banners[0] |= {"seneschal": True}
        force = {
            "household": {
                "allegiance": random.choice(CARDS.households.offered).name,
                "house": random.choice(CARDS.houses.offered).name,
            },
            "lances": [{"banners": banners[:3]}],
            "banners": banners[3:],
        }
        if RULES.check(force).legal:
            return force


def _banner(random, number):
    kind = CARDS.banners.named(random.choice(KINDS))
    pattern = random.choice([each.name for each in kind.patterns if each.name.isalpha() and each.name != "Asterius"])
    return {"id": f"b{number}", "class": kind.name, "knights": [{"pattern": pattern}] * random.randint(*kind.size)}


def _layout(form, lance, apart):
    def line(banner):
        size, rank = len(banner["knights"]), " (Seneschal)" * ("seneschal" in banner)
        family, pattern = banner["class"].split()[0], banner["knights"][0]["pattern"]
        text = form.format(family=family, pattern=pattern, size=size, others=size - 1, rank=rank)
        return "\n".join(line for line in text.splitlines() if "0x" not in line)

    def write(force):
        household, free = force["household"], force["banners"]
        lines = [household["allegiance"], f"House {household['house']}", lance]
        return "\n".join([*lines, *map(line, force["lances"][0]["banners"]), *[apart] * bool(free), *map(line, free)])

    return write


KNIGHT_LAYOUTS = {
    "battlescribe": _layout(
        "{family} Knight Banner{rank}\n. Lord Scion: {family} Knight {pattern}\n"
        ". {others}x Scion Martial: {family} Knight {pattern}",
        "++ Lance (Household) ++",
        "+ Freeblades +",
    ),
    "new recruit": _layout(
        "{family} Knight Banner{rank}:\n• 1x Lord Scion: {pattern}\n• {others}x Scion Martial: {others} with {pattern}",
        "# ++ Lance ++",
        "## Freeblades",
    ),
    "bullets": _layout("{family} banner{rank}\n- {pattern} x{size}", "Lance 1", "Freeblades:"),
    "families": _layout("{size} {family} {pattern}s{rank}", "First lance", "Support"),
    "patterns": _layout("- {size}x Knight {pattern}{rank}", "LANCE", "FREEBLADES"),
}
