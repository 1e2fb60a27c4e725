"""Guesses what each column holds from its heading, in the words that clubs and their programs use."""

import re
from collections.abc import Callable, Iterator

from campaign.spreadsheets.cells import is_number, is_score_pair, read_pair
from campaign.spreadsheets.grids import GridRow
from campaign.spreadsheets.results.sentences import may_tell_a_score
from campaign.spreadsheets.results.statuses import UNKNOWN, meaning_of, split_score
from rules_core.names import name_key

_FIRST = (
    "1|a|i|one|first|1st|home|red|attacker|attacking|for|my|own|your|left|winner|winning|loyalist|scored"
    "|heim|local|domicile|casa|thuis|hemma"
)
_SECOND = (
    "2|b|ii|two|second|2nd|away|blue|defender|defending|against|opponent|opp|their|right|loser|losing|traitor|conceded"
    "|visitor|guest|gast|auswarts|gegner|exterieur|visiteur|adversaire|visitante|rival|oponente|ospite|avversario"
    "|uit|tegenstander|borta|przeciwnik|adversario|соперник"
)
_PLAYER = (
    "(player|user|nick|display|full|screen|real)?name|player|p|user|nick|handle|alias|participant|competitor|entrant"
    "|member|princeps|commander|spieler|joueur|jugador|jogador|giocatore|speler|spelare|gracz|игрок"
)
_TEAM = "teamname|team|mannschaft|equipe|equipo"
ARMY = "side|legio|legion|force|army|faction|household|allegiance"
VP = (
    "(total|final|game|match|battle)?(victorypoints?|victorypts|vps|vp|scores|score)(total|scored|earned)?|scoreline"
    "|s|siegpunkte|sp|pv|pointsdevictoire|puntosdevictoria"
)
_POINTS = (
    "(total|final|game|battle|mission|objective|scenario)?(points|pts|result)(scored|earned)?|total|gp|bp|bps|ft"
    "|fulltime(score|result)?|goals|punkte|ergebnis|endstand|resultat|puntos|puntuacion|resultado|marcador|punti"
    "|punteggio|risultato|punten|uitslag|pontos|placar|punkty|wynik|poang|очки|счет"
)
# Short headings that mean the two scores only when both are there.
_FOR_AND_AGAINST = (
    ("for", "against"), ("f", "a"), ("scored", "conceded"), ("pf", "pa"), ("gf", "ga"), ("vpf", "vpa"),
    ("fthg", "ftag"), ("hg", "ag"), ("hs", "as"), ("wpts", "lpts"),
)  # fmt: skip
_PLAIN = {
    "round": "(campaign|game)?(round|rnd|rd|r|runde|ronde|ronda|tour|manche|turno|week|matchday|spieltag|journee"
    "|jornada|giornata|runda|rodada|тур|раунд)(no|nr|number|num)?",
    "date": "(game|match|battle)?(date|datum|fecha|data|day|when|played|timestamp)(played|on|time|ofgame|ofbattle)?",
    "status": "(game|match|result)?(status|state|outcome)|statut|estado|stato|completed?|finished|resulttype",
    "winner": "winner|wonby|victor|sieger|gewinner|vainqueur|gagnant|ganador|vincitore|winnaar|winnername|whowon",
}
_ASKING = r"\b(what|who|which|how many|was|is|were|are|did|the|get|this|please|enter)\b(?! won)"
# In order of trust: a spreadsheet with both “VP” and “Points” keeps its scores in the first.
_PAIRED = (
    ("partner", "partner|ally"), ("player", _PLAYER), ("score", VP), ("score", _POINTS),
    ("player", _TEAM), ("player", ARMY),
)  # fmt: skip


def guess_columns(headings: list[str], below: list[GridRow]) -> dict[str, int]:
    def holds(test: Callable[[str], bool], index: int) -> bool:
        cells = [cell for line in below if (cell := line.at(index))]
        return 2 * sum(map(test, cells)) > len(cells)

    keys = keys_of(headings)
    if not any(map(is_score, keys)):  # “H” and “A” may stand over names or over scores.
        sides = [at for at, key in enumerate(keys) if re.fullmatch(f"p?({_FIRST}|{_SECOND})", key)]
        keys = [f"score{key}" if at in sides and holds(is_number, at) else key for at, key in enumerate(keys)]
    columns: dict[str, int] = {}
    verdicts: list[int] = []
    for role, index in _candidates(keys):
        if index in columns.values() or (role == "round" and holds(lambda cell: not re.search(r"\d", cell), index)):
            continue
        if role.startswith("score") and holds(_has_both_scores, index):
            role = "scores"
        elif role.startswith("score") and not re.search(r"\d", keys[index]) and holds(_is_wordy, index):
            verdicts += [index] * (role == "score1")  # A “Result” of win, loss or a name.
            continue
        elif role == "date" and keys[index] == "played" and holds(lambda cell: meaning_of(cell) != UNKNOWN, index):
            role = "status"
        columns.setdefault(role, index)
    if not columns.keys() & {"score1", "score2", "scores"}:
        free = [at for at, key in enumerate(keys) if not re.search("record|wl|wd|time|table|date|half|^ht$", key)]
        scores = [at for at in free if holds(lambda cell: bool(read_pair(cell)) and not re.search("[:/x]", cell), at)]
        if len(scores) == 1 and len(columns) > 1:  # Whatever it is headed.
            columns = {role: at for role, at in columns.items() if at != scores[0]} | {"scores": scores[0]}
        elif verdicts and any(_has_both_scores(line.at(at)) for line in below for at in verdicts):
            columns["scores"] = verdicts.pop(0)  # Most of its games are still to come.
    if verdicts and verdicts[0] not in columns.values():
        columns.setdefault("status", verdicts[0])
    if "score1" in columns and "score2" in columns:  # “Score” and “Total score” are one player's.
        mine, theirs = (keys[columns[role]] for role in ("score1", "score2"))
        if mine != theirs and mine.replace("total", "") == theirs.replace("total", ""):
            columns["score1"] = columns.pop("score2") if "total" in mine else columns["score1"]
            columns.pop("score2", None)
    if "winner" in columns and "player2" in columns and "player1" not in columns:  # Winner and Loser.
        columns["player1"] = columns.pop("winner")
    if "score1" in columns and "score2" not in columns:
        told = any(may_tell_a_score(line.at(columns["score1"])) for line in below)
        if told or any(is_score_pair(cell) for line in below for cell in line.cells):
            columns.setdefault("scores", columns.pop("score1"))
    if "score1" in columns and "score2" not in columns:  # One heading, merged over both scores.
        beside = columns["score1"] + 1
        if not any(headings[beside : beside + 1]) and holds(is_number, beside):
            columns["score2"] = beside
    if {"player1", "player2", "score1", "score2"} <= columns.keys() and columns["player1"] > columns["player2"]:
        first, second = columns["score1"], columns["score2"]
        if second >= len(keys) or keys[second] in ("", keys[first]):  # Scores headed alike follow the players.
            columns["score1"], columns["score2"] = second, first
    return columns


