"""A force as text for a chat, and back."""

import json
import re
from collections.abc import Callable

from rules_core.documents import Json, to_json
from rules_core.force_rules.unsettled import Leftovers
from rules_core.forces import Fault
from rules_core.rosters import OWN_TEXT, Imported
from rules_core.titanicus_ii.files.force_file import GAME, ForceSheet, read_sheet, write_sheet
from rules_core.titanicus_ii.forces.muster import Recruit

_LINE = re.compile(r"[\W_]*(\w[\w -]*?)[*_ ]*:\s*(.*?)\s*")
_PRICE = re.compile(r" \((\d[\d,]{0,12}) points\)$", re.IGNORECASE)
_TOTAL = re.compile(r"(\d[\d,]{0,12})(?: points)?", re.IGNORECASE)
_BARE = "none"


def as_text(sheet: ForceSheet, titans: list[Recruit]) -> str:
    head = {"Force": sheet.name, "Allegiance": sheet.allegiance, "Limit": sheet.limit}
    lines = [f"{OWN_TEXT} {GAME}", *(f"{label}: {value}" for label, value in head.items() if value)]
    lines += (f"Unsettled: {' '.join(line.split())}" for line in sheet.unsettled)
    for titan in titans:
        card = titan.sheet
        parts = {"Name": card.name, "Id": card.id}
        parts |= {f"Weapon {mount}": weapon or _BARE for mount, weapon in card.weapons.items()}
        parts["Values"] = json.dumps(card.values) if card.values else None
        parts["Crew"] = json.dumps(to_json(card.crew)) if card.crew else None
        lines += ["", f"Titan: {card.card} ({titan.points:,} points)"]
        lines += [f"  {label}: {' '.join(value.splitlines())}" for label, value in parts.items() if value]
    return "\n".join([*lines, "", f"Total: {sum(titan.points for titan in titans):,} points", ""])


def from_text(text: str, points_of: Callable[[Json], int]) -> Imported:
    force: Json = {"cards": []}
    stated, listed, notices, leftovers = None, 0, [], Leftovers()
    for line in filter(str.strip, text.splitlines()):
        found = _LINE.fullmatch(re.sub(r"\s", " ", line))
        label, value = (" ".join(found[1].lower().split()), found[2]) if found else ("", "")
        if label == "titan" and (price := _PRICE.search(value)):
            listed += int(price[1].replace(",", ""))
        if label == "total" and (total := _TOTAL.fullmatch(value)):
            stated = int(total[1].replace(",", ""))
        elif not _take(force, label, value):
            message = f"The line “{line.strip()[:200]}” was not understood. Add what it says in the builder."
            notices.append(Fault("not_understood", None, message))
            leftovers.add(message, stray=force == {"cards": []} or stated is not None)
    imported = Imported(force=write_sheet(read_sheet(force)), stated_points=stated, notices=tuple(notices))
    return leftovers.kept_in(imported, points=points_of(imported.force), listed=listed)


def _take(force: Json, label: str, value: str) -> bool:
    """Puts one line into the force, and says whether it could."""
    cards = force["cards"]
    if label in ("force", "allegiance"):
        force["name" if label == "force" else label] = value
    elif label == "limit" and re.fullmatch(r"\d[\d,]{0,8}", value):
        force["limit"] = int(value.replace(",", ""))
    elif label == "unsettled" and value:
        force.setdefault("unsettled", []).append(value)
    elif label == "titan":
        cards.append({"id": f"titan-{len(cards) + 1}", "card": _PRICE.sub("", value), "weapons": {}})
    elif cards and label in ("name", "id"):
        cards[-1][label] = value
    elif cards and label.startswith("weapon "):
        cards[-1]["weapons"][label.removeprefix("weapon ")] = None if value.lower() == _BARE else value
    elif cards and label in ("values", "crew"):
        try:
            cards[-1][label] = json.loads(re.sub("[“”]", '"', value))
        except (ValueError, RecursionError):
            return False
    else:
        return False
    return True
