"""How the cost of one edit in the builder grows with the force."""

import gzip
import json
import uuid
from itertools import cycle

from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse
from harness.timing import Ratio, ratio, require
from samples.forces import LIGHT_REAVER, LIGHT_WARHOUND, RULESET, units, venator

from legions.forces import selectors, services

WEAPONS = ("Inferno Gun", "Plasma Blast Gun")


def edit_growth() -> Ratio:
    large, small = _phones()
    return ratio(large.edit, small.edit)


def edit_bytes_growth() -> Ratio:
    large, small = _phones()
    value = large.edit() / small.edit()
    return Ratio(value, (value, value), 0, 0)


class _Phone:
    """Has a Warhound open, and sends what the page's script sends as its left arm is changed."""

    def __init__(self, points: int, groups: str, *reinforcements: tuple[str, dict[str, str]]) -> None:
        owner = User.objects.create_user(f"builder {points}")
        document = {"ruleset": RULESET, "allegiance": "loyalist", "maniples": [venator(group) for group in groups]}
        force = services.create_force(owner=owner, document=document | {"reinforcements": units("r", *reinforcements)})
        require(force.points == points, f"The {points}-point force now costs {force.points}.")
        self._at = next(panel.key for panel in selectors.layout_of(force).walk() if panel.kind == "Warhound")
        self._address, self._version = reverse("legions:edit", args=[force.pk]), force.stream.head
        self._client, self._weapons, self._was = Client(headers={"host": "localhost"}), cycle(WEAPONS), WEAPONS[-1]
        self._hashes: dict[str, str] = {}
        self._client.force_login(owner)
        self.edit()

    def edit(self) -> int:
        """Gives the bytes of the reply's body, as they are sent."""
        weapon, named = next(self._weapons), " ".join(f"{each}+" for each in self._hashes.values())
        fields = {"at": self._at, "set": "left", "was": self._was, "value": weapon}
        reply = self._client.post(
            self._address,
            fields | {"seen": self._version, "key": uuid.uuid4().hex},
            query_params={"open": self._at},
            headers={"X-Regions": named or "none", "Accept-Encoding": "gzip"},
        )
        answer = json.loads(gzip.decompress(reply.content))
        require(answer["logged"] == [self._version + 1], f"The edit was not saved: {answer['refusal']}")
        self._hashes |= {name: region["hash"] for name, region in answer["regions"].items()}
        self._version, self._was = answer["version"], weapon
        return len(reply.content)


def _phones() -> tuple[_Phone, _Phone]:
    return _Phone(10_000, "abcdefgh"), _Phone(1_750, "a", LIGHT_REAVER, LIGHT_WARHOUND)
