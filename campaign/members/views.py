"""The invitation, the list of players, and all that can be done about one of them."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from campaign import journal, selectors
from campaign.actions import act
from campaign.information.services import information_for
from campaign.members import handovers, places, services
from campaign.members.absences import rounds_offered
from campaign.members.forms import AdjustmentForm, DropOutForm, NamesForm, OfferForm, RenameForm, SideForm
from campaign.models import Campaign, Member
from campaign.profiles.page import player_page
from campaign.rounds.table_forms import ClubForm, FixedTableForm
from legions.printouts.printout import QrLink
from rules_core.campaign.fixtures.table_events import ClubNamed, TableFixed
from rules_core.campaign.fixtures.wording import title_of
from rules_core.campaign.forces.checks import checked_list
from rules_core.campaign.members.allegiance import side_hint
from rules_core.campaign.members.events import PointsAdjusted, Returned, SideTaken
from rules_core.campaign.rounds.clubs import clubs_of
from rules_core.campaign.war.sides import balance_hint, headcount
from sitekit.visits import posted, render_page, request_key, show_refusal

OWN_ACTIONS = ("side", "club", "drop-out", "return", "offer", "withdraw-offer")


@login_required
@never_cache
@require_http_methods(["GET", "POST"])
def players(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = selectors.place_to_organise(campaign_id, request.user)
    campaign, season = viewer.campaign, journal.read_season(viewer.campaign)
    form = NamesForm(posted(request), sides=season.settings.sides, initial={"side": ""})
    if form.is_valid():
        with show_refusal(form, "names"):
            services.add_names(actor=viewer, names=form.cleaned_data["names"].splitlines(), side=form.side())
            return redirect("campaign:players", campaign.pk)
    roll = [
        (place, season.members.get(number), place.claim and not place.user_id and _link(request, place.claim))
        for number, place in selectors.members_by_number(campaign).items()
    ]
    page = {"campaign": campaign, "member": viewer, "form": form, "roll": roll, "link": _link(request, campaign.invite)}
    page |= {"sides": season.settings.sides, "alone": len(roll) == 1, "begun": bool(season.schedule.fixtures)}
    page["playing"] = sum(status.active for status in season.members.values())
    page["faulty"] = {number for number in season.members if checked_list(season, campaign.game.forces, number).faults}
    return render_page(request, "campaign/members/players.html", page)


@login_required
@require_POST
def replace_invitation(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    services.replace_invitation(campaign=selectors.place_to_organise(campaign_id, request.user).campaign)
    messages.success(request, "The old invitation no longer works. Send this one instead.")
    return redirect("campaign:players", campaign_id)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def one_player(request: HttpRequest, campaign_id: UUID, number: int) -> HttpResponse:
    """Every watcher sees the player's page. Its controls are for that player and the organisers."""
    if not request.user.is_authenticated and not Campaign.objects.filter(pk=campaign_id, public=True).exists():
        return redirect_to_login(request.get_full_path())
    campaign, viewer = selectors.campaign_to_watch(campaign_id, request.user)
    place = get_object_or_404(campaign.members, number=number)
    if viewer and (viewer.organiser or (place == viewer and request.POST.get("action", "") in ("", *OWN_ACTIONS))):
        return _with_controls(request, viewer, place)
    if request.method == "POST":
        raise PermissionDenied("Only this campaign’s organisers may do that.")
    return player_page(request, viewer, place, {})


def _with_controls(request: HttpRequest, viewer: Member, place: Member) -> HttpResponse:
    season, number, action = journal.read_season(viewer.campaign), place.number, request.POST.get("action", "")
    status, names = season.members[number], selectors.names_in(viewer.campaign)
    open_games = [title_of(fixture, names) for fixture in season.schedule.open_games_of(number)]

    def sent(name: str) -> dict[str, Any]:
        return {"data": request.POST if action == name else None, "auto_id": f"{name}-%s"}

    offered: dict[str, forms.Form] = {
        "rename": RenameForm(initial={"name": place.name}, **sent("rename")),
        "side": SideForm(sides=season.settings.sides, initial={"side": status.side}, **sent("side")),
        "drop-out": DropOutForm(games=open_games, **sent("drop-out")),
        "club": ClubForm(initial={"club": status.club}, **sent("club")),
        "table": FixedTableForm(initial={"table": status.table}, **sent("table")),
        "offer": OfferForm(**sent("offer")),
        "adjust": AdjustmentForm(**sent("adjust")),
    }
    page: dict[str, object] = {"in_charge": True, "status": status, "rounds_offered": rounds_offered(season, number)}
    form = offered.get(action, forms.Form({}))
    with show_refusal(page):
        if action and form.is_valid():
            messages.success(request, _carry_out(action, viewer, place, form.cleaned_data, request_key(request)))
            stepped_down = action == "dismiss" and place == viewer
            return redirect(viewer.campaign if stepped_down else request.get_full_path())
    page |= {f"{name.replace('-', '_')}_form": each for name, each in offered.items()}
    claim = handovers.claim_seen_by(place, viewer)
    page |= {"sides": season.settings.sides, "link": claim and _link(request, claim)}
    page |= {"settings": season.settings, "clubs": sorted({*clubs_of(season.members).values()})}
    page["side_hint"] = side_hint(status, season.settings.sides)
    page["entered"] = checked_list(season, place.campaign.game.forces, number)
    page |= {"open_games": open_games, "has_armoury": season.armoury.settings.armoury}
    # They lead the page for whoever came to use them: after a refusal, to return, or to send a link just made.
    to_return = place == viewer and not status.active
    page["controls_first"] = bool(action or to_return or (claim and place.user_id) or "manage" in request.GET)
    return player_page(request, viewer, place, page)


