"""Every weapon in the catalogue, set up to fire: for the odds benchmark, the agreement check and their tests."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.odds.exact import attacks_like, trial_battle
from rules_core.refusal import Refusal
from rules_core.titanicus.catalogue.cards import WeaponCard
from rules_core.titanicus.catalogue.knight_cards import KnightWeapon
from rules_core.titanicus.catalogue.loader import shipped_catalogue
from rules_core.titanicus.ruleset import TITANICUS

REAVER = {"left": "Gatling Blaster", "right": "Laser Blaster", "carapace": "Apocalypse Missile Launcher"}
# A target, where its tracks stand, and the facts of the shot.
SCENES: dict[str, tuple[Json, Json]] = {
    "shields up": ({"shields": 2}, {"range": "long"}),
    "shields down": ({"shields": 0}, {"range": "short"}),
    "crippled, from the rear": (
        {
            "shields": 0,
            "body": {"damage": 5, "critical": 1},
            "legs": {"damage": 6, "critical": 3},
            "weapons": {"left": "disabled"},
        },
        {"range": "short", "arc": "rear"},
    ),
}


@dataclass(frozen=True)
class Firing:
    name: str
    weapon: str
    log: Log[Any]
    entry: Json


def firings(*, scenes: Collection[str] = SCENES, least_dice: int = 1) -> Iterator[Firing]:
    """Each weapon against a Reaver in each of the `scenes`, plainly and in each of its firing modes."""
    for unit, weapon in _carriers(least_dice):
        target = {"id": "b", "class": "Reaver", "weapons": REAVER}
        red = {"banners" if "knights" in unit else "reinforcements": [unit]}
        sides = [{"id": "red", "force": red}, {"id": "blue", "force": {"reinforcements": [target]}}]
        start = Log.start(TITANICUS, {"type": "start", "ruleset": TITANICUS.id, "rules": "advanced", "sides": sides})
        for scene in scenes:
            tracks, facts = SCENES[scene]
            log = start.play({"type": "adjust", "unit": "b", "set": tracks})
            seen = set()
            for choice in attacks_like(log, {"unit": "a", "target": "b", **facts}):
                if (
                    weapon in choice.weapon
                    and "aim" not in choice.entry
                    and choice.way not in seen
                    and _allowed(log, choice.entry)
                ):
                    seen.add(choice.way)
                    yield Firing(f"{weapon}, {choice.way.lower()}, {scene}", weapon, log, choice.entry)


def banner_volley(force: Json) -> Firing:
    """The first weapon of a force's `knights`, at the rear of a Reaver whose shields are down."""
    values = {"against": "Reaver", "shields": "down", "range": "short", "arc": "rear", "cover": 0}
    log, like = trial_battle(TITANICUS, force, "knights", values)
    choice = next(attacks_like(log, like))
    return Firing(f"{choice.weapon}, from the rear", choice.weapon, log, choice.entry)


def _allowed(log: Log[Any], entry: Json) -> bool:
    """Some firing modes exist at one range only."""
    try:
        log.decide(entry)
    except Refusal as refusal:
        if refusal.code != "no_such_mode":
            raise
        return False
    return True


def _carriers(least_dice: int) -> Iterator[tuple[Json, str]]:
    for card in shipped_catalogue().weapons:
        if card.dice >= least_dice:
            yield _titan_with(card), card.name
    for weapon in shipped_catalogue().knight_weapons:
        if weapon.dice >= least_dice:
            yield _banner_with(weapon), weapon.name


def _banner_with(weapon: KnightWeapon) -> Json:
    """The smallest banner of the first kind that may carry it."""
    kind, arms = next(
        (kind, pattern.weapons)
        for kind in shipped_catalogue().banners
        for pattern in kind.patterns
        if weapon.name in (*pattern.weapons, *kind.upgrades) or weapon.court_only
    )
    knight = {"weapons": [*arms], "upgrades": [] if weapon.name in arms else [weapon.name]}
    return {"id": "a", "class": kind.name, "knights": [knight] * kind.size[0]}


def _titan_with(card: WeaponCard) -> Json:
    chassis, mount = next(
        (chassis, mount)
        for chassis in shipped_catalogue().chassis
        for mount in chassis.mounts
        if mount.rack in card.racks and mount.fixed in ("", card.name)
    )
    return {"id": "a", "class": chassis.name, "weapons": {mount.id: card.name}}
