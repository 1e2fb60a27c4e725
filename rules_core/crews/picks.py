"""Which honours a crew may take (Titan Legions, Battle Honours)."""

from collections.abc import Collection

from msgspec.structs import replace

from rules_core.crews.honours import honour_named
from rules_core.crews.records import Berth, Crew, Honour, HonourList
from rules_core.crews.rules import BY_THE_BOOK, CrewRules
from rules_core.names import listed
from rules_core.refusal import Refusal

LIST_NAMES: dict[HonourList, str] = {"crew": "crew skill", "commander": "commander skill", "upgrade": "upgrade"}
ANY_LIST: tuple[HonourList, ...] = tuple(LIST_NAMES)


def lists_for(roll: int) -> tuple[HonourList, ...]:
    """The lists that a 2D6 total opens."""
    if not 2 <= roll <= 12:
        raise Refusal("bad_roll", f"Two dice cannot total {roll}. Give 2 to 12.")
    if roll <= 3 or roll >= 11:
        return ANY_LIST
    return ("crew",) if roll <= 5 else ("commander",) if roll <= 8 else ("upgrade",)


def objection(honour: Honour, crew: Crew, berth: Berth) -> str | None:
    """Why this crew cannot take the honour, whatever it rolled."""
    if not honour.repeatable and any(held.name == honour.name for held in crew.honours):
        return "it cannot be taken twice"
    if honour.not_for in berth.tags:
        return f"it is not for the {honour.not_for} class"
    if honour.only_for and honour.only_for not in berth.tags:
        return f"it is only for the {honour.only_for} class"
    return None


def legal_picks(
    crew: Crew, berth: Berth, lists: Collection[HonourList], rules: CrewRules = BY_THE_BOOK
) -> tuple[Honour, ...]:
    """The honours open to the crew on these lists. If none is left there, the player may choose from any list."""
    allowed = tuple(honour for honour in rules.honours(berth.faction) if not objection(honour, crew, berth))
    return allowed if rules.free_choice else tuple(honour for honour in allowed if honour.list in lists) or allowed


def pick(
    written: str, crew: Crew, berth: Berth, lists: Collection[HonourList], rules: CrewRules = BY_THE_BOOK
) -> Honour:
    """The honour written as `Legend` or `Accurate (left)`, or a refusal that says why the crew cannot take it."""
    honour = honour_named(written, rules.honours(berth.faction))
    legal = [choice.name for choice in legal_picks(crew, berth, lists, rules)]
    if honour.name not in legal:
        why = objection(honour, crew, berth) or f"the roll gives only the {listed(map(LIST_NAMES.get, lists))} list"
        cure = f"Pick {listed(legal)}." if legal else "No honour is left to take."
        raise Refusal("illegal_honour", f"{honour.name} is not open to this crew: {why}. {cure}")
    return with_weapon(honour, honour.weapon, berth)


def with_weapon(honour: Honour, written: str, berth: Berth) -> Honour:
    """The honour, tied to the mount that `written` names: see `Berth.mount_named`."""
    if not honour.names_weapon or not berth.mounts:
        return replace(honour, weapon="")
    if mount := berth.mount_named(written):
        return replace(honour, weapon=mount)
    raise Refusal("unknown_weapon", f"{honour.name}: there is no weapon “{written}”. Use {listed(berth.mounts)}.")
