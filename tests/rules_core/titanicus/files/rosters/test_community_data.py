"""Everything that a builder can offer from the community's data is understood, with its id and by name alone."""

from xml.etree import ElementTree

import pytest

from rules_core.rosters import Selection
from rules_core.titanicus.force_rules import TitanicusForces
from tests.rules_core.titanicus.files.rosters.lines import imported

POINTS = "a731-e220-2d8a-41bf"


class GameData:
    def __init__(self, folder):
        self.roots = [ElementTree.parse(file).getroot() for file in sorted(folder.glob("*.[cg][as]t"))]
        self.by_id = {element.get("id"): element for root in self.roots for element in root.iter()}

    def offered(self, *holders):
        """Each entry directly under these, through any links and groups, with the link that led to it."""
        for holder in dict.fromkeys(holders):
            for wrapper in ("selectionEntries", "selectionEntryGroups", "entryLinks"):
                for link in holder.findall(f"{{*}}{wrapper}/*"):
                    entry = self.by_id[link.get("targetId") or link.get("id")]
                    yield from self.offered(link, entry) if entry.tag.endswith("Group") else [(link, entry)]

    def paths(self):
        """A way down to each entry under each of its parents."""
        seen, queue = set(), [((), (root,)) for root in self.roots]
        for path, holders in queue:
            for link, entry in self.offered(*holders):
                if (pair := (path[-1:], entry)) not in seen:
                    seen.add(pair)
                    yield (*path, entry)
                    if entry.get("name") != "Outflank":
                        queue.append(((*path, entry), (link, entry)))


def chosen(path, with_ids):
    entry, *rest = path
    cost = entry.find(f"{{*}}costs/*[@typeId='{POINTS}']")
    children = (chosen(rest, with_ids),) if rest else ()
    name = " ".join(entry.get("name").split())
    if name == "Titan Legion" and rest and not rest[0].get("name").startswith(("Legio ", "Crusade Legio")):
        children += (Selection(name="Crusade Legio (Custom)"),)
    if name == "Baronial Court" and not (rest and rest[0].get("name").endswith("Banner")):
        children += (Selection(name="Questoris Knight Banner"),)
    costs = {POINTS: float(cost.get("value"))} if with_ids and cost is not None else {}
    return Selection(name=name, entry_id=entry.get("id") if with_ids else "", costs=costs, children=children)


@pytest.mark.parametrize("with_ids", [True, False], ids=["by id", "by name"])
def test_every_selectable_entry_is_understood(shared, with_ids):
    rules, misread, paths = TitanicusForces(), {}, list(GameData(shared / "data/bsdata").paths())
    for path in paths:
        names = [entry.get("name") for entry in path]
        if names[0] == "Warbreaker Titan" or "Warbreaker War Horn" in names:
            continue
        result = imported(chosen(path, with_ids))
        report = rules.check(result.force)
        for fault in (*result.notices, *report.faults, *report.warnings):
            if fault.code.startswith("unknown") or fault.code == "no_such_mount":
                misread.setdefault(names[-1], f"{names[:-1]}: {fault.message}")

    assert len(paths) > 2000
    assert not misread, "\n".join(misread.values())
