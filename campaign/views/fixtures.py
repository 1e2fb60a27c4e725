"""A pairing's page: who marches, how it stands, and what its players say of it."""

import secrets
from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from campaign import journal, selectors
from campaign.challenges.services import answerer
from campaign.dashboard.figures import STATUS_BADGES
from campaign.forms.fixtures import marching_query, read_marching, read_options, read_scores
from campaign.marching import Marching
from campaign.models import Campaign, Member
from campaign.musters import Muster, musters
from campaign.pairing_sheet import PairingSheet, pairing_sheet
from campaign.results.proposals import proposals_shown
from campaign.services import fighting
from campaign.services.acting import act
from eventlog.dispatch import stalled_streams
from rules_core.campaign.events import Event
from rules_core.campaign.fixtures import Confirmed, Disputed, Marched, Postponed
from rules_core.campaign.results.authority import overrules
from rules_core.campaign.results.events import DecisionSeen, ProposalAccepted, ProposalRefused, ProposalWithdrawn
from rules_core.crews.records import Fate
from rules_core.refusal import Refusal
from sitekit.fields import refilled
from sitekit.posts import key_of, number_in

FAULTY = "faulty_lineup"
ANSWERS = {
    "accept-proposal": (ProposalAccepted, "You have accepted the change."),
    "refuse-proposal": (ProposalRefused, "You have refused the change. The result stands."),
    "withdraw-proposal": (ProposalWithdrawn, "You have withdrawn the change."),
}
ONWARD = {"result": "campaign:report", "print": "campaign:print_fixture"}


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def fixture(request: HttpRequest, campaign_id: UUID, fixture_id: int) -> HttpResponse:
    if not request.user.is_authenticated and not Campaign.objects.filter(pk=campaign_id, public=True).exists():
        return redirect_to_login(request.get_full_path())
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    sheet = pairing_sheet(campaign, fixture_id)
    if request.method != "POST":
        return _page(request, sheet, member)
    if member is None or (speaker := sheet.speaker(member)) is None:
        raise PermissionDenied("Only this pairing’s players and the organisers may do that.")
    try:
        if request.POST.get("do") in ("confirm", "dispute", "postpone", "seen", *ANSWERS):
            return _say(request, sheet, member, speaker)
        return _march(request, sheet, member)
    except Refusal as refusal:
        return _page(request, sheet, member, refusal)


@require_safe
def via_battle(request: HttpRequest, campaign_id: UUID, battle_id: UUID, page: str) -> HttpResponse:
    """A battle does not know its pairing, and finding it is too slow for a page that is drawn at every tap."""
    campaign, _ = selectors.campaign_to_watch(campaign_id, request.user)
    found = journal.read_season(campaign).schedule.by_battle.get(str(battle_id))
    if found is None or page not in ("fixture", "report", "after_battle"):
        raise Http404
    return redirect(f"campaign:{page}", campaign.pk, found.id)


def _say(request: HttpRequest, sheet: PairingSheet, actor: Member, speaker: int) -> HttpResponse:
    data, number = request.POST, sheet.fixture.id
    version, reason = number_in(data, "version") or 0, data.get("reason", "")
    event: Event
    match data["do"]:
        case "confirm":
            event, done = Confirmed(speaker, number, version), "You have confirmed the result."
        case "dispute":
            event, done = Disputed(speaker, number, version, read_scores(sheet, data)), "An organiser will rule on it."
            if event.scores is None and not reason.strip():
                raise Refusal("no_reason", "Give the scores as you have them, or say what is wrong.")
        case "seen":
            event, done = DecisionSeen(speaker, number), "That is off your to-do list."
        case wish if wish in ANSWERS:
            answer, done = ANSWERS[wish]
            event = answer(speaker, number, number_in(data, "proposal") or 0)
        case _:
            event, done = Postponed(speaker, number), f"Postponed. It will still count for round {sheet.fixture.round}."
    act(actor=actor, events=[event], key=key_of(data), reason=reason)
    messages.success(request, done)
    return redirect(request.path)


