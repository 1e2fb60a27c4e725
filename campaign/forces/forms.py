"""What the pages that take a force share: reading the force, and asking about its units."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from campaign.models import Member
from legions.forces.selectors import forces_of, owners_document
from legions.models import Force, new_tag
from legions.rosters.previews import bytes_of, preview_of, preview_text
from legions.titans.selectors import lives_in
from rules_core.campaign.crews.same_titans import Answers, PossibleMatch
from rules_core.campaign.forces.late_lists import LateList, Recollection
from rules_core.documents import Json
from rules_core.forces import Identity
from rules_core.forms import Field, Option
from rules_core.refusal import Refusal
from sitekit.visits import render_page

SAME = "same:"  # Starts the name of each answer about who a unit is.
NEW = "*"
ENTERED = "entered"  # In place of a force's id: the one that the campaign has.
MOST_NOTICES = 5


class SentForce(NamedTuple):
    document: Json
    source: Force | None
    again: dict[str, str]  # The hidden fields that send it once more, with the answers to a question.


def own_forces(actor: Member, place: Member) -> dict[str, Force]:
    """By id. An organiser who acts for another player is offered neither that player's forces nor their own."""
    forces = forces_of(actor.account, ruleset=actor.campaign.ruleset) if actor == place else ()
    return {str(force.pk): force for force in forces}


def read_force(request: HttpRequest, place: Member, forces: Mapping[str, Force]) -> SentForce:
    """One that was picked, pasted or uploaded. The last two are kept in nobody's legion."""
    data, catalogue = request.POST, place.campaign.catalogue
    if (picked := data.get("force")) == ENTERED and place.force:
        return SentForce(place.force, None, {"force": ENTERED})
    if picked is not None:
        if picked not in forces:
            raise Refusal("not_offered", "That is not one of your forces for this game. Choose one from the list.")
        return SentForce(owners_document(forces[picked]), forces[picked], {"force": picked})
    if carried := data.get("document"):
        return SentForce(preview_text(carried, catalogue).force, None, {"document": carried})
    if not (roster := request.FILES.get("file") or data.get("text", "").strip()):
        raise Refusal("no_roster", "There is no list to read. Paste its text, or choose a file.")
    preview = preview_of(bytes_of(roster), catalogue)
    if preview.force["ruleset"] != place.campaign.ruleset:
        raise Refusal("wrong_ruleset", f"This campaign plays {place.campaign.game.name}. Give a list for that game.")
    for notice in preview.notices[:MOST_NOTICES]:
        messages.warning(request, notice.message)
    # A roster numbers its units from one, so its ids say nothing of which Titans they are.
    titans = lives_in(preview.force, owner_id=place.user_id, ruleset=place.campaign.ruleset)
    fresh = {unit.id: Identity(id=new_tag()) for unit in preview.report.units if unit.id not in titans}
    document = place.campaign.game.forces.relabel(preview.force, fresh)
    return SentForce(document, None, {"document": json.dumps(document)})


def read_same(data: QueryDict) -> Answers:
    answers = {name.removeprefix(SAME): str(known) for name, known in data.items() if name.startswith(SAME)}
    return {unit: None if known == NEW else known for unit, known in answers.items()}


def ask_who(
    request: HttpRequest, page: dict[str, Any], sent: SentForce, doubts: Sequence[PossibleMatch]
) -> HttpResponse:
    context = {"questions": list(map(_who_is, doubts)), "hidden": _carried(request, sent)}
    return render(request, "campaign/forces/same_titans.html", page | context)


def ask_what_happened(request: HttpRequest, page: dict[str, Any], sent: SentForce, late: LateList) -> HttpResponse:
    said = late.guess(read_recollection(request.POST) or Recollection())
    units = tuple(Option(unit.id, unit.name, unit.kind) for unit in late.units)
    losses = [
        Field(
            name=f"lost:{key}",
            label=f"Which was the {kind} that fell?",
            options=units,
            value=said.lost.get(key),
            required=True,
        )
        for key, kind in late.fallen().items()
    ]
    killers = (*units, Option("", "Not known"))
    kills = [
        Field(name=f"kill:{key}", label=f"Who destroyed {name}?", options=killers, value=said.kills.get(key) or "")
        for key, name in late.victims().items()
    ]
    context = {"units": units, "marched": said.marched, "questions": losses + kills, "hidden": _carried(request, sent)}
    return render_page(request, "campaign/forces/late_list.html", page | context)


def read_recollection(data: QueryDict) -> Recollection | None:
    if "recalled" not in data:
        return None
    lost = {name.removeprefix("lost:"): str(unit) for name, unit in data.items() if name.startswith("lost:") and unit}
    kills = {name.removeprefix("kill:"): str(by) or None for name, by in data.items() if name.startswith("kill:")}
    return Recollection(marched=data.getlist("marched"), lost=lost, kills=kills)


def _carried(request: HttpRequest, sent: SentForce) -> dict[str, str]:
    return sent.again | {name: str(value) for name, value in request.POST.items() if name.startswith(SAME)}


def _who_is(doubt: PossibleMatch) -> Field:
    known = (Option(unit.id, f"It is {unit.name}", ", ".join(unit.equipment)) for unit in doubt.known)
    return Field(
        name=SAME + doubt.unit.id,
        label=f"Who is {doubt.unit.name}?",
        hint=", ".join((doubt.unit.kind, *doubt.unit.equipment)),
        options=(*known, Option(NEW, "A new Titan")),
        required=True,
    )
