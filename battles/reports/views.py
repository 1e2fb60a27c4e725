"""The report and the step-by-step page, for those who may watch a battle and for whoever holds its public link.

Both are made to be passed on, so they read the log as a spectator does, whoever asks: it holds nobody's secrets.
"""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from battles import selectors
from battles.access import battle_to_log, battle_to_watch, or_sign_in
from battles.campaign_port import campaign_port
from battles.models import Battle
from battles.reports.chart import chart_of
from battles.reports.report_cache import current_report
from battles.reports.services import battle_behind, public_address, publish_report, revoke_report
from rules_core.report import words
from rules_core.report.moments import moment_of
from sitekit.lanes import FILES, in_lane
from sitekit.posts import number_in


@in_lane(FILES)
def report(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    return _for_watchers(request, battle_id=battle_id, stepping=False)


def steps(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    return _for_watchers(request, battle_id=battle_id, stepping=True)


@in_lane(FILES)
def public_report(request: HttpRequest, token: str) -> HttpResponse:
    return _for_the_public(request, token, stepping=False)


def public_steps(request: HttpRequest, token: str) -> HttpResponse:
    return _for_the_public(request, token, stepping=True)


@never_cache
@require_safe
@or_sign_in
def _for_watchers(request: HttpRequest, battle_id: UUID, *, stepping: bool) -> HttpResponse:
    battle, role = battle_to_watch(battle_id, request.user)
    context = {
        "report_url": reverse("battles:report", args=[battle_id]),
        "steps_url": reverse("battles:steps", args=[battle_id]),
        "battle_url": battle.get_absolute_url(),
        "may_share": role != "viewer",
        "public_url": None if role == "viewer" else public_address(battle, request),
        "posts": campaign_port().posts_about(battle, request.user) if battle.campaign_id and not stepping else "",
    }
    return (_steps if stepping else _report)(request, battle, context)


@never_cache
@require_safe
def _for_the_public(request: HttpRequest, token: str, *, stepping: bool) -> HttpResponse:
    battle, address = battle_behind(token), reverse("battles:public_report", args=[token])
    context = {
        "report_url": address,
        "steps_url": reverse("battles:public_steps", args=[token]),
        "public_url": request.build_absolute_uri(address),
    }
    response = (_steps if stepping else _report)(request, battle, context)
    response["X-Robots-Tag"] = "noindex"
    return response


@login_required
@require_POST
def share(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    battle, address = battle_to_log(battle_id, request.user), reverse("battles:report", args=[battle_id])
    if "revoke" in request.POST:
        revoke_report(battle=battle)
        messages.success(request, "The public link no longer works.")
        return redirect(address)
    publish_report(battle=battle)
    return redirect(f"{address}#share")


def _report(request: HttpRequest, battle: Battle, context: dict[str, Any]) -> HttpResponse:
    report = current_report(battle)
    places = {side.id: place for place, side in enumerate(report.sides, start=1)}
    listed_apart = {each.name for each in report.objectives}
    context |= {
        "battle": battle,
        "report": report,
        "objectives": [(each.name, [each.points.get(side) for side in places]) for each in report.objectives],
        "reasons": [(side, [line for line in side.scored if line.why not in listed_apart]) for side in report.sides],
        "stratagems": [
            (card, places[card.side], report.sides[places[card.side] - 1].name) for card in report.stratagems
        ],
        "headline": words.headline(report),
        "chart": chart_of(report),
        "kills": [(kill, places[kill.side], words.kill_told(kill)) for kill in report.kills],
        "damage": [(side, [(dealt, words.harm_told(dealt)) for dealt in side.damage]) for side in report.sides],
        "luck": [(side, words.luck_told(side.luck)) for side in report.sides],
        "chat": "\n\n".join(filter(None, (words.chat_text(report), context["public_url"]))),
    }
    return render(request, "battles/reports/report.html", context)


def _steps(request: HttpRequest, battle: Battle, context: dict[str, Any]) -> HttpResponse:
    log = selectors.current_log(battle)
    moment = moment_of(log, min(number_in(request.GET, "upto") or 1, len(log.records)))
    places = {side.id: place for place, side in enumerate(log.state.setup.sides, start=1)}
    context |= {
        "battle": battle,
        "moment": moment,
        "round_word": log.ruleset.battles.phases.round_word,
        "phase": (moment.phase or "").replace("-", " "),
        "sides": [(side.name, moment.score[side.id]) for side in log.state.setup.sides],
        "units": [(unit, places[unit.side]) for unit in moment.units],
        "address": request.build_absolute_uri(f"{request.path}?upto={moment.number}"),
    }
    return render(request, "battles/reports/steps.html", context)
