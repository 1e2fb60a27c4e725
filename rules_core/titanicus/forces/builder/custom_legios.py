"""Founding a custom Legio, and the panel in which it makes its picks."""

from collections.abc import Iterator

from rules_core.forms import Field, Option
from rules_core.names import listed
from rules_core.refusal import Refusal
from rules_core.titanicus.catalogue.entries import Stratagem
from rules_core.titanicus.forces.battlegroup import Founding
from rules_core.titanicus.forces.builder.bench import Bench
from rules_core.titanicus.forces.builder.controls import Action, Section, Setting
from rules_core.titanicus.forces.builder.fields import including
from rules_core.titanicus.forces.custom_legios import KINDS, PICKS, PICKS_OF_A_KIND, Pick, pick_named, pickable
from rules_core.titanicus.forces.sheet import LegioSheet, ManipleSheet, UnitSheet


def new_legio_setting(bench: Bench) -> Setting:
    def found(name: str) -> str:
        _refuse_taken(bench, name, None)
        bench.force.sheet.custom_legios.append(LegioSheet(name=name))
        return f"Founded {name}"

    hint = "Type its name, then choose it as a maniple’s Legio."
    return Setting(Field(name="new-legio", label="Found a custom Legio", kind="text", hint=hint, rare=True), found)


def legio_section(bench: Bench, founding: Founding) -> Section:
    sheet = founding.sheet

    def rename(name: str) -> str:
        _refuse_taken(bench, name, founding)
        for member in _members(bench, founding):
            member.legio = name
        sheet.name = name
        return f"Renamed {founding.legio.name} to {name}"

    def remove() -> str:
        for member in _members(bench, founding):
            member.legio = None
        bench.force.sheet.custom_legios = [other for other in bench.force.sheet.custom_legios if other is not sheet]
        return f"Removed {sheet.name}"

    name = Field(name="name", label="Legio name", kind="text", value=sheet.name, required=True, rare=True)
    return Section(
        part=founding,
        title=sheet.name,
        subtitle=f"Custom Legio · {PICKS} picks, at most {PICKS_OF_A_KIND} of a kind",
        points=None,
        settings=(*(_picks(bench, sheet, kind) for kind in KINDS), Setting(name, rename)),
        actions=(Action("remove", "Remove Legio", remove),),
    )


def _picks(bench: Bench, sheet: LegioSheet, kind: type[Pick]) -> Setting:
    def shown_here(pick: Pick | None) -> bool:
        """A name that matches nothing shows under the first kind, so that it can be removed."""
        return isinstance(pick, kind) if pick else kind is next(iter(KINDS))

    def change(names: tuple[str, ...]) -> str:
        sheet.picks = [written for written, pick in found if not shown_here(pick)] + list(names)
        return f"{sheet.name}, {KINDS[kind]}: {listed(names, 'and') or 'none'}"

    found = [(written, pick_named(written, bench.catalogue)) for written in sheet.picks]
    value = tuple(dict.fromkeys(pick.name if pick else written for written, pick in found if shown_here(pick)))
    options = (
        Option(card.name, card.name, f"{card.cost} SP" if isinstance(card, Stratagem) else card.summary)
        for card in pickable(bench.catalogue)
        if shown_here(card) and not card.retired and card.allegiance in (None, bench.force.allegiance)
    )
    offered = including(options, *value)
    return Setting(
        Field(name=KINDS[kind], label=KINDS[kind].title(), kind="several", value=value, options=offered), change
    )


def _members(bench: Bench, founding: Founding) -> Iterator[ManipleSheet | UnitSheet]:
    yield from (maniple.sheet for maniple in bench.force.maniples if maniple.legio is founding.legio)
    yield from (titan.sheet for titan in bench.force.titans if titan.legio is founding.legio and titan.sheet.legio)


def _refuse_taken(bench: Bench, name: str, by_other_than: Founding | None) -> None:
    holder = bench.legio_named(name)
    if holder and not (by_other_than and holder is by_other_than.legio):
        raise Refusal("bad_value", f"There is already a Legio named {holder.name}. Choose another name.")
