"""Cuts the battle page into its regions. Each is given only what it shows, so that it is seldom drawn twice."""

from collections.abc import Iterator
from typing import Any

from battles.table.dock import main_buttons
from battles.table.kept_terminals import KeptTerminal
from battles.table.regions import Region
from battles.table.screens import form_screen
from rules_core.engine.log import Log

Context = dict[str, Any]


def regions_of(page: Context, terminals: list[KeptTerminal], log: Log[Any]) -> Iterator[Region]:
    def plain(name: str, *parts: str, template: str = "", **more: Any) -> Region:
        return Region(name, template or name, {part: page[part] for part in parts} | more, plain_data=True)

    current, due, state = page["current"], page["due"], log.state
    shared = {part: page[part] for part in ("battle_id", "may_log", "playing")}
    yield plain("score", "names", "round_word", "phase", "phases", round=state.round, ended=state.ended)
    yield Region("notices", "notices", page)
    yield Region("aftermath", "aftermath", page)
    yield Region("dock", "dock", page | {"mains": main_buttons(page["units"], current, due)})
    battle_forms = {"notes": due.lead.notes, "onward": due.onward, "others": due.others}
    yield plain("more", "battle_id", "playing", "campaign", "ending_reveals", "secrets", **battle_forms)
    yield Region("question", "screens/question", page)
    yield Region("form", "screens/form", shared | {"form": page["form"], "latest": page["latest"]})
    yield plain("log", "lines", *shared, entries=state.entries)
    tiles: dict[int, list[str]] = {}
    for kept in terminals:
        tiles.setdefault(kept.shown.side, []).append(_tile(kept, is_current=kept.shown is current).html())
        yield _of_unit(kept, "", "units/terminal", shared)
        yield _of_unit(kept, "-acts", "units/acts", shared)
    yield plain("glance", template="units/glance", tiles=list(tiles.items()))
    on_show = next((kept for kept in terminals if kept.shown is current and page["playing"]), None)
    yield _ready(on_show, log, page["own_side"], shared) if on_show else plain("ready", template="screens/ready")


def _of_unit(kept: KeptTerminal, suffix: str, template: str, shared: Context) -> Region:
    return kept.region(
        (template, *shared.values()),
        lambda: Region(kept.shown.id + suffix, template, shared | {"shown": kept.shown}, plain_data=True),
    )


def _tile(kept: KeptTerminal, *, is_current: bool) -> Region:
    context = {"shown": kept.shown, "is_current": is_current}
    return kept.region(("tile", is_current), lambda: Region("", "units/glance_tile", context, plain_data=True))


def _ready(kept: KeptTerminal, log: Log[Any], side: str | None, shared: Context) -> Region:
    def make() -> Region:
        forms = [form_screen(log, offer, None, side) for offer in kept.shown.screens]
        return Region("ready", "screens/ready", shared | {"forms": forms}, plain_data=True)

    # A form's first roll may be the save of the target that it opens with.
    fields = (field for offer in kept.shown.screens for field in offer.form.fields)
    targets = [log.state.units.get(str(field.value)) for field in fields if field.control == "unit"]
    return kept.region(("ready", side, *shared.values()), make, while_same=targets)