def _carry_out(action: str, actor: Member, place: Member, typed: dict[str, Any], key: str) -> str:
    """Does what the button asked, and gives the message that says so."""
    match action:
        case "rename":
            places.rename(member=place, name=typed["name"])
            return f"This player is now called {place}."
        case "side":
            act(actor=actor, events=[SideTaken(place.number, side := typed.get("side", ""))], key=key)
            return f"{place} fights for {side or 'no side'} from now on."
        case "club":
            act(actor=actor, events=[ClubNamed(place.number, typed["club"])], key=key)
            return f"{place} plays for {typed['club'] or 'no club'}."
        case "table":
            act(actor=actor, events=[TableFixed(place.number, table := typed["table"])], key=key)
            return f"From their next pairing, {place} plays on {f'table {table}' if table else 'any table'}."
        case "drop-out":
            open_games = (typed["open_games"] or None) if actor.organiser else None
            places.drop_out(actor=actor, number=place.number, open_games=open_games, key=key)
            return f"{place} will not be paired until they return."
        case "return":
            act(actor=actor, events=[Returned(place.number)], key=key)
            return f"{place} is back."
        case "adjust":
            adjusted = PointsAdjusted(place.number, typed["points"], actor.campaign.round)
            act(actor=actor, events=[adjusted], key=key, reason=typed["reason"])
            return f"{place}’s points have changed by {typed['points']:+}."
        case "offer":
            handovers.offer_place(actor=actor, member=place, secrets=typed["secrets"])
            return "Send the link below. Any earlier one no longer works."
        case "withdraw-offer":
            handovers.withdraw_offer(member=place)
            return "The link no longer works."
        case "appoint" | "dismiss":
            places.appoint(member=place, organiser=action == "appoint")
            return f"{place} is {'now' if place.organiser else 'no longer'} an organiser."
    raise BadRequest("Unknown action.")


def _link(request: HttpRequest, secret: str) -> QrLink:
    return QrLink(address=request.build_absolute_uri(reverse("campaign:invitation", args=[secret])), caption="Join")


SPENT = "This link has been used or replaced. Ask the campaign’s organiser for a new one."


@require_http_methods(["GET", "POST"])
def invitation(request: HttpRequest, invite: str) -> HttpResponse:
    """Opens the campaign's invitation, or the link to one place in it."""
    campaign = places.campaign_behind(invite)
    if campaign is None:
        return render(request, "campaign/members/spent.html", {"cure": SPENT}, status=404)
    place, own = campaign.members.filter(claim=invite).first(), selectors.place_of(campaign, request.user)
    if own and place in (None, own):
        return redirect(campaign)
    page: dict[str, Any] = {"campaign": campaign, "invite": invite, "place": place, "own": own}
    if request.method == "POST":
        if not request.user.is_authenticated:
            return redirect_to_login(request.path)
        with show_refusal(page):
            side, club = request.POST.get("side", ""), request.POST.get("club", "")
            places.accept(campaign=campaign, user=request.user, invite=invite, side=side, club=club)
            messages.success(request, f"You have joined {campaign.name}.")
            return redirect(campaign)
    season = journal.read_season(campaign)
    page |= {"settings": season.settings, "limit": season.settings.limit_in(campaign.round)}
    page |= {"finished": season.schedule.finished, "members": campaign.members.all()}
    players = headcount(season.members, season.settings.sides)
    page |= {"headcount": players, "balance_hint": balance_hint(players)}
    page |= {"clubs": sorted({*clubs_of(season.members).values()}), "club": request.POST.get("club", "")}
    page["information"] = information_for(campaign, None)
    return render_page(request, "campaign/members/invitation.html", page)
