"""The builder as regions: a row for each panel, the controls of the one that is open, and the bottom bar."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse
from msgspec.structs import replace

from legions.builder.controls import adding_controls, element_id, own_controls
from legions.forces import history, selectors
from legions.models import Force
from legions.showcase.drawings import KNIGHTS, drawing_address, figure_for
from legions.showcase.portraits import colours_of
from legions.titans.selectors import machines_offered
from rules_core.forces import Panel
from sitekit import regions


class Region(regions.Region):
    folder = "legions/builder"


@dataclass
class Builder:
    """`opened` is the key of the open panel, and `next` the page that sent the player here."""

    force: Force
    opened: str
    next: str

    def __post_init__(self) -> None:
        force, rules = self.force, self.force.game.forces
        self._lives = selectors.lives_of_force(force)
        document = selectors.with_lives(force, self._lives) | force.private
        machines = machines_offered(force.legion, besides=set(self._lives), editing=force)
        self._root = rules.outline(document, machines, self.opened)
        self._report = rules.check(document)
        self._colours = colours_of(force.legion)
        self._drawings: dict[str, str] = {}
        self._edit = reverse("legions:edit", args=[force.pk])

    @cached_property
    def listed(self) -> list[Region]:
        """In the order of the page."""
        return list(self._listing(self._root, parent=""))

    @cached_property
    def order(self) -> Region:
        ids = [region.id for region in self.listed if region.template != "open"]
        return _region("order", "order", ids=" ".join(ids))

    @cached_property
    def bar(self) -> Region:
        report, force = self._report, self.force
        places = {fault: panel.key for panel in self._root.walk() for fault in (*panel.faults, *panel.warnings)}
        return _region(
            "bar",
            "bar",
            points=report.points,
            limit=report.limit,
            legal=report.legal,
            faults=[(fault.message, places.get(fault, self._root.key)) for fault in report.faults],
            warnings=[(warning.message, places.get(warning, self._root.key)) for warning in report.warnings],
            undoable=history.undoable(force),
            force_id=force.pk,
            archived=force.archived,
            next=self.next,
            query=self._query(),
        )

    @cached_property
    def caveats(self) -> Region:
        return _region("caveats", "caveats", caveats=self._root.caveats)

    @property
    def regions(self) -> list[Region]:
        return [*self.listed, self.order, self.caveats, self.bar]

    def has(self, key: str) -> bool:
        return any(panel.key == key for panel in self._root.walk())

    def _listing(self, panel: Panel, parent: str) -> Iterator[Region]:
        outermost = panel is self._root
        yield self._row(panel, parent)
        if panel.key == self.opened:
            yield self._open(panel)
        for inner in panel.panels:
            yield from self._listing(inner, panel.key)
        adding = adding_controls(panel, outermost=outermost)
        if adding.chips or adding.buttons:
            context = {"controls": adding, "key": panel.key, "outermost": outermost, "empty": not self._report.units}
            yield _region(element_id("adding", panel.key), "adding", action=self._edit + self._query(), **context)

    def _row(self, panel: Panel, parent: str) -> Region:
        return _region(
            element_id("row", panel.key),
            "row",
            panel=replace(panel, fields=(), buttons=(), panels=(), closed=False, caveats=()),
            parent=parent,
            controls=element_id("open", panel.key),
            opens=any((panel.closed, panel.fields, panel.buttons, panel.faults, panel.warnings)),
            drawing=self._drawing(panel),
            query=self._query(open=panel.key),
            **self._career(panel),
        )

    def _drawing(self, panel: Panel) -> str:
        """Titans and Knights have one, and tanks and infantry do not."""
        kind = panel.kind or panel.subtitle
        if not panel.unit or not (panel.unit in self._lives or figure_for(kind).id == KNIGHTS):
            return ""
        if kind not in self._drawings:
            self._drawings[kind] = drawing_address(kind, self._colours)
        return self._drawings[kind]

    def _career(self, panel: Panel) -> dict[str, str]:
        """Nothing for a crew that has yet to earn anything."""
        life = self._lives.get(panel.unit or "")
        if life is None or not (life.career.crew.experience or life.career.crew.honours or life.due):
            return {}
        crew = life.career.crew
        career = " · ".join((f"{life.career.level}, {crew.experience} experience", *crew.written.honours))
        if not life.due:
            return {"career": career}
        back = urlencode({"next": self.force.get_absolute_url() + self._query()})
        honours = reverse("legions:honours", args=[life.titan.legion_id, life.titan.tag])
        return {"career": career, "due": life.due, "honours": f"{honours}?{back}"}

    def _open(self, panel: Panel) -> Region:
        force, life = self.force, self._lives.get(panel.unit or "")
        panel = selectors.with_rename_hints(force, panel) if life else panel
        compare = reverse("legions:compare", args=[force.pk]) + self._query(at=panel.key)
        return _region(
            element_id("open", panel.key),
            "open",
            key=panel.key,
            title=panel.title,
            part={"faults": panel.faults, "warnings": panel.warnings},
            controls=own_controls(panel, outermost=panel is self._root),
            action=self._edit + self._query(open=panel.key),
            compare=compare if force.game.weapon_trials and panel.unit else "",
            titan=life.titan.get_absolute_url() if life else "",
        )

    def _query(self, **parts: str) -> str:
        query = urlencode(parts | ({"next": self.next} if self.next else {}))
        return f"?{query}" if query else ""


def _region(region_id: str, template: str, **context: Any) -> Region:
    return Region(region_id, template, context, plain_data=True)
