"""Which players are club-mates, however each wrote the club's name."""

from rapidfuzz.distance import OSA

from rules_core.campaign.members.players import Members
from rules_core.names import name_key

_FILLERS = ("the", "club", "and")
_SHORTEST_MISSPELT = 7  # Bolton is not Boston.


def clubs_of(members: Members) -> dict[int, str]:
    """By each member who has named one: the club, as its first member wrote it."""
    known: dict[str, str] = {}
    clubs = {}
    for number, player in members.items():
        if not player.club:
            continue
        key = name_key(player.club, _FILLERS) or player.club.casefold()
        if key not in known:
            alike = (club for each, club in known.items() if _one_slip_apart(key, each))
            known[key] = next((club for club in alike if _marks(club) == _marks(player.club)), player.club)
        clubs[number] = known[key]
    return clubs


def _marks(club: str) -> list[str]:
    """What tells Wardens A from Wardens B, and Squad 1 from Squad 2."""
    return [word for word in club.casefold().split() if word.isalpha() and len(word) == 1] + [
        letter for letter in club if letter.isdigit()
    ]


def _one_slip_apart(one: str, other: str) -> bool:
    """One letter is wrong, missing or extra, or two have changed places."""
    return max(len(one), len(other)) >= _SHORTEST_MISSPELT and OSA.distance(one, other) <= 1
