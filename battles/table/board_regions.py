"""Cuts the battle page into its regions. Each is given only what it shows, so that it is seldom drawn twice."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.utils.safestring import SafeString, mark_safe

from battles.table.dock import main_buttons
from battles.table.kept import KeptTable, KeptTerminal
from battles.table.log_lines import LogLine
from battles.table.more import OF_A_UNIT, OF_THE_BATTLE, sections_of
from battles.table.regions import Region
from battles.table.screens import form_screen

Context = dict[str, Any]

ROLLING_ENTRIES = 60  # Players count as rolling dice for this long after an attack.


def regions_of(page: Context, table: KeptTable) -> Iterator[Region]:
    def plain(name: str, *parts: str, template: str = "", **more: Any) -> Region:
        return Region(name, template or name, {part: page[part] for part in parts} | more, plain_data=True)

    def if_any(name: str, template: str, shown: object) -> Region:
        return Region(name, template, page) if shown else plain(name, template=template)

    def log() -> Region:
        lines = [_log_line(line, page["battle_id"], page["may_log"]) for line in page["lines"]]
        entries = state.entries if page["lines"][-1].first > 1 else None
        return Region("log", "log", {"lines": mark_safe("\n".join(lines)), "entries": entries})

    current, due, allies, state = page["current"], page["due"], page["allies"], table.log.state
    shared = {part: page[part] for part in ("battle_id", "may_log", "playing")}
    yield plain("score", "names", "round_word", "phase", "phases", round=state.round, ended=state.ended)
    moment = {"entries": state.entries, "last": page["last"]} if page["past"] or page["kill"] else {}
    yield plain(
        "notices", "battle_id", "campaign", "footing", "past", "secrets", "flagged", "kill", "setting_up", **moment
    )
    yield if_any("aftermath", "aftermath", state.ended)
    yield Region("dock", "dock", page | {"mains": main_buttons(page["units"], current, due)})
    onward = [due.onward] if due.onward and due.onward.form.entry["type"] != "end" else []
    battle_forms = {"notes": due.lead.notes, "sections": sections_of([*onward, *due.others], OF_THE_BATTLE)}
    yield plain("hand", "hand", template="hand/sheet")
    yield plain("more", "battle_id", "playing", "campaign", "ending_reveals", "secrets", **battle_forms)
    yield if_any("question", "screens/question", page["question"])
    yield if_any("form", "screens/form", page["form"])
    yield table.memo.once(("log", page["may_log"]), log, while_same=page["lines"])
    tiles: dict[int, list[tuple[str, SafeString]]] = {}
    for kept in table.terminals:
        unit = kept.shown.unit.id
        tiles.setdefault(kept.shown.side, []).append((unit, _tile(kept, is_current=kept.shown is current)))
        if not kept.shown.is_asset:
            yield from _of_unit(kept, shared | {"owner": allies.owners.get(unit)})
    yield from _of_assets([kept for kept in table.terminals if kept.shown.is_asset], current, shared)
    yield Region("glance", "units/glance", {"sides": [(side, allies.glance_row(own)) for side, own in tiles.items()]})
    on_show = next((kept for kept in table.terminals if kept.shown is current and page["playing"]), None)
    yield _ready(on_show, table, page, shared) if on_show else plain("ready", template="screens/ready")


@lru_cache(5000)
def _log_line(line: LogLine, battle_id: UUID, may_log: bool) -> str:
    """On one line, since it changes whole or not at all, and a patch is quicker to make from few."""
    context = {"line": line, "battle_id": battle_id, "may_log": may_log}
    return Region("", "log_line", context).html().replace("\n", " ")


def _of_unit(kept: KeptTerminal, shared: Context) -> tuple[Region, Region]:
    def make() -> tuple[Region, Region]:
        shown = kept.shown
        acts = {"name": shown.unit.name, "facts": shown.terminal.facts, "crew": shown.crew}
        sections = sections_of(shown.offers, OF_A_UNIT)
        return (
            Region(shown.id, "units/terminal", shared | {"shown": shown}, plain_data=True),
            Region(f"{shown.id}-acts", "units/acts", shared | acts | {"sections": sections}, plain_data=True),
        )

    return kept.memo.once(tuple(shared.values()), make)


def _of_assets(assets: list[KeptTerminal], current: object, shared: Context) -> Iterator[Region]:
    """Assets come and go while the page is open, so they share a region: one for each side, and one under More."""

    def region(name: str, place: int, held: list[KeptTerminal]) -> Region:
        drawn = [(kept.shown.unit.id, kept.shown is current, _of_unit(kept, shared)[place].html()) for kept in held]
        return Region(name, "units/assets", {"assets": drawn}, plain_data=True)

    for side in (1, 2):
        yield region(f"assets-of-{side}", 0, [kept for kept in assets if kept.shown.side == side])
    yield region("assets-acts", 1, assets)


def _tile(kept: KeptTerminal, *, is_current: bool) -> SafeString:
    def draw() -> SafeString:
        shown, terminal = kept.shown, kept.shown.terminal
        context = {
            "id": shown.id,
            "unit": {"id": shown.unit.id, "name": shown.unit.name, "lost": bool(shown.unit.loss)},
            "is_asset": shown.is_asset,
            "short_name": shown.short_name,
            "acted": terminal.acted,
            "badge": terminal.badge,
            "order": terminal.chips[0].label if terminal.chips else "",
            "bars": shown.bars,
            "is_current": is_current,
        }
        return Region("", "units/glance_tile", context, plain_data=True).html()

    return kept.memo.once(("tile", is_current), draw)


def _ready(kept: KeptTerminal, table: KeptTable, page: Context, shared: Context) -> Region:
    side, names = page["own_side"], page["side_names"]

    def make() -> Region:
        forms = [form_screen(table.log, offer, None, side, names) for offer in screens]
        return Region("ready", "screens/ready", shared | {"forms": forms}, plain_data=True)

    # Players who only track never open a weapon's form, and those who roll may do so without logging phases.
    rolling = any(record.entry["type"] == "attack" for record in table.log.records[-ROLLING_ENTRIES:])
    screens = kept.shown.screens(any_weapon=rolling)
    # A form's first roll may be the save of the target that it opens with.
    fields = (field for offer in screens for field in offer.form.fields)
    targets = [table.log.state.pieces.get(str(field.value)) for field in fields if field.control == "unit"]
    return kept.memo.once(("ready", side, rolling, *names.values(), *shared.values()), make, while_same=targets)
