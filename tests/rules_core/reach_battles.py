"""Battles that between them field every honour, and every weapon that has a rule of its own. No force is legal."""

from functools import cache

import msgspec
from msgspec.structs import replace

from rules_core.battle.state import Fielded
from rules_core.boons import Boon
from rules_core.crews.honours import honours_of
from rules_core.engine.log import Log
from rules_core.registry import ruleset_named
from rules_core.titan_legions.battle.units import location_key, testers
from rules_core.titan_legions.figures import DamageRow, DamageTable, Figures
from rules_core.titanicus.battle.scoring.tertiary import FACTS
from rules_core.titanicus.figures import Trait
from tests.rules_core.titan_legions.battle.attack.support import TITAN, weapons
from tests.rules_core.titanicus.battle.random_play import LOADOUTS
from tests.rules_core.titanicus.battle.support import VORTEX, WARP, gun

MEGA_PARTS = ("head", "hull", "boiler", "tracks", "bridge-1", "gun-decks-1", "gun-decks-2")


def _veterans(faction="imperial", weapon="left"):
    names = [f"{honour.name} ({weapon})" if honour.names_weapon else honour.name for honour in honours_of(faction)]
    return {"experience": 999, "honours": names}


def _started(ruleset, red, blue, **options):
    sides = [{"id": "red", "force": red}, {"id": "blue", "force": blue}]
    return Log.start(ruleset_named(ruleset), {"type": "start", "ruleset": ruleset, "sides": sides, **options})


def _refitted(log, **changes):
    """The battle, with other figures and more `boons` for the units of these ids."""

    def refit(unit):
        own = dict(changes.get(unit.card.id, {}))
        boons = (*unit.card.boons, *own.pop("boons", ()))
        figures = replace(unit.card.figures, **own)
        return Fielded(unit.side, replace(unit.card, figures=figures, boons=boons), log.ruleset.battles.tracks(figures))

    setup = replace(log.state.setup, units=tuple(map(refit, log.state.setup.units)))
    return Log.replay(log.ruleset, setup, log.records)


def _cards(**cards):
    return {
        "cards": [{"id": name, **(card if isinstance(card, dict) else {"card": card})} for name, card in cards.items()]
    }


@cache
def titan_legions():
    unlike = {
        (
            each.special,
            each.traits,
            each.melee and (each.melee.special, each.melee.grab is None),
            *(shot.special for shot in each.shots),
            any(shot.barrage_dice for shot in each.shots),
        ): each
        for each in weapons().values()
    }
    arsenal = {"left": weapons()["Gatling Blaster"]} | {f"mount-{n}": each for n, each in enumerate(unlike.values())}
    fire_table = DamageTable(name="fire", rows=(DamageRow(roll=1),))
    tabled = msgspec.convert({"name": "Tabled"} | TITAN, Figures)
    warlord, phantom = {"card": "Warlord", "crew": _veterans()}, {"card": "Phantom", "crew": _veterans("eldar")}
    arms = _started(
        "titan-legions",
        _cards(warlord=warlord),
        _cards(phantom=phantom, gargant="Great Gargant", mob="Goff Clan", tanks="Bonebreaka Squadron"),
    )
    mega, warhound = (
        {"card": "Mega-Gargant", "crew": _veterans("ork", "Deth Kanon")},
        {"card": "Warhound", "crew": _veterans()},
    )
    emperors = _started(
        "titan-legions",
        _cards(
            imperator="Imperator",
            warhound=warhound,
            knights="Knight Household",
            baron="Knight Baron",
            garrison="Goff Clan",
        ),
        _cards(mega=mega, mob="Goff Clan", mekboy="Mekboy Gargant", phantom=phantom | {"weapons": {"left": "Pulsar"}}),
    )
    failed_tests = {f"{location_key(name)}/morale": [1] for name in testers(emperors.state.units["knights"])}
    charted = {"card": "Warhound", "values": {"use_chart": True}}
    duel = _started(
        "titan-legions",
        _cards(warlord=warlord),
        _cards(gargant="Great Gargant", mega=mega, reaver="Reaver", hound=charted),
    )
    harpoons = dict.fromkeys(("left", "right", "left-carapace", "right-carapace"), weapons()["Harpoon Missile"])
    bare = {"protection": "none", "shields": 0, "shield_die": 0, "weapons": {"gun": weapons()["Bolters"]}}
    return [
        _refitted(
            duel,
            warlord={"weapons": harpoons},
            gargant=bare | {"fire_table": fire_table},
            mega=bare,
            reaver=bare,
            hound=bare,
        ).play(
            {"type": "adjust", "unit": "gargant", "set": {"fires": 1}},
            {"type": "adjust", "unit": "mega", "set": {"locations": dict.fromkeys(MEGA_PARTS, "damaged")}},
        ),
        _refitted(
            arms,
            warlord={"weapons": arsenal},
            gargant={
                "grids": tabled.grids,
                "locations": tabled.locations,
                "tables": tabled.tables,
                "fire_table": fire_table,
            },
            tanks={"flight": "flyer"},
        ).play({"type": "adjust", "unit": "gargant", "set": {"fires": 1}}),
        _refitted(emperors, phantom={"protection": "void-shields", "shields": 1}, warhound={"shields": 0}).play(
            {"type": "order", "unit": "phantom", "order": "charge"},
            {"type": "embark", "unit": "garrison", "carrier": "imperator"},
            {"type": "morale", "unit": "knights", "answers": failed_tests, "modifiers": {"morale": {"amount": -9}}},
            {"type": "adjust", "unit": "phantom", "set": {"shields": 0}},
        ),
    ]


