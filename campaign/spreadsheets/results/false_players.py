"""Names that read well row by row, but together look like no player: a stand-in for a bye, or two partners."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection

from msgspec.structs import replace

from campaign.spreadsheets.questions import BadRow, OpenQuestions
from campaign.spreadsheets.results.odd_names import BYE, NOBODY, ask_about_stand_in, bare_name, stand_in
from campaign.spreadsheets.results.tables import GameRow, players_of
from rules_core.campaign.standings import LeagueGame
from sitekit.names import folded

_HINT = re.compile(
    r"^(no|not|free|auto) |^[(\[<-][\w -]+[)\]>-]$"
    r"|\b(bye|tb[acd]|nobody|none|ghost|dummy|ringer|spare|filler|placeholder|stand.?in|deleted|removed|absent"
    r"|empty|vacant|unknown|opponent|si(ts?|tting) out|sat out|rest(ing)?|odd|drop(ped|out))\b",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"(player|name|team|spieler|joueur|jugador) ?#?\d{1,3}", re.IGNORECASE)
_REGULAR = 3  # Games. Among players who all have as many, a name that is seen once stands out.
_AND = re.compile(r" (?:&|\+|/|and) ")


def without_stand_ins(rows: list[GameRow], known: Collection[str], doubts: OpenQuestions) -> list[GameRow]:
    """No list holds every club's word for a bye, so a name that never scores is judged by how it is used."""
    games: defaultdict[str, list[GameRow]] = defaultdict(list)
    for row in rows:
        for name in players_of(row.game):
            games[name].append(row)
    occasional = sum(len(own) < _REGULAR for own in games.values())
    settled: dict[int, GameRow | None] = {}
    for name, own in games.items():
        if name in known or stand_in(name) or not all((name,) in row.game.teams and row.game.teams[1] for row in own):
            continue
        stands_out = len(own) == occasional == 1 and own[0].game.scores
        is_dressed_up = stand_in(bare_name(name).casefold().removeprefix("the ")) in (BYE, NOBODY)  # “The Ringer”
        is_idle = all(_gains_nothing(name, row.game) for row in own)
        if not (is_dressed_up or (is_idle and (_HINT.search(name) or stands_out or _always_loses_alike(own)))):
            continue
        answer = ask_about_stand_in(name, [row.number for row in own], doubts, may_be_bye=True)
        for row in own if answer in ("bye", "omit") else ():
            other = row.game.teams[row.game.teams[0] == (name,)]
            is_bye = answer == "bye" and row.number not in settled
            settled[row.number] = replace(row, game=LeagueGame((other, ()), None, 0, "bye")) if is_bye else None
    return [kept for row in rows if (kept := settled.get(row.number, row))]


def without_template_rows(rows: list[GameRow], known: Collection[str]) -> list[GameRow]:
    """Where those who have played have real names, “Player 5” is a place that was never filled."""
    fought = {name for row in rows if any(row.game.scores or ()) for name in players_of(row.game)}
    numbered = {name for row in rows for name in players_of(row.game) if _NUMBERED.fullmatch(name)}.difference(known)
    if not fought or fought <= numbered:
        return rows
    unfilled = numbered - fought
    return [row for row in rows if row.game.winner is not None or unfilled.isdisjoint(players_of(row.game))]


def _gains_nothing(name: str, game: LeagueGame[str]) -> bool:
    team = game.teams.index((name,))
    return game.winner != team and not (game.scores and game.scores[team])


def _always_loses_alike(rows: list[GameRow]) -> bool:
    """To several players, as when a bye is worth 20-0."""
    scores = {max(row.game.scores or (0,)) for row in rows}
    return len({frozenset(row.game.teams) for row in rows}) > 1 and len(scores) == 1 and scores != {0}


def with_partners_apart(rows: list[GameRow], known: Collection[str], doubts: OpenQuestions) -> list[GameRow]:
    """“Ash & Cedar” is a team's name, unless one of them also plays alone or with someone else."""
    names = {name for row in rows for name in players_of(row.game)}
    parts = {name: _AND.split(name) for name in names.difference(known)}
    uses = Counter(folded(part) for each in (*parts.values(), known) for part in each)
    pairs = {name: each for name, each in parts.items() if len(each) == 2}
    doubtful = [row for row in rows if pairs.keys() & players_of(row.game)]
    if not any(uses[folded(part)] > 1 for each in pairs.values() for part in each):
        return rows
    text = f"Is a name such as “{min(pairs)}” two players?"
    options = {"two": "Yes, they are partners", "one": "No, it is one team’s name"}
    if doubts.ask("partners", text, options, rows=[row.number for row in doubtful]) == "one":
        return rows
    kept = []
    for row in rows:
        home, away = (tuple(part for name in team for part in pairs.get(name, [name])) for team in row.game.teams)
        if len(set(map(folded, home + away))) < len(home + away) or max(len(home), len(away)) > 2:
            doubts.bad_rows.append(BadRow(row.number, "Each side needs one or two players, each named once."))
        else:
            kept.append(replace(row, game=replace(row.game, teams=(home, away))))
    return kept
