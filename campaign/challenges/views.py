"""The page for sending a challenge, and the buttons that answer one."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from campaign import journal, selectors
from campaign.challenges import services
from campaign.fixtures.detail import fixture_detail
from campaign.fixtures.lineup_choices import lineup_choice
from campaign.list_guards.seal import seal_for
from campaign.models import Member
from rules_core.campaign.fixtures.challenge_cap import cap_in_words, spent
from sitekit.visits import posted, render_page, request_key, show_refusal


class ChallengeForm(forms.Form):
    def __init__(self, data: QueryDict | None, *, rivals: dict[int, str], wanted: str | None, cap: int | None) -> None:
        super().__init__(data, initial={"opponent": next(iter(rivals)) if len(rivals) == 1 else wanted})
        choices = [("", "Choose…"), *rivals.items()]
        self.fields["opponent"] = forms.TypedChoiceField(choices=choices, coerce=int)
        if cap != 0:
            hint = "It gives neither of you league or armoury points. Damage and losses still count."
            self.fields["friendly"] = forms.BooleanField(label="For experience alone", help_text=hint, required=False)


@login_required
@require_http_methods(["GET", "POST"])
def challenge(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = selectors.place_to_play(campaign_id, request.user)
    campaign, season = member.campaign, journal.season_now(member.campaign)
    if member.force is None:
        return redirect("campaign:enter_force", campaign.pk)
    cap, this_round = season.settings.challenges_a_round, season.schedule.round
    capped = spent(season.schedule.in_round(this_round), cap, season.members)
    remarks = dict.fromkeys(capped if cap else (), "no points left this round")
    remarks |= dict.fromkeys(season.members.away_in(this_round, season.members), "away")
    seal = seal_for(season, member)
    forces = {number: each.force for number, each in season.members.items() if each.force and not seal.hides(number)}
    rivals = {
        number: " · ".join(filter(None, (name, forces.get(number, {}).get("name"), remarks.get(number))))
        for number, name in selectors.names_in(campaign).items()
        if number != member.number and (player := season.members.get(number)) and player.active
    }
    form = ChallengeForm(posted(request), rivals=rivals, wanted=request.GET.get("opponent"), cap=cap)
    units = _ticked(request.POST, member)
    page = {
        "campaign": campaign,
        "member": member,
        "form": form,
        "rivals": rivals,
        "cap": "" if cap is None else cap_in_words(cap),
        "capped": member.number in capped,
        "choice": lineup_choice(season, None, member, units, member),
        "limit": season.settings.limit_in(season.schedule.round),
        "finished": season.schedule.finished,
        "withdrawn": not season.members[member.number].active,
    }
    if form.is_valid():
        with show_refusal(page):
            fixture_id = services.offer(actor=member, units=units, key=request_key(request), **form.cleaned_data)
            return redirect("campaign:fixture", campaign.pk, fixture_id)
    return render_page(request, "campaign/challenges/challenge.html", page)


@login_required
@require_POST
def answer(request: HttpRequest, campaign_id: UUID, fixture_id: int) -> HttpResponse:
    actor, data = selectors.place_to_play(campaign_id, request.user), request.POST
    detail = fixture_detail(actor.campaign, fixture_id)
    if detail.speaker(actor) is None:
        raise PermissionDenied("Only this challenge’s players and the organisers may answer it.")
    with show_refusal(request):
        if detail.fixture.status != "offered":
            messages.info(request, "This challenge has had its answer already.")
        elif data.get("do") == "accept":
            units = _ticked(data, services.answerer(detail, actor) or actor) if detail.unbegun else None
            services.accept(actor=actor, detail=detail, units=units, key=request_key(request))
            messages.success(request, "The challenge is accepted.")
        elif data.get("do") == "decline":
            services.decline(actor=actor, detail=detail, key=request_key(request))
            messages.success(request, "The challenge is called off.")
    return redirect("campaign:fixture", campaign_id, fixture_id)


def _ticked(data: QueryDict, member: Member) -> list[str] | None:
    return data.getlist(f"march-{member.number}") if str(member.number) in data.getlist("chosen") else None
