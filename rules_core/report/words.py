"""A report in sentences, for its page and for a chat."""

from collections.abc import Iterator

from rules_core.direction import isolated
from rules_core.names import counted, listed
from rules_core.report.damage import Dealt
from rules_core.report.luck import Luck
from rules_core.report.report import BattleReport, Kill

WEAPONS_IN_CHAT = 3


def headline(report: BattleReport) -> str:
    first, second = sorted(report.sides, key=lambda side: side.id != report.winner)
    score = f"{first.score} to {second.score}"
    if report.winner:
        return f"{first.name} beat {second.name}, {score}"
    if report.ended:
        return f"{first.name} drew with {second.name}, {score}"
    return f"{first.name} against {second.name}, {score} in {report.round_word} {report.rounds[-1].round}"


def kill_told(kill: Kill) -> str:
    by = f" by {kill.by}" if kill.by else ""
    weapon = f" ({kill.weapon})" if kill.weapon else ""
    return f"{kill.unit} destroyed{by}{weapon}" + (f": {kill.fate.lower()}" if kill.fate else "")


def harm_told(dealt: Dealt) -> str:
    return ", ".join(f"{kind} {amount}" for kind, amount in dealt.harm.items()) or "No damage"


def luck_told(luck: Luck) -> str:
    total = luck.total
    if not total.dice:
        return "No dice were logged."
    rolled = f"{counted(total.successes, 'success', 'successes')} from {counted(total.dice, 'die', 'dice')}"
    told = f"{rolled}, against {total.expected:.1f} expected."
    if luck.percentile is None:
        return f"{told} Too few to judge."
    return f"{told} {luck.verdict.capitalize()}: about {luck.percentile} in 100 would roll worse."


def chat_text(report: BattleReport) -> str:
    return isolated("\n".join(_chat_lines(report)))


def _chat_lines(report: BattleReport) -> Iterator[str]:
    yield headline(report)
    if report.mission and report.scored_in_rounds:
        yield report.mission.name
    if len(marks := report.marks()) > 2:
        yield from ("", f"Score by {report.round_word} ({listed((side.name for side in report.sides), 'to')})")
        yield from (f"{mark.label}: {listed(mark.score.values(), 'to')}" for mark in marks[1:])
    if report.kills:
        yield from ("", "Kills")
        yield from (f"{report.round_word.capitalize()} {kill.round}: {kill_told(kill)}" for kill in report.kills)
    for side in report.sides:
        best = [dealt for dealt in side.damage if dealt.unit and dealt.harm][:WEAPONS_IN_CHAT]
        if best or side.luck.total.dice:
            yield from ("", side.name)
            yield from (f"{dealt.unit}, {dealt.weapon}: {harm_told(dealt)}" for dealt in best)
            yield f"Dice: {luck_told(side.luck)}"
