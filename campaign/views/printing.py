"""Paper for the table: a pairing's forces and tally box, or every force in the campaign."""

from contextlib import suppress
from uuid import UUID

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from battles.models import Battle
from battles.results.form import result_facts
from battles.selectors import current_log
from campaign import journal, selectors
from campaign.forms.fixtures import marching_query, read_marching, read_options
from campaign.marching import Marching, marching_force
from campaign.models import Campaign, Member
from campaign.pairing_sheet import PairingSheet, pairing_sheet
from legions.printouts.printout import Link, Printout, printout
from rules_core.campaign.season import Season
from rules_core.private_parts import public_part
from rules_core.refusal import Refusal

TEMPLATE = "campaign/results/print.html"
LONGEST_QUERY = 600


@require_safe
def print_fixture(request: HttpRequest, campaign_id: UUID, fixture_id: int) -> HttpResponse:
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    sheet = pairing_sheet(campaign, fixture_id)
    context = {"campaign": campaign, "member": member, "sheet": sheet}
    try:
        ticked, options = read_marching(sheet, request.GET), read_options(sheet, request.GET)
    except Refusal as refusal:
        return render(request, TEMPLATE, context | {"problems": [refusal.message]}, status=400)
    marching, form = sheet.chosen(ticked), reverse("campaign:report", args=[campaign.pk, fixture_id])
    printed, problems = (
        (_as_fielded(sheet, sheet.battle), [])
        if sheet.battle
        else _printouts(campaign, sheet.season, sheet.players, marching)
    )
    # A QR code of this size holds a short address, so it lists only the choices that the site does not know.
    known = sheet.chosen({})
    partial = {number: units for number, units in ticked.items() if units and units != known.get(number)}
    query = marching_query(partial, options)
    address = request.build_absolute_uri(f"{form}?{query}" if 0 < len(query) < LONGEST_QUERY else form)
    tally = [
        (label, [unit.line.name for each in team if each.number in printed for unit in printed[each.number].units])
        for label, team in zip(sheet.labels.values(), sheet.teams, strict=True)
        if team
    ]
    facts = []
    with suppress(Refusal):  # `problems` tells of a force that cannot take the field.
        facts = result_facts(sheet.log(options, ticked), QueryDict())
    paper = {
        "printouts": printed.values(),
        "problems": problems,
        "tally": tally,
        "facts": facts,
        "link": Link(address, "Enter the result"),
    }
    return render(request, TEMPLATE, context | paper)


@require_safe
def print_forces(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    season = journal.season_now(campaign)
    active = [each for each in campaign.members.all() if season.members[each.number].active]
    printed, problems = _printouts(campaign, season, active, {})
    context = {"campaign": campaign, "member": member, "printouts": printed.values(), "problems": problems}
    return render(request, TEMPLATE, context)


def _as_fielded(sheet: PairingSheet, battle: Battle) -> dict[int, Printout]:
    """By each team's first player. The forces and crews of a battle are those that it began with."""
    campaign, sides = sheet.campaign, {side["id"]: side for side in current_log(battle).records[0].entry["sides"]}
    printed = {}
    for (side, label), team in zip(sheet.labels.items(), sheet.teams, strict=True):
        force, carried = public_part({"ruleset": campaign.ruleset, **sides[side]["force"]}), sides[side].get("damage")
        with suppress(Refusal):  # The campaign has since taken cards that lack one of these.
            paper = printout(
                campaign.game, force, carried=carried, catalogue=campaign.catalogue, version=campaign.catalogue_version
            )
            printed[team[0].number] = replace(paper, name=f"{label}: {paper.name}".removesuffix(": "))
    return printed


def _printouts(
    campaign: Campaign, season: Season, members: list[Member], marching: Marching
) -> tuple[dict[int, Printout], list[str]]:
    """By member, and why any is missing: one force that cannot be printed must not hold up the rest."""
    game, printed, problems = campaign.game, {}, []
    for member in members:
        try:
            force = marching_force(game, season, member, marching.get(member.number))
            carried = season.armoury.damage(member.number)
            paper = printout(
                game, force, carried=carried, catalogue=campaign.catalogue, version=campaign.catalogue_version
            )
        except Refusal as refusal:
            problems.append(refusal.message)
        else:
            printed[member.number] = replace(paper, name=f"{member.name}: {paper.name}".removesuffix(": "))
    return printed, problems
