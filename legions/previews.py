"""What a roster would become, shown before anything is stored."""

from django.core.files.uploadedfile import UploadedFile
from msgspec import Struct

from legions.rosters import MAX_BYTES, read_force
from rules_core.documents import Json
from rules_core.forces import Fault, ForceReport
from rules_core.registry import ruleset_named


class Preview(Struct, frozen=True, kw_only=True):
    """`stated_points` is the file's own total, if it has one. `notices` report all that was not understood."""

    force: Json
    stated_points: int | None
    notices: tuple[Fault, ...]
    report: ForceReport

    @property
    def totals_differ(self) -> bool:
        return self.stated_points not in (None, self.report.points)


def preview_upload(file: UploadedFile) -> Preview:
    return preview_roster(file.read(MAX_BYTES + 1))  # Enough to be refused, without holding the rest.


def preview_roster(data: bytes) -> Preview:
    imported = read_force(data)
    report = ruleset_named(imported.force.get("ruleset")).forces.check(imported.force)
    return Preview(force=imported.force, stated_points=imported.stated_points, notices=imported.notices, report=report)