def _has_both_scores(cell: str) -> bool:
    return is_score_pair(split_score(cell)[0]) or may_tell_a_score(cell)


def _is_wordy(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not any(map(str.isdigit, cell)) and not cell.startswith("=")


def unrepeated(headings: list[str]) -> list[str]:
    """Some programs save a repeated heading as “Score.1”, which is then the second score, not the first."""
    plain = (re.sub(r"[._]1$", "", heading) for heading in headings)
    return [each if each in headings[:at] else headings[at] for at, each in enumerate(plain)]


def keys_of(headings: list[str]) -> list[str]:
    keys = [_key(heading) for heading in unrepeated(headings)]
    for first, second in _FOR_AND_AGAINST:
        if first in keys and second in keys:
            keys = [{first: "scorefor", second: "scoreagainst"}.get(key, key) for key in keys]
    if "h" in keys and "a" in keys:
        keys = [{"h": "home", "a": "away"}.get(key, key) for key in keys]
    return keys


def is_score(key: str, words: str = f"{VP}|{_POINTS}") -> bool:
    return bool(re.fullmatch(f"{words}|{_marked(words, f'{_FIRST}|{_SECOND}')}", key))


def subject_of(heading: str) -> tuple[str, int | None]:
    """What a heading is about, and the team that it marks: “Player 2 Army” gives `army` and 2."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|['’]s\b", " ", heading[:100])
    subject, team = "", None
    for word in map(name_key, re.findall(r"[^\W\d_]+|\d+", spaced)):
        if marked := next((at for at, marks in ((1, _FIRST), (2, _SECOND)) if re.fullmatch(marks, word)), None):
            team = team or marked
        elif word not in ("player", "p"):
            subject += word
    return subject, team


def _marked(words: str, marks: str) -> str:
    """The pattern of a heading that says whose column it is."""
    whose = f"({_PLAYER}|team|side)?({marks})({_PLAYER}|team|side)?"
    return f"{whose}({words})|({words})(of)?{whose}"


def _key(heading: str) -> str:
    """Without a possessive, or a remark such as “(dd/mm/yyyy)”."""
    telling = f"{_FIRST}|{_SECOND}|(p|player) ?[12ab]|cumulative|running( total)?|so far|to date|season"
    remark = rf"[(\[](?!({telling})[)\]]).*[)\]]"
    heading = _unasked(re.sub(r"['’]s\b", "", heading[:100].casefold()))
    key = name_key(re.sub(f"(?<=.){remark}", "", heading))
    # “Player 1 (army)” and “Player 1 (score)” are not the player.
    if not is_score(key) and re.search(rf"[(\[]({ARMY}|score|vps?|points|pts)[)\]]", heading):
        return name_key(heading)
    return key


def _unasked(heading: str) -> str:
    """A form's question as a heading: “How many VP did you score?” gives “vp your”."""
    heading = re.sub(r"who did you (play|fight|face)( against)?|your opponent", "opponent", heading)
    if not heading.endswith("?") or heading.count(" ") < 2:
        return heading
    heading = re.sub(r"\b(you|they|opponent) score\b", r"\1", re.sub(_ASKING, "", heading))
    return re.sub(r"\bthey\b", "their", re.sub(r"\byou\b", "your", heading))


def _candidates(keys: list[str]) -> Iterator[tuple[str, int]]:
    """Each role that a column could have, the surest first."""

    def matching(pattern: str) -> list[int]:
        return [index for index, key in enumerate(keys) if re.fullmatch(pattern, key)]

    for role, pattern in _PLAIN.items():
        yield from ((role, index) for index in matching(pattern))
    for kind, words in _PAIRED:
        bare = matching(words)
        for team, marks in ((1, _FIRST), (2, _SECOND)):
            marked = matching(_marked(words, marks))
            if words == _PLAYER:
                marked += matching(
                    f"(?!(for|against|scored|conceded|a|b|i|ii|1|2)$)({marks}{'|vs|versus' * (team == 2)})"
                )
                marked += matching("ab"[team - 1])
            # Unmarked columns, as in “Player, Score, Opponent, Score”, go to the teams from left to right.
            yield from ((f"{kind}{team}", index) for index in marked or bare[:1])
            bare = bare if marked else bare[1:]
