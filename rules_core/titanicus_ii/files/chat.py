"""A force as text for a chat, and back."""

import json
import re
from collections.abc import Sequence

from rules_core.documents import Json, to_json
from rules_core.force_rules.chat import ChatReader
from rules_core.names import name_key
from rules_core.rosters import OWN_TEXT
from rules_core.titanicus_ii.catalogue.loader import Catalogue, named
from rules_core.titanicus_ii.forces.force_file import GAME, ForceFile
from rules_core.titanicus_ii.forces.muster import PricedTitan

_LINE = re.compile(r"[\W_]*(\w[\w -]*?)[*_ ]*:\s*(.*?)\s*")
_TOTAL = re.compile(r"(\d[\d,]{0,12})(?: points)?", re.IGNORECASE)
_BARE = "none"


def as_text(file: ForceFile, titans: Sequence[PricedTitan]) -> str:
    head = {"Force": file.name, "Allegiance": file.allegiance, "Limit": file.limit}
    lines = [f"{OWN_TEXT} {GAME}", *(f"{label}: {value}" for label, value in head.items() if value)]
    lines += [f"Notes: {json.dumps(file.notes, ensure_ascii=not file.notes.isprintable())}"] if file.notes else []
    lines += (f"Unsettled: {' '.join(line.split())}" for line in file.unsettled)
    for titan in titans:
        card, price, changed = titan.listing, titan.points, {name_key(key, ("arm",)) for key in titan.listing.weapons}
        usual = {mount: weapon.name for mount, weapon in titan.weapons.items() if name_key(mount) not in changed}
        parts = {"Name": card.name, "Id": card.id}
        parts |= {f"Weapon {mount}": weapon or _BARE for mount, weapon in (usual | card.weapons).items()}
        parts["Values"] = json.dumps(card.values) if card.values else None
        parts["Crew"] = json.dumps(to_json(card.crew)) if card.crew else None
        lines += ["", f"Titan: {card.card} ({price:,} points)"]
        lines += [f"  {label}: {' '.join(value.splitlines())}" for label, value in parts.items() if value]
    return "\n".join([*lines, "", f"Total: {sum(titan.points for titan in titans):,} points", ""])


class Reader(ChatReader):
    price = re.compile(r" \((\d[\d,]{0,12}) points\)$", re.IGNORECASE)
    unread_code = "not_understood"

    def __init__(self, catalogue: Catalogue) -> None:
        super().__init__()
        self.catalogue = catalogue

    def _arm(self, titan: Json, mount: str, weapon: str) -> None:
        """The text names every weapon, but a force holds only those that differ from the card's."""
        card = named(self.catalogue.titans, titan["card"])
        if not (card and any((each.name, each.weapon) == (mount, weapon) for each in card.mounts)):
            titan["weapons"][mount] = None if weapon.lower() == _BARE else weapon

    def take(self, line: str) -> None:
        if not (found := _LINE.fullmatch(re.sub(r"\s", " ", line))):
            raise ValueError(line)
        label, value = " ".join(found[1].lower().split()), found[2]
        force, cards = self.force, self.force.get("cards", [])
        if label == "total" and (total := _TOTAL.fullmatch(value)):
            self.total = int(total[1].replace(",", ""))
        elif label in ("force", "allegiance"):
            force["name" if label == "force" else label] = value
        elif label == "limit" and re.fullmatch(r"\d[\d,]{0,8}", value):
            force["limit"] = int(value.replace(",", ""))
        elif label == "notes":
            force["notes"] = json.loads(value) if value.startswith('"') else value
        elif label == "unsettled" and value:
            force.setdefault("unsettled", []).append(value)
        elif label == "titan":
            titan = {"id": f"titan-{len(cards) + 1}", "card": self.without_price(value), "weapons": {}}
            force.setdefault("cards", []).append(titan)
        elif cards and label in ("name", "id"):
            cards[-1][label] = value
        elif cards and label.startswith("weapon "):
            self._arm(cards[-1], label.removeprefix("weapon "), value)
        elif cards and label in ("values", "crew"):
            try:
                cards[-1][label] = json.loads(re.sub("[“”]", '"', value))
            except RecursionError:
                raise ValueError(line) from None
        else:
            raise ValueError(line)
