"""A post that was turned down, as the page puts it to the player. `battles/table/refusal.html` draws it."""

import re
from dataclasses import dataclass

from django.http import QueryDict

from battles.entries.clashes import Clash
from battles.table.crossings import Crossed, TooLate
from rules_core.refusal import Refusal
from sitekit.posts import resent


@dataclass(frozen=True)
class Refused:
    refusal: Refusal
    data: QueryDict

    @property
    def asks(self) -> bool:
        """Whether it is a question, which stays until it is answered."""
        return isinstance(self.refusal, Clash | Crossed | TooLate)

    @property
    def rivals(self) -> list[int]:
        """The entries that the question is about."""
        return list(self.refusal.theirs) if isinstance(self.refusal, Clash | Crossed) else []

    @property
    def again(self) -> list[tuple[str, str]]:
        """The fields that send it once more. A late post must still say that its sender saw a battle in play."""
        seen = [("seen", self.data.get("seen", ""))] if isinstance(self.refusal, TooLate) or "late" in self.data else []
        return [*resent(self.data), *seen, *(("own", str(number)) for number in self.rivals)]

    @property
    def words(self) -> str:
        return in_plain_words(self.refusal)


def in_plain_words(refusal: Refusal) -> str:
    """Without what only a program needs: the number that the entry would have had, and any ids."""
    message = re.sub(r"^Entry \d+: ", "", refusal.message)
    return f"{message} ({refusal.source})" if refusal.source else message
