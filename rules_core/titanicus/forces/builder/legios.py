"""The choice of a maniple's or a reinforcement's Legio."""

from msgspec.structs import replace

from rules_core.forms import Field, Option
from rules_core.names import listed
from rules_core.titanicus.catalogue.cards import Legio
from rules_core.titanicus.forces.battlegroup import Maniple, Titan
from rules_core.titanicus.forces.builder.context import BuilderContext
from rules_core.titanicus.forces.builder.controls import Setting
from rules_core.titanicus.forces.builder.options import card_option, choices, chosen_name
from rules_core.titanicus.forces.conditions import available, too_large


def legio_setting(context: BuilderContext, owner: Maniple | Titan) -> Setting:
    listing, title = owner.listing, owner.title if isinstance(owner, Maniple) else owner.name

    def change(name: str | None) -> str:
        listing.legio = name
        legio = context.catalogue.legios.named(name or "")
        if legio and not context.force.listing.allegiance:
            context.force.listing.allegiance = legio.allegiance
            return f"{title}: Legio {name}, which makes the force {legio.allegiance.title()}"
        return f"{title}: Legio {name}" if name else f"{title}: no Legio"

    value = chosen_name(context.legio_named(listing.legio or ""), listing.legio)
    custom = (Option(each.legio.name, each.legio.name, group="Custom") for each in context.force.founded_legios)
    side = context.force.allegiance or "loyalist"
    legios = sorted(context.catalogue.legios.offered, key=lambda legio: (legio.allegiance != side, legio.allegiance))
    # A Legio that does not suit is flagged and not barred, since a player may choose it first and mend the rest after.
    unsuited = {legio.name: _unsuited(legio, owner) for legio in legios}
    offered = choices((*custom, *map(_option, legios)), value)["options"]
    options = tuple(replace(option, why=unsuited.get(option.value, option.why)) for option in offered)
    return Setting(Field(name="legio", label="Legio", value=value, options=options), change)


def _option(legio: Legio) -> Option:
    detail = " · ".join(filter(None, (legio.summary, listed((ability.name for ability in legio.abilities), "and"))))
    return replace(card_option(legio, detail), group=legio.allegiance.title())


def _unsuited(legio: Legio, owner: Maniple | Titan) -> str:
    if isinstance(owner, Maniple) and owner.type and not available(owner.type, legio):
        return f"{owner.title} is for Legio {owner.type.legio} only."
    titans = owner.titans if isinstance(owner, Maniple) else [owner]
    large = [titan.name for titan in titans if titan.chassis and too_large(titan.chassis, legio)]
    return f"It fields nothing above Scale {legio.max_scale}, so not {listed(large)}." if large else ""
