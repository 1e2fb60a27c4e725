"""Rosters, written as briefly as they can be."""

from rules_core.rosters import Roster, Selection
from rules_core.titanicus.catalogue.loader import shipped_catalogue
from rules_core.titanicus.files.community import SYSTEM_ID
from rules_core.titanicus.files.rosters.importer import import_roster


def line(name, *children, points=0, **fields):
    return Selection(name=name, children=children, **{"costs": {"points": points}, **fields})


def imported(*lines, catalogue=None, system_id=SYSTEM_ID, keep_unknown=False):
    roster = Roster(
        name="Test",
        system_id=system_id,
        system_name="",
        costs={},
        limits={"points": -1},
        forces=(line("F", *lines),),
        keep_unknown=keep_unknown,
    )
    return import_roster(roster, catalogue or shipped_catalogue())
