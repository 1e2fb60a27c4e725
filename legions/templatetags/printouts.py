"""Tags for printouts."""

import re

import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from legions.printouts.printout import PrintedUnit, QrLink
from rules_core.forms import Switch

register = template.Library()
MOST_BOXES = 20


@register.filter
def house_labels_on(unit: PrintedUnit, weapon: Switch) -> set[str]:
    """The weapon's own label, if it has any house value, and those of the figures that show one."""
    return {
        label
        for card in unit.house_values
        if card.part == "weapon" and re.fullmatch(rf"(\d+ x )?{re.escape(card.card)}( \(.*\))?", weapon.label)
        for label in (weapon.label, *card.figures)
    }


@register.filter
def times(number: int) -> range:
    return range(min(number, MOST_BOXES))


@register.simple_tag
def qr_code(link: QrLink) -> str:
    drawing = segno.make_qr(link.address).svg_inline(omitsize=True, border=2)
    image = mark_safe(drawing)
    return format_html('<span role="img" aria-label="QR code: {}">{}</span>', link.caption, image)
