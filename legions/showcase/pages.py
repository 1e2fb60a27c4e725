"""A Titan's page and a legion's, as data for the templates and the API. They hold only what their reader may see."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.core.paginator import Page, Paginator
from msgspec import Struct
from msgspec.structs import asdict

from legions.careers.lives import Life, life_of, listed_lives
from legions.forces.selectors import berth_of
from legions.models import Force, Legion, Titan
from legions.showcase.chapters import ShownChapter, chapters_seen
from legions.showcase.colours import Colours
from legions.showcase.models import Inscription
from legions.showcase.portraits import Portrait, colours_of, drawing, photograph
from legions.showcase.viewpoints import Viewpoint
from legions.titans.selectors import lives_tagged
from rules_core.crews.ladder import Rung
from rules_core.crews.records import Berth

IN_A_PARADE = 5
TITANS_A_PAGE = 60
MOST_FORCES = 50  # Each is checked against the rules, so a page reads only those changed last.


class TitanSummary(Struct, frozen=True, kw_only=True):
    """A lost Titan has the record that it fell with. `due` is what its owner has to do, and is empty for others."""

    id: str
    url: str
    name: str
    kind: str
    princeps: str
    portrait: Portrait
    experience: int
    level: str
    battles: int
    kills: int
    honours: tuple[str, ...]
    retired: bool
    lost: bool
    epitaph: str
    due: str


class HonourHeld(Struct, frozen=True):
    name: str
    effect: str


class Relative(Struct, frozen=True):
    name: str
    url: str


class TitanPage(TitanSummary, frozen=True, kw_only=True):
    """`legion_url`, `replaces` and `replaced_by` are null for a visitor whose link is to this Titan alone."""

    legion: str
    legion_url: str | None
    colours: Colours
    weapons: tuple[str, ...]
    words: str
    next_rung: Rung | None
    honour_effects: tuple[HonourHeld, ...]
    replaces: Relative | None
    replaced_by: Relative | None
    chapters: list[ShownChapter]


class Totals(Struct, frozen=True, kw_only=True):
    """A battle counts once, however many of the legion's Titans fought in it."""

    titans: int
    battles: int
    victories: int
    kills: int
    honours: int


class ShownManiple(Struct, frozen=True):
    name: str
    titans: list[TitanSummary]


class LegionPage(Struct, frozen=True, kw_only=True):
    name: str
    game: str
    colours: Colours
    totals: Totals
    titans: list[TitanSummary]
    maniples: list[ShownManiple]
    retired: list[TitanSummary]
    roll_of_honour: list[TitanSummary]

    @property
    def parade(self) -> list[Portrait]:
        """Drawings of the most experienced Titans, with the first in the middle."""
        first = [drawing(titan.kind, self.colours) for titan in self.titans[:IN_A_PARADE]]
        return [*reversed(first[1::2]), *first[::2]]


def titan_page(viewpoint: Viewpoint, titan: Titan) -> TitanPage:
    life, legion = life_of(titan), viewpoint.legion
    crew, veteran = life.remembered.crew, life.fold.veteran
    veteran.berth = (None if life.lost else berth_of(titan)) or veteran.berth or Berth()
    honours = (life.fold.barracks.described(veteran, honour) for honour in crew.honours)
    return TitanPage(
        **asdict(_summary(viewpoint, life)),
        legion=legion.name,
        legion_url=viewpoint.address("legion") if viewpoint.sees_legion else None,
        colours=colours_of(legion),
        weapons=tuple(veteran.berth.mounts.values()),
        words=inscription_of(titan).words,
        next_rung=None if life.lost else life.career.ladder.next_rung(crew.experience),
        honour_effects=tuple(HonourHeld(str(honour), honour.summary) for honour in honours),
        replaces=_relative(viewpoint, pk=titan.replaces_id),
        replaced_by=_relative(viewpoint, replaces=titan) if life.lost else None,
        chapters=chapters_seen(viewpoint, titan, life),
    )


def legion_page(viewpoint: Viewpoint) -> LegionPage:
    """With every Titan, for the API."""
    lives = _ranked_lives(viewpoint)
    return _legion_page(viewpoint, lives, shown=lives)


