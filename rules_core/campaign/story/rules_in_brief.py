"""A campaign's rules in plain sentences, worked out from its settings. Whatever is off is left out."""

from itertools import groupby

from msgspec import Struct

from rules_core.campaign.armoury.prices import Economy
from rules_core.campaign.season import Season
from rules_core.campaign.settings import TIE_BREAKS, Scoring, Settings
from rules_core.campaign.territories.events import MapRulesSet
from rules_core.crews.rules import BY_THE_BOOK, DEADLINESS, CrewRules
from rules_core.names import counted, listed

_PAIRING = {
    "swiss": "Each round, players meet an opponent who is close in points.",
    "round-robin": "Everyone plays everyone.",
    "challenges": "Nobody is paired: players challenge each other.",
}


class Rule(Struct, frozen=True):
    topic: str
    text: str


def rules_in_brief(season: Season) -> list[Rule]:
    settings, economy = season.settings, season.armoury.settings
    objectives = [objective.name for objective in season.objectives]
    topics = {
        "Rounds": [f"{counted(settings.rounds, 'round')}." if settings.rounds else "No set end.", *_games(settings)],
        "Points limit": _limits(settings),
        "Points floor": [f"{settings.floor:,} points."] if settings.floor else [],
        "Sides": _sides(settings),
        "Scoring": _scoring(settings.scoring),
        "Objectives": [f"Every battle also scores {listed(objectives, 'and')}."] if objectives else [],
        "Crews": _crews(settings, season.barracks.rules),
        "Damage": _damage(economy),
        "Armoury": _armoury(economy) if economy.armoury else [],
        "Map": _map(season.territories.rules) if economy.territories else [],
    }
    return [Rule(topic, " ".join(sentences)) for topic, sentences in topics.items() if sentences]


def _games(settings: Settings) -> list[str]:
    sentences, cap = [_PAIRING[settings.pairing]], settings.challenges_a_round
    if settings.check_in:
        sentences.append("Only those who have checked in are paired.")
    if settings.challenges and settings.pairing != "challenges":
        sentences.append("They may also challenge each other.")
    if settings.challenges and cap is not None:
        capped = f"Each player has {counted(cap, 'challenge')} a round for points, and any more are"
        sentences.append(f"{capped if cap else 'Challenges are'} for experience alone.")
    if settings.clubs_apart and settings.pairing == "swiss":
        sentences.append("Round 1 is drawn, and keeps club-mates apart.")
    if settings.tables:
        sentences.append(f"Games are on {counted(settings.tables, 'table')}, with as few repeats as possible.")
    return sentences


def _limits(settings: Settings) -> list[str]:
    steps = [next(run) for _, run in groupby(enumerate(settings.limits, start=1), key=lambda each: each[1])]
    figures = [f"{limit:,} from round {number}" if number > 1 else f"{limit:,} points" for number, limit in steps]
    return [f"{', then '.join(figures)}."] if figures else []


def _sides(settings: Settings) -> list[str]:
    if settings.at_war:
        return [f"A war between {listed(settings.sides, 'and')}, which one of them wins."]
    return [f"{listed(settings.sides, 'and')}."] if settings.sides else []


def _scoring(scoring: Scoring) -> list[str]:
    points = f"{scoring.win} for a win, {scoring.draw} for a draw, {scoring.loss} for a loss, {scoring.bye} for a bye."
    if scoring.per_vp:
        points += f" Each victory point adds {scoring.per_vp}, and a bye or forfeit gives {scoring.walkover_vp} VP."
    ties = ", then ".join(TIE_BREAKS[each] for each in scoring.tie_breaks)
    return [points, f"Ties go by {ties}."] if ties else [points]


def _crews(settings: Settings, rules: CrewRules) -> list[str]:
    sentences = ["Veterans are welcome." if settings.veterans == "welcome" else "Every crew starts at 0 experience."]
    if not settings.crews_progress:
        return [*sentences, "Games give no experience, and nothing carries from one to the next."]
    bonuses = {"marching": rules.for_marching, "surviving": rules.for_surviving, "an objective": rules.for_objectives}
    if earned := [f"{amount} for {deed}" for deed, amount in bonuses.items() if amount]:
        sentences.append(f"Extra experience: {listed(earned, 'and')}.")
    if rules.deadliness != BY_THE_BOOK.deadliness:
        sentences.append(f"Losses that kill a crew: {DEADLINESS[rules.deadliness].lower()}.")
    if rules.story_only:
        sentences.append("Honours change nothing in play.")
    if rules.free_choice:
        sentences.append("Honours are picked with no roll.")
    if rules.added or rules.ladder != BY_THE_BOOK.ladder:
        sentences.append("The club has its own ladder or honours.")
    return sentences


def _map(rules: MapRulesSet) -> list[str]:
    taker = "the winner’s side" if rules.control == "sides" else "the winner"
    staking = f"Players stake a territory on a battle, and {taker} takes it."
    return [staking, "It must border what the attacker holds."] if rules.bordering else [staking]


def _damage(economy: Economy) -> list[str]:
    prices = f"cost {economy.structure:,} a Structure point and {economy.critical:,} a critical"
    carried = [
        "Structure and criticals carry into the next battle.",
        f"Repairs {prices if economy.armoury else 'are free'}.",
    ]
    return carried if economy.damage else []


def _armoury(economy: Economy) -> list[str]:
    sentences = [
        f"Each player starts with {economy.opening:,} armoury points.",
        f"A battle pays {economy.per_battle:,}. A win adds {economy.per_win:,}, and a draw {economy.per_draw:,}.",
        f"A lost Titan gives back {economy.salvage}% of its points, and a new one costs {economy.replacement}%.",
    ]
    if economy.limit_rises:
        sentences.append("A rise in the points limit is paid into every armoury.")
    if economy.catch_up:
        sentences.append(f"Each round, a player gets {economy.per_win_behind:,} for each win behind the leader.")
    return sentences
