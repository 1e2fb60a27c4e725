"""What a roster would become, shown before anything is stored."""

from django.core.files.uploadedfile import UploadedFile
from msgspec import Struct

from catalogues.models import Catalogue
from catalogues.selectors import check_game
from legions.limits import check_force_size
from legions.rosters.limits import MAX_BYTES
from legions.rosters.reader import read_force
from rules_core.documents import Json
from rules_core.forces import Fault, ForceReport
from rules_core.registry import ruleset_named


class WithUnknown(Struct, frozen=True):
    """The force with the lines that the catalogue lacks kept as custom items."""

    force: Json
    points: int


class RosterPreview(Struct, frozen=True, kw_only=True):
    """`stated_points` is the file's own total, if it has one. `notices` report all that was not understood."""

    force: Json
    stated_points: int | None
    notices: tuple[Fault, ...]
    report: ForceReport
    with_unknown: WithUnknown | None


def preview_upload(file: UploadedFile, catalogue: Catalogue | None = None) -> RosterPreview:
    return _preview(file.read(MAX_BYTES + 1), catalogue)  # Enough to be refused, without holding the rest.


def preview_text(text: str, catalogue: Catalogue | None = None) -> RosterPreview:
    return _preview(text.encode("utf-8-sig"), catalogue)  # The mark leaves no doubt about the encoding.


def _preview(data: bytes, catalogue: Catalogue | None) -> RosterPreview:
    games = [catalogue.game] if catalogue else []
    imported = read_force(data, games=games)
    check_force_size(imported.force)
    shipped = ruleset_named(imported.force.get("ruleset"))
    check_game(catalogue, shipped.id)
    rules = (catalogue.game if catalogue else shipped).forces
    fuller = read_force(data, keep_unknown=True, games=games).force if imported.notices else imported.force
    return RosterPreview(
        force=imported.force,
        stated_points=imported.stated_points,
        notices=imported.notices,
        report=rules.check(imported.force),
        with_unknown=None if fuller == imported.force else WithUnknown(fuller, rules.check(fuller).points),
    )
