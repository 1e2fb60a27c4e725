"""Choosing a force for a one-off: one of the player's own, or a list that is pasted or uploaded."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import msgspec
from django.contrib.auth.models import User
from django.http import HttpRequest

from catalogues.models import Catalogue
from legions.careers.services import bring_up_to_date
from legions.models import ChapterRecord, Force
from legions.rosters.asking import asking_about
from legions.rosters.forms import AnswerForm
from legions.rosters.previews import RosterPreview, bytes_of, preview_of, preview_text
from legions.rosters.sources import unpacked
from rules_core.documents import Json
from rules_core.forms import Field
from rules_core.names import listed
from rules_core.refusal import Refusal
from rules_core.ruleset import Ruleset


class ForceChoice(NamedTuple):
    force: Force
    points: int
    units: str  # Only for a force that shares its name, as is
    twin: int  # its place among those that do, from the oldest.


class DoubtfulList(Refusal):
    """A list of which something was not understood. Its player answers for it, or sends it `as_read`."""

    def __init__(self, preview: RosterPreview, asking: dict[str, Any]) -> None:
        report, ending = preview.report, ", but:" if preview.notices else "."
        super().__init__("doubtful_list", f"{report.name or 'The list'} was read as {report.points:,} points{ending}")
        self.asking = asking
        self.notices = [notice.message for notice in preview.notices]
        self.as_read = msgspec.json.encode(preview.force).decode()


def force_choices(forces: Iterable[Force], *, priced_by: Ruleset[Any] | None = None) -> list[ForceChoice]:
    forces = list(forces)
    namesakes: defaultdict[str, list[int]] = defaultdict(list)
    for force in sorted(forces, key=lambda force: force.stream_id):
        namesakes[force.name].append(force.stream_id)
    choices = []
    for force in forces:
        twins = namesakes[force.name] if len(namesakes[force.name]) > 1 else []
        report = (priced_by or force.game).forces.check(force.document) if twins or priced_by else None
        units = ", ".join(unit.name for unit in report.units) if report and twins else ""
        place = bisect_right(twins, force.stream_id)
        choices.append(ForceChoice(force, report.points if report else force.points, units, place))
    return choices


def chosen_force(forces: Sequence[Force], force_id: str | None) -> Force:
    if force := next((force for force in forces if str(force.pk) == force_id), None):
        return force
    raise Refusal("not_offered", "Choose one of your forces for this game, or paste or upload a list.")


def brought_list(request: HttpRequest, catalogue: Catalogue | None) -> Json | None:
    """The list that `starting/bring.html` sent, if any."""
    if as_read := request.POST.get("as_read"):
        return preview_text(as_read, catalogue).force
    file, text = request.FILES.get("file"), request.POST.get("text", "").strip()
    if file and text:
        raise Refusal("two_lists", "You gave both a file and text. Clear the text, or send it with no file.")
    # A browser does not send a file twice, so the questions carry it, until a saved force is chosen instead.
    answering, source = "answer" in request.POST, request.POST.get("source")
    if file or text:
        data = bytes_of(file or text)
    elif source and (answering or not request.POST.keys() & {"force", "other"}):
        data = unpacked(source)
    else:
        return None
    answers = AnswerForm(request.POST).all_answers() if source else {}
    preview = preview_of(data, catalogue, answers)
    if preview.notices or answering:
        raise DoubtfulList(preview, asking_about(preview, data, answers))
    return preview.force


def counts_field(user: User, ruleset: str) -> Field:
    bring_up_to_date([user.pk])
    serving = ChapterRecord.objects.filter(titan__legion__owner=user, titan__legion__ruleset=ruleset, serving=True)
    hint = "Experience, kills and losses then stay with your Titans. Untick it for a practice game."
    if names := sorted(set(serving.values_list("titan__name", flat=True))):
        hint += f" It is practice anyway for those in a campaign: {listed(names, 'and')}."
    return Field(name="counts", label="It counts towards careers", kind="toggle", value=True, hint=hint)
