"""What the force routes take and give."""

from datetime import datetime
from typing import Annotated
from uuid import UUID

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict

from legions.forces import history
from legions.forces.selectors import marching_document, owners_document
from legions.models import Force
from rules_core.documents import Json
from rules_core.forces import ForceReport
from rules_core.rosters import Answers


class WholeForce(Struct, forbid_unknown_fields=True):
    force: Json


class NewForce(WholeForce):
    """An empty `force` needs only `ruleset` and `name`. With no `legion` it joins your first for its game."""

    legion: UUID | None = None
    catalogue: UUID | None = None


class ForceSettings(Struct, forbid_unknown_fields=True):
    """A null `catalogue` is the shipped one."""

    shared: bool | None = None
    archived: bool | None = None
    catalogue: UUID | UnsetType | None = UNSET


class Restoration(Struct, forbid_unknown_fields=True):
    version: Annotated[int, Meta(ge=1)]


class RosterText(Struct):
    text: str
    answers: Answers = {}


class ForceRow(Struct):
    id: UUID
    name: str
    ruleset: str
    legion: UUID
    catalogue: UUID | None
    points: int
    legal: bool
    shared: bool
    archived: bool
    version: int
    changed_at: datetime


class ForceDetail(ForceRow):
    """`undo` is the change that an undo would reverse. Only the owner is shown it, and the notes and stratagems."""

    force: Json
    report: ForceReport
    undo: history.ForceVersion | None


def force_row(force: Force) -> ForceRow:
    return ForceRow(
        id=force.pk,
        name=force.name,
        ruleset=force.ruleset,
        legion=force.legion_id,
        catalogue=force.catalogue_id,
        points=force.points,
        legal=force.legal,
        shared=force.shared,
        archived=force.archived,
        version=force.stream.head,
        changed_at=force.changed,
    )


def force_detail(force: Force, *, own: bool = True) -> ForceDetail:
    document = owners_document(force) if own else marching_document(force)
    return ForceDetail(
        **asdict(force_row(force)),
        force=document,
        report=force.game.forces.check(document),
        undo=history.undoable(force) if own else None,
    )
