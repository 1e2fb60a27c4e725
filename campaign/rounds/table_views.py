"""Moving a game to another table: one tap opens the tables, and the next moves it."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from campaign import selectors
from campaign.actions import act
from campaign.fixtures.detail import fixture_detail
from campaign.rounds.table_forms import MoveForm
from rules_core.campaign.fixtures.table_events import TableSet
from rules_core.campaign.fixtures.wording import title_of
from rules_core.campaign.rounds.tables import open_by_table
from sitekit.visits import posted, render_page, request_key, show_refusal


@login_required
@require_http_methods(["GET", "POST"])
def move_game(request: HttpRequest, campaign_id: UUID, fixture_id: int) -> HttpResponse:
    viewer = selectors.place_to_organise(campaign_id, request.user)
    detail, form = fixture_detail(viewer.campaign, fixture_id), MoveForm(posted(request))
    season, fixture, names = detail.season, detail.fixture, selectors.names_in(viewer.campaign)
    taken = open_by_table(each for each in season.schedule.in_round(fixture.round) if each.id != fixture.id)
    if form.is_valid():
        with show_refusal(form):
            table = form.cleaned_data["table"]
            numbers = act(actor=viewer, events=[TableSet(fixture.id, table)], key=request_key(request))
            displaced = f" {title_of(taken[table][-1], names)} has moved too." if numbers[1:] and table in taken else ""
            messages.success(request, f"{detail.title} is on table {table}.{displaced}")
            return redirect("campaign:organise", campaign_id)
    tables = [
        {
            "number": number,
            "games": [title_of(each, names) for each in taken.get(number, ())],
            "fixed_for": [names[each] for each, player in season.members.items() if player.table == number],
        }
        for number in range(1, (season.settings.tables or 0) + 1)
    ]
    page = {"campaign": viewer.campaign, "member": viewer, "detail": detail, "tables": tables, "form": form}
    return render_page(request, "campaign/rounds/move_game.html", page)
