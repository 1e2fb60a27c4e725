"""What a roster would become, shown before anything is stored."""

from uuid import UUID

from django.core.files.uploadedfile import UploadedFile
from msgspec import Struct

from catalogues.models import Catalogue
from catalogues.selectors import catalogue_with_id, check_game
from legions.limits import check_force_size
from legions.rosters.limits import MAX_BYTES
from legions.rosters.reader import OTHER_CATALOGUE, read_force
from rules_core.documents import Json
from rules_core.forces import Fault, ForceReport
from rules_core.refusal import Refusal
from rules_core.registry import ruleset_named
from rules_core.rosters import Answers, Question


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
    questions: tuple[Question, ...]
    catalogue: UUID | None  # The club's catalogue that priced it.


def preview_text(text: str, catalogue: Catalogue | None = None) -> RosterPreview:
    return preview_of(bytes_of(text), catalogue)


def bytes_of(source: UploadedFile | str) -> bytes:
    """Text gets a mark that leaves no doubt about its encoding. Of a file, enough is read for it to be refused."""
    return source.encode("utf-8-sig") if isinstance(source, str) else source.read(MAX_BYTES + 1)


def preview_of(
    data: bytes, catalogue: Catalogue | None, answers: Answers | None = None, *, own_catalogue: bool = False
) -> RosterPreview:
    """With `own_catalogue`, a force of ours is priced on the catalogue that it names, unless another is given."""
    games = [catalogue.game] if catalogue else []
    imported = read_force(data, answers=answers, games=games)
    check_force_size(imported.force)
    shipped, notices = ruleset_named(imported.force.get("ruleset")), imported.notices
    if own_catalogue and imported.catalogue and not catalogue:
        try:
            catalogue = catalogue_with_id(imported.catalogue)
        except Refusal:
            notices += (OTHER_CATALOGUE,)
    check_game(catalogue, shipped.id)
    rules = (catalogue.game if catalogue else shipped).forces
    fuller = read_force(data, keep_unknown=True, answers=answers, games=games).force if notices else imported.force
    return RosterPreview(
        force=imported.force,
        stated_points=imported.stated_points,
        notices=notices,
        report=rules.check(imported.force),
        with_unknown=None if fuller == imported.force else WithUnknown(fuller, rules.check(fuller).points),
        questions=imported.questions,
        catalogue=catalogue.pk if catalogue else None,
    )