@cache
def titanicus_ii():
    red = _cards(
        warlord={"card": "Warlord", "crew": _veterans(), "weapons": {"right": "Chainfist"}},
        hound={"card": "Warhound", "crew": _veterans()},
    )
    untabled = {"card": "Reaver", "values": {"shields": 0, "chart": "", "front": [], "side": [], "rear": []}}
    blue = _cards(reaver=untabled, imperator="Imperator")
    return [_started("titanicus-ii", red, blue, rules="advanced")] * 2


@cache
def titanicus_2018():
    def titan(name, kind, *arms, **more):
        return {
            "id": name,
            "class": kind,
            "weapons": dict(zip(("left", "right", "carapace"), arms, strict=False)),
            **more,
        }

    banner = {"id": "knights", "class": "Questoris", "knights": [{"weapons": arms} for arms in LOADOUTS]}
    red = [
        titan(
            "reaver",
            "Reaver",
            "Gatling Blaster",
            "Reaver Titan Chainfist",
            "Warp Missile Support Rack",
            crew=_veterans(),
        ),
        titan("hound", "Warhound", "Inferno Gun", "Natrix Shock Lance", crew=_veterans()),
        titan("pup", "Warhound", "Plasma Blastgun", "Turbo Laser Destructor"),
    ]
    blue = [
        titan("warlord", "Warlord", "Mori Quake Cannon", "Conversion Beam Extirpator", "Apocalypse Missile Launchers")
    ]
    forces = {"reinforcements": red}, {"reinforcements": blue, "banners": [banner]}
    log = _started("titanicus-2018", *forces, rules="advanced")
    odd = {
        "left": gun("Claw", 3, 9, (8, 12), (2, 2), "impale"),
        "tail": gun("Lance", 6, 1, (8, 12), (2, 2), "shock", "bypass"),
        "rack": WARP,
        "right": gun("Beam", 3, 9, (8, 12), (2, 2), Trait("beam", 1), "psi"),
        "carapace": VORTEX,
    }
    hooks = {"extra saves": 3, "reactor pick": 3, "repair die": 1, "vent dice": 1, "shrug": 3}
    mending = [Boon(name="Mending", on="mending", amount=3)]
    wargear = [Boon(name=on.title(), on=on, amount=amount) for on, amount in hooks.items()]
    secrets = {fact.objective for fact in FACTS.values()} | {"Vengeance", "Dark Pledge"}
    wounds = {"head": {"critical": 3}, "legs": {"critical": 1, "damage": 2}, "reactor": 3}
    hand = ("Sabotage", "The Miracle of Mars", "Endurance of Terra")
    court = banner | {"seneschal": True, "quality": "Banner of the High King"}

    def led_by(trait, *entries):
        own = {"reinforcements": [red[2] | {"seniores": True, "trait": trait}]}
        begun = _started("titanicus-2018", own, {"reinforcements": blue, "banners": [court]}, mission="Hold the Ridge")
        return begun.play(*entries, *({"type": "destroyed", "unit": unit} for unit in ("knights", "warlord")))

    def holding(*names, played=()):
        own = {"reinforcements": [red[2] | {"seniores": True, "trait": "Careful Planner"}]}
        return _started("titanicus-2018", own, {"reinforcements": blue}, rules="advanced", stratagems="automatic").play(
            *({"type": "secret", "side": "red", "name": name} for name in names),
            *({"type": "stratagem", "side": side, "name": name} for side, name in played),
        )

    assets = (("red", "Plasma Generator"), ("blue", "Titan Hunter Infantry"))
    return [
        holding("Titan Hunter Infantry", played=assets),
        holding("Maniple of One", "Decisive Action", played=[("red", "Opening Salvo")]),
        _started(
            "titanicus-2018",
            {"reinforcements": [red[2] | {"seniores": True, "trait": "Steadfast"}]},
            {"reinforcements": [blue[0] | {"seniores": True, "trait": "Dominant Strategist"}]},
            rules="advanced",
            stratagems="automatic",
        ).play({"type": "adjust", "unit": "pup", "set": {"head": {"critical": 3}}}),
        led_by("Paragon of Conquest"),
        led_by("Enduring Hatred"),
        led_by("Black Banner", {"type": "secret", "side": "red", "name": "Titanic Decapitation"}),
        log.play(
            {"type": "secret", "side": "red", "name": "A Quick Kill"},
            {"type": "destroyed", "unit": "warlord"},
            {"type": "stratagems", "mode": "automatic"},
            *({"type": "secret", "side": "red", "name": name} for name in hand),
            {"type": "stratagem", "side": "red", "name": "Enhanced Coolant", "targets": ["pup"]},
            {"type": "adjust", "unit": "reaver", "set": {"legs": {"critical": 1}}},
        ),
        _refitted(
            log, pup={"weapons": odd}, hound={"weapons": odd}, warlord={"boons": wargear}, knights={"boons": mending}
        ).play(
            {"type": "adjust", "unit": "knights", "change": {"damage": 1}},
            {"type": "adjust", "unit": "reaver", "set": {"shields": 0}},
            *({"type": "secret", "side": side, "name": name} for name in sorted(secrets) for side in ("red", "blue")),
            {"type": "adjust", "unit": "warlord", "set": wounds},
            {"type": "squadron", "units": ["hound", "pup"]},
        ),
        # Left to chance, a Titan with a melee weapon seldom charges, and every battle is played again until one does.
        log.play({"type": "order", "unit": "reaver", "order": "charge", "issued": True}),
    ]


BATTLES = {"titanicus-2018": titanicus_2018, "titan-legions": titan_legions, "titanicus-ii": titanicus_ii}