def _march(request: HttpRequest, sheet: PairingSheet, actor: Member) -> HttpResponse:
    data, number = request.POST, sheet.fixture.id
    marching, options, wish = read_marching(sheet, data), read_options(sheet, data), data.get("do", "")
    ticked = musters(sheet, marching, actor)
    if wish in ("begin", "result") and "anyway" not in data and _faults(ticked) - _faults(musters(sheet, {}, actor)):
        raise Refusal(FAULTY, "Those ticks break a rule, as shown below. Change them, or tap again to march anyway.")
    if wish == "begin":
        return redirect(
            fighting.begin(actor=actor, fixture_id=number, options=options, marching=marching, key=key_of(data))
        )
    sheet.opening(options, marching)  # Refuses a choice that could not take the field.
    if wish in ONWARD:
        return redirect(
            f"{reverse(ONWARD[wish], args=[sheet.campaign.pk, number])}?{marching_query(marching, options)}"
        )
    act(actor=actor, events=list(_choices(sheet, actor, ticked, marching)), key=key_of(data))
    if _faults(ticked):
        messages.warning(request, "The choice of units is saved, but it breaks a rule, as shown below.")
    else:
        messages.success(request, "The choice of units is saved.")
    return redirect(request.path)


def _faults(ticked: list[Muster]) -> set[tuple[int, str]]:
    return {(muster.member.number, fault) for muster in ticked for fault in muster.faults}


def _choices(sheet: PairingSheet, actor: Member, ticked: list[Muster], marching: Marching) -> Iterator[Marched]:
    """Ticks that the actor changed for another player are pencilled in, until that player chooses."""
    before = sheet.chosen({})
    for muster in ticked:
        player = muster.member.number
        if player in marching and muster.own:
            yield Marched(player, sheet.fixture.id, tuple(marching[player]))
        elif player in marching and marching[player] != before.get(player):
            yield Marched(actor.number, sheet.fixture.id, tuple(marching[player]), player)


def _page(
    request: HttpRequest, sheet: PairingSheet, member: Member | None, refusal: Refusal | None = None
) -> HttpResponse:
    data, found, labels = request.POST, sheet.fixture, list(sheet.labels.values())
    team = found.team_of(member.number if member else None)
    dispute = found.dispute if found.status == "disputed" else None
    reasons = journal.reasons_of(sheet.campaign, member)
    context: dict[str, Any] = {
        "campaign": sheet.campaign,
        "member": member,
        "sheet": sheet,
        "fixture": found,
        "badge": STATUS_BADGES[found.status],
        "labels": labels,
        "limit": sheet.limit,
        "answerer": None if sheet.season.schedule.finished else answerer(sheet, member),
        "stake": sheet.season.territories.stakes.get(found.id),
        "involved": sheet.speaker(member) is not None,
        "has_say": team is not None and not found.ruled and bool(found.teams[1]),
        "may_confirm": team in found.yet_to_agree() or bool(dispute and found.team_of(dispute[1].member) == team),
        "waiting_for": [labels[index] for index in found.yet_to_agree()],
        "dispute": dispute and (sheet.names[dispute[1].member], dispute[1].scores, reasons.get(dispute[0])),
        "ruling_reason": found.ruling and reasons.get(found.ruling[0]),
        "proposals": proposals_shown(sheet, member, reasons) if member and sheet.speaker(member) else [],
        "refused": [selectors.names_in(sheet.campaign)[each] for each in found.refused or ()],
        "decider": found.decided_by and sheet.names[found.decided_by],
        "is_told": team is not None and found.decided_by is not None and found.team_of(found.decided_by) != team,
        "overrules": member is not None and overrules(sheet.season, found, member.author),
        "losses": _losses(sheet),
        "typed": data,
        "key": secrets.token_hex(16),
        "refusal": refusal,
    }
    if sheet.unbegun:
        context["musters"] = musters(sheet, read_marching(sheet, data), member)
        context["warned"] = refusal is not None and refusal.code == FAULTY
        options = sheet.campaign.game.battles.start_fields()
        # The page has several forms, and only the one that was sent has anything typed.
        context["options"] = [refilled(field, data) for field in options] if "chosen" in data else options
    return render(request, "campaign/results/fixture.html", context, status=400 if refusal else 200)


def _losses(sheet: PairingSheet) -> list[tuple[str, str | None, Fate | None]]:
    """Each destroyed unit's name, its killer's and its fate, as far as they count."""
    # A battle that cannot be computed may not be readable either, and this page leads to its ruling.
    readable = sheet.battle and not stalled_streams().filter(battle=sheet.battle).exists()
    log = sheet.log({}, {}) if readable else None
    units = log.upto(sheet.fixture.counts_upto or len(log.records)).state.units if log else {}
    outings = (outing for _, outing in sheet.season.barracks.outings() if outing.fixture.id == sheet.fixture.id)
    fates = {outing.unit.id: outing.service.fate for outing in outings}
    return [
        (unit.name, units[unit.loss.by].name if unit.loss.by else None, fates.get(unit.id))
        for unit in units.values()
        if unit.loss
    ]
