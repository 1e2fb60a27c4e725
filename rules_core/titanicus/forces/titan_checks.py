"""The rules for one Titan: where it may serve, who commands it and what it carries."""

from collections import Counter

from rules_core.crews.honours import unearned_honours
from rules_core.names import counted, listed
from rules_core.spelling import suggestion
from rules_core.titanicus.catalogue.cards import Chassis, Legend
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.forces import conditions
from rules_core.titanicus.forces.battlegroup import Battlegroup, Titan
from rules_core.titanicus.forces.cures import legio_cure, wargear_cure


def check_titan(titan: Titan, force: Battlegroup, catalogue: Catalogue) -> None:
    _check_princeps(titan, force, catalogue)
    for code, cause in unearned_honours(titan.crew):
        titan.fault(code, f"{titan.name}: {cause}")
    if titan.legend:
        _check_legend(titan, titan.legend, force)
    if titan.chassis:
        _check_class(titan, titan.chassis, force)
        _check_weapons(titan, titan.chassis, catalogue)
        _check_wargear(titan, force)
        _check_mutations(titan, titan.chassis)
        _check_ancillary(titan, titan.chassis)


def _check_princeps(titan: Titan, force: Battlegroup, catalogue: Catalogue) -> None:
    written = titan.listing.trait
    if titan.listing.seniores and not titan.maniple:
        cause = f"{titan.name} is a reinforcement, and only a maniple has a Princeps Seniores."
        titan.fault("seniores_outside_maniple", f"{cause} Remove the rank.")
    if written and not titan.listing.seniores:
        cause = f"{titan.name} has the personal trait {written}, which is for a Princeps Seniores only."
        titan.fault("needs_seniores", f"{cause} Remove the trait, or give it the rank.")
    elif titan.trait:
        for code, rule in conditions.trait_objections(titan.trait, titan, force.allegiance):
            cure = "Choose another."
            if code == "wrong_legio":
                cure = legio_cure(titan.trait.legio, titan, "take another trait")
            titan.fault(code, f"{titan.name}: the personal trait {titan.trait.name} {rule}. {cure}")
    elif written:
        cure = suggestion(written, (trait.name for trait in catalogue.personal_traits), "Agree it with your opponent.")
        titan.warn("unlisted_trait", f"{titan.name}: the catalogue has no personal trait “{written}”. {cure}")


def _check_legend(titan: Titan, legend: Legend, force: Battlegroup) -> None:
    for code, rule in conditions.legend_objections(legend, titan, force.allegiance):
        ordinary = f"field an ordinary {titan.kind}"
        cure = legio_cure(legend.legio, titan, ordinary) if code == "wrong_legio" else f"Change that, or {ordinary}."
        titan.fault(code, f"{titan.name}: {legend.name} {rule}. {cure}")


def _check_class(titan: Titan, chassis: Chassis, force: Battlegroup) -> None:
    if titan.legio and conditions.too_large(chassis, titan.legio):
        rule = f"Legio {titan.legio.name} fields nothing above Scale {titan.legio.max_scale}"
        titan.fault("scale_too_large", f"{titan.name} is Scale {chassis.scale}; {rule}. Replace it, or change Legio.")
    if chassis.allegiance and force.allegiance not in (None, chassis.allegiance):
        cause = f"{titan.name}: a {chassis.name} is for {chassis.allegiance.title()} forces only."
        titan.fault("wrong_allegiance", f"{cause} Remove it, or change allegiance.")
    if chassis.independent and titan.legio and not titan.maniple:
        titan.fault("wrong_legio", f"{titan.name}: a {chassis.name} belongs to no Legio. Remove the Legio.")


def _check_weapons(titan: Titan, chassis: Chassis, catalogue: Catalogue) -> None:
    for mount in chassis.mounts:
        if weapon := titan.weapons.get(mount.id):
            for code, rule in conditions.weapon_objections(weapon, mount, titan):
                allowed = (
                    card.name for card in catalogue.weapons if not any(conditions.weapon_objections(card, mount, titan))
                )
                cure = suggestion(weapon.name, allowed, otherwise="Choose another weapon.")
                if code == "wrong_legio":
                    cure = legio_cure(weapon.legio, titan, "take another weapon")
                titan.fault(code, f"{titan.name}: {weapon.name} {rule}. {cure}")


def _check_wargear(titan: Titan, force: Battlegroup) -> None:
    for item in {item.name: item for item in titan.purchases if not titan.always_has(item.wargear)}.values():
        for code, rule in conditions.wargear_objections(item.wargear, item.mount, titan, force.allegiance):
            titan.fault(code, f"{titan.name}: {item.name} {rule}. {wargear_cure(code, item, titan)}")
    for name, number in Counter(item.name for item in titan.purchases if item.wargear.repeat_points is None).items():
        if number > 1:
            titan.fault("repeated_wargear", f"{titan.name} has {name} {number} times, and may have it once. Keep one.")


def _check_mutations(titan: Titan, chassis: Chassis) -> None:
    bases, added = titan.bought("base-mutation"), titan.bought("mutation")
    if len(bases) > 1:
        cause = f"{titan.name} has the base mutations {listed(bases, 'and')}, and may have one."
        titan.fault("too_many_mutations", f"{cause} Keep one.")
    if chassis.mutations and len(added) > titan.mutations_allowed:
        cause = f"{titan.name} has {counted(len(added), 'additional mutation')}, and may have {titan.mutations_allowed}"
        titan.fault("too_many_mutations", f"{cause}. Remove {len(added) - titan.mutations_allowed}.")


def _check_ancillary(titan: Titan, chassis: Chassis) -> None:
    systems = titan.bought("ancillary")
    if chassis.ancillary and len(systems) > 1:
        cause = f"{titan.name} has the ancillary systems {listed(systems, 'and')}, and may have one."
        titan.fault("too_many_systems", f"{cause} Keep one.")
    elif chassis.ancillary and not systems:
        titan.warn("no_ancillary", f"{titan.name} has no ancillary system, and takes one for free. Choose it.")
