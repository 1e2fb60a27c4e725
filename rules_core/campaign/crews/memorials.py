"""What is remembered of a career, read back from its steps."""

from collections.abc import Iterable

from rules_core.campaign.crews.veterans import Veteran
from rules_core.crews.careers import Career
from rules_core.crews.records import Honour
from rules_core.crews.steps import Awarded, CareerStep, Honoured, HonourRemoved, Served


def honours_won(steps: Iterable[CareerStep]) -> list[Honour]:
    """Includes honours that were lost with their holder, but not those that an organiser removed."""
    won: list[Honour] = []
    for step in steps:
        if isinstance(step, Honoured):
            won.append(step.honour)
        elif isinstance(step, HonourRemoved) and (named := [each for each in won if each.name == step.name]):
            won.remove(named[-1])
    return won


def remembered(veteran: Veteran) -> Career:
    """A loss wipes a career. This is how it stood at that moment, with what its last battle earned."""
    last = career = Career(crew=veteran.opening, ladder=veteran.career.ladder)
    for _, step in veteran.taken:
        before, career = career, career.take(step)
        if not career.lost:
            last = career
        elif isinstance(step, Served) and not before.lost:
            last = before.take(Awarded(step.service.earned))
    return last
