"""Tags for printouts."""

import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from legions.printouts.printout import PrintedUnit, QrLink
from rules_core.forms import Switch

register = template.Library()


@register.filter
def house_labels_on(unit: PrintedUnit, weapon: Switch) -> set[str]:
    return unit.house_labels_on(weapon)


@register.simple_tag
def qr_code(link: QrLink) -> str:
    drawing = segno.make_qr(link.address).svg_inline(omitsize=True, border=2)
    image = mark_safe(drawing)
    return format_html('<span role="img" aria-label="QR code: {}">{}</span>', link.caption, image)
