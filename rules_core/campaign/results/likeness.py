"""How two versions of a battle's result differ, in what a campaign counts of them."""

from collections import Counter
from typing import Literal, TypeAlias

from msgspec.structs import replace

from rules_core.engine.result import Result, UnitResult

Likeness: TypeAlias = Literal["same", "shares", "adds", "differs"]


def likeness(old: Result | None, new: Result, side: str | None) -> Likeness:
    """What a player of `side` has done to a result, by turning `old` into `new`.

    - `same`: nothing, or they have given up a lost Titan of their own for dead.
    - `shares`: they have said which of their own Titans earned points that were already agreed.
    - `adds`: they have filled in what it left open, such as a killer or a fate.
    """
    if old is None or not (old.ended and new.ended) or (old.score, old.winner) != (new.score, new.winner):
        return "differs"
    found = {_of_unit(was, now, own=now.side == side) for was, now in zip(old.units, new.units, strict=True)}
    if "shares" in found and _credited(new, side) > new.score[side or ""]:
        found.add("adds")
    ranked: tuple[Likeness, ...] = ("differs", "adds", "shares")
    return next((each for each in ranked if each in found), "same")


def owns_up(old: Result | None, new: Result, side: str | None) -> bool:
    """Whether a player of `side` has only added losses of that side, and the enemies who earned them."""
    if old is None or not (old.ended and new.ended) or (old.score, old.winner) != (new.score, new.winner):
        return False
    others = [
        (was, now)
        for was, now in zip(old.units, new.units, strict=True)
        if was.service.destroyed or not now.service.destroyed or now.side != side
    ]
    return len(others) < len(new.units) and all(_of_unit(was, now, own=False) != "differs" for was, now in others)


def _of_unit(was: UnitResult, now: UnitResult, *, own: bool) -> Likeness:
    earlier, later = (Counter((each.victim, each.experience) for each in unit.earnings) for unit in (was, now))
    fate = was.service.fate or now.service.fate
    if earlier - later or was.damage != now.damage:
        return "differs"
    if replace(was.service, earned=now.service.earned, fate=fate) != now.service:
        return "differs"
    if fate and not was.service.fate and not (own and fate.escapable):
        return "adds"
    if earlier == later:
        return "same"
    return "shares" if own and not any(victim for victim, _ in later - earlier) else "adds"


def _credited(result: Result, side: str | None) -> int:
    earnings = (each for unit in result.units if unit.side == side for each in unit.earnings)
    return sum(each.experience for each in earnings if not each.victim)
