"""Which of its rolls each form offers a manual modifier for."""

from msgspec.structs import replace

from rules_core.forms import EntryForm, Terminal

_ROLLS = {
    "attack": ("hit", "dice", "strength", "save", "armour", "catastrophe"),
    "hits": ("armour", "save", "catastrophe"),
    "collision": ("armour",),
    "order": ("command", "repair"),
    "rally": ("command",),
    "restart": ("restart",),
    "repair": ("repair", "repair dice", "overload"),
    "move": ("pace",),
    "catastrophe": ("catastrophe",),
}


def modifiable(terminal: Terminal) -> Terminal:
    switches = tuple(replace(part, form=part.form and _with_rolls(part.form)) for part in terminal.switches)
    return replace(terminal, switches=switches, forms=tuple(map(_with_rolls, terminal.forms)))


def _with_rolls(form: EntryForm) -> EntryForm:
    return replace(form, rolls=_ROLLS.get(form.entry["type"], ()))