def part_of_legion(viewpoint: Viewpoint, number: str | None) -> tuple[LegionPage, "Page[Life]"]:
    """With one page of its Titans. The totals are still the whole legion's."""
    lives = _ranked_lives(viewpoint)
    page = Paginator(lives, TITANS_A_PAGE).get_page(number)
    return _legion_page(viewpoint, lives, shown=page), page


def _ranked_lives(viewpoint: Viewpoint) -> list[Life]:
    """Those in service by experience, then the lost, then the retired by experience."""

    def rank(life: Life) -> tuple[int, int]:
        return (1, 0) if life.lost else (2 if life.titan.retired else 0, -life.career.crew.experience)

    return sorted(listed_lives(viewpoint.titans()), key=rank)


def _legion_page(viewpoint: Viewpoint, lives: list[Life], *, shown: Iterable[Life]) -> LegionPage:
    legion, maniples = viewpoint.legion, _maniples_of(viewpoint.legion)
    summaries = [_summary(viewpoint, life) for life in shown]
    in_maniples = lives_tagged(viewpoint.titans(), {tag for _, tags in maniples for tag in tags})
    fielded = {tag: _summary(viewpoint, life) for tag, life in in_maniples.items()}
    return LegionPage(
        name=legion.name,
        game=legion.game.name,
        colours=colours_of(legion),
        totals=_totals(lives),
        titans=[titan for titan in summaries if not (titan.lost or titan.retired)],
        maniples=[ShownManiple(name, [fielded[tag] for tag in tags if tag in fielded]) for name, tags in maniples],
        retired=[titan for titan in summaries if titan.retired and not titan.lost],
        roll_of_honour=[titan for titan in summaries if titan.lost],
    )


def inscription_of(titan: Titan) -> Inscription:
    return titan.inscription if hasattr(titan, "inscription") else Inscription()


def portrait_of(viewpoint: Viewpoint, titan: Titan) -> Portrait:
    """For a Titan that the viewpoint gave."""
    if getattr(titan, "pictured_at", None):
        return photograph(viewpoint.address("picture", titan.tag))
    return drawing(titan.kind, colours_of(viewpoint.legion))


def _summary(viewpoint: Viewpoint, life: Life) -> TitanSummary:
    titan, career = life.titan, life.remembered
    return TitanSummary(
        id=titan.tag,
        url=viewpoint.address("titan", titan.tag),
        name=titan.name,
        kind=titan.kind,
        princeps=titan.crew.princeps,
        portrait=portrait_of(viewpoint, titan),
        experience=career.crew.experience,
        level=career.level,
        battles=life.battles,
        kills=life.kills,
        honours=tuple(map(str, career.crew.honours)),
        retired=titan.retired,
        lost=life.lost,
        epitaph=inscription_of(titan).epitaph,
        due=life.due if viewpoint.is_owner else "",
    )


def _relative(viewpoint: Viewpoint, **matching: Any) -> Relative | None:
    titan = viewpoint.titans().filter(**matching).first()
    return Relative(titan.name, viewpoint.address("titan", titan.tag)) if titan else None


def _totals(lives: list[Life]) -> Totals:
    in_service = [life for life in lives if not (life.lost or life.titan.retired)]
    sorties = [sortie for life in lives for chapter in life.chapters if chapter.counts for sortie in chapter.sorties]
    return Totals(
        titans=len(in_service),
        battles=len({sortie.battle for sortie in sorties}),
        victories=len({sortie.battle for sortie in sorties if sortie.outcome == "won"}),
        kills=sum(life.kills for life in lives),
        honours=sum(len(life.career.crew.honours) for life in in_service),
    )


def _maniples_of(legion: Legion) -> list[tuple[str, list[str]]]:
    """Each maniple's name and its Titans' tags. The same Titans in several forces are one maniple."""
    found: dict[frozenset[str], tuple[str, list[str]]] = {}
    for force in legion.forces.filter(archived=False).select_related("catalogue").order_by("-changed")[:MOST_FORCES]:
        for name, tags in _maniples_in(force).items():
            found.setdefault(frozenset(tags), (name, tags))
    return list(found.values())


def _maniples_in(force: Force) -> dict[str, list[str]]:
    maniples = defaultdict(list)
    for unit in force.game.forces.check(force.document).units:
        if unit.crewed and unit.in_formation:
            maniples[unit.group].append(unit.id)
    return maniples
