"""Builds a force of five Titans on a small phone, from the forces page, and counts the taps."""

from pathlib import Path

from django.contrib.auth.models import User
from harness.timing import require
from playwright.sync_api import Page

from legions.forces.selectors import report_of
from legions.models import Force
from rounds.thumb import Thumb

# Each by its Titan and its tile. None is what Fill gives.
OWN_CHOICES = (("Reaver 1", "Left", "Laser Blaster"), ("Warhound 1", "Right", "Inferno Gun"))


def force_taps(page: Page, site_url: str, user: User, screenshots: Path | None) -> int:
    thumb = Thumb(page, f"{site_url}/forces/", screenshots)
    thumb.follow('a:text-is("Build a force")')
    thumb.follow('button:text-is("Start building")')
    thumb.tap('.adding a:has-text("Maniple")')
    thumb.tap('#sheet button:has-text("Axiom")')
    thumb.tap('.adding [data-role="fill"]')
    for titan, slot, weapon in OWN_CHOICES:
        thumb.tap(f'.line:has(.title:text-is("{titan}"))')
        thumb.tap(f'.tile:has-text("{slot}")')
        thumb.tap(f'#sheet button:has-text("{weapon}")')
        thumb.tap('.opened [data-role="copy"]')
    thumb.tap(".group .line")
    thumb.tap('.opened a:has-text("Legio")')
    thumb.tap('#sheet button:has-text("Gryphonicus")')

    report = report_of(Force.objects.get(owner=user))
    require(report.legal and len(report.units) == 5, f"The force has {len(report.units)} units, and {report.faults}.")
    for _, _, weapon in OWN_CHOICES:
        carrying = [unit for unit in report.units if any(weapon in item for item in unit.equipment)]
        require(len(carrying) == 2, f"{len(carrying)} Titans carry the {weapon}, where a Titan and its copy should.")
    return thumb.taps.total()
