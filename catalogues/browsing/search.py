"""Finding shipped cards by game, kind and words."""

from dataclasses import dataclass
from functools import cache

from catalogues.browsing.faces import CardFace, face_of
from rules_core.missions.library import KIND as MISSIONS
from rules_core.names import name_key
from rules_core.registry import ruleset_named

LONGEST_QUERY = 200


@dataclass(frozen=True)
class KindFound:
    key: str
    label: str
    faces: list[CardFace]

    @property
    def holds_missions(self) -> bool:
        """Each has a page of its own, with its map."""
        return self.key == MISSIONS


def search(ruleset: str, query: str) -> list[KindFound]:
    """The cards that hold every word. Those that have them all in their titles come first in their kind."""
    words = [name_key(word) for word in query.split()]

    def named(face: CardFace) -> bool:
        return all(word in name_key(face.title) for word in words)

    found = []
    for kind in _shipped(ruleset):
        if faces := [face for face in kind.faces if all(word in face.words for word in words)]:
            found.append(KindFound(kind.key, kind.label, sorted(faces, key=lambda face: not named(face))))
    return sorted(found, key=lambda kind: not named(kind.faces[0]))


@cache
def _shipped(ruleset: str) -> list[KindFound]:
    return [
        KindFound(
            kind.key,
            kind.label,
            [
                face_of(kind, card, with_figures=kind.key != MISSIONS)
                for _, card in sorted(kind.by_key().items())
                if not card.get("retired")
            ],
        )
        for kind in ruleset_named(ruleset).forces.cards()
    ]
