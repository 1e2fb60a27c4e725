from collections import Counter
from copy import deepcopy
from itertools import permutations

from hypothesis import given, settings
from hypothesis import strategies as st

from rules_core.forces import Machine
from rules_core.titanicus.forces.slots import fit
from tests.rules_core.titanicus.forces.building import Builder
from tests.rules_core.titanicus.forces.lists import RULES, RV, WH, WL, armed, codes, force, maniple

CATALOGUE = RULES.catalogue
LEGION = [Machine("vigil", "Iron Vigil", "Reaver"), Machine("ember", "Ember", "Warhound")]
SWAPPERS = [legio for legio in CATALOGUE.legios if legio.swaps or legio.max_scale or legio.seniores > 1]

legios = st.sampled_from([None, "Nonesuch", *(legio.name for legio in SWAPPERS)])
titans = st.builds(
    lambda titan, seniores, wargear: {**titan, "seniores": seniores, "wargear": wargear},
    st.sampled_from([WH, RV, WL, {"class": "Reaver"}, {"class": "Gargant"}, armed(WH, left="Ray", tail="Inferno Gun")]),
    st.booleans(),
    st.lists(st.sampled_from(["Aquila Benedictus", "Gravatus Plating", "Hunter Shells", "Dice"]), max_size=2),
)
maniples = st.builds(
    lambda kind, units, legio: maniple(kind, *units, legio=legio),
    st.sampled_from([*(kind.name for kind in CATALOGUE.maniples), "Nonesuch"]),
    st.lists(titans, max_size=6),
    legios,
)
forces = st.builds(
    lambda groups, others: force(*groups, reinforcements=others),
    st.lists(maniples, max_size=2),
    st.lists(titans, max_size=2),
)


@given(forces, st.randoms(use_true_random=False))
def test_the_order_of_a_list_never_matters(document, random):
    shuffled = deepcopy(document)
    groups = [shuffled["reinforcements"], *(each["units"] for each in shuffled["maniples"])]
    for items in (shuffled["maniples"], *groups, *(unit["wargear"] for group in groups for unit in group)):
        random.shuffle(items)

    before, after = RULES.check(document), RULES.check(shuffled)

    assert after.points == before.points
    assert (codes(after.faults), codes(after.warnings)) == (codes(before.faults), codes(before.warnings))


def values_for(field):
    options = st.sampled_from([option.value for option in field.options] or [None])
    return {
        "choice": options if field.required else options | st.none(),
        "several": st.lists(options, max_size=3, unique=True),
        "toggle": st.booleans(),
        "number": st.integers(0, 5000),
        "text": st.sampled_from(["Ashen Vow", "Æther <b>", "0"]),
    }[field.kind]


@settings(max_examples=15)
@given(forces, st.randoms(use_true_random=True), st.data())
def test_any_edit_that_the_layout_offers_is_accepted(document, random, data):
    builder = Builder(document, LEGION)
    for step in range(12):
        panels = builder.panels
        assert len({panel.key for panel in panels}) == len(panels)
        assert Counter(fault for panel in panels for fault in panel.faults) == Counter(builder.report.faults)
        panel = random.choice(panels)
        control = random.choice([*panel.fields, *panel.buttons])
        given_force, unchanged = builder.force, deepcopy(builder.force)

        if control in panel.buttons:
            builder.send(control.sends)
        else:
            value = data.draw(values_for(control))
            # No two Legios may share a name.
            value = f"{value} {step}" if control.kind == "text" else value
            builder.send({"at": panel.key, "set": control.name, "value": value})

        assert given_force == unchanged
        assert builder.summary
        assert "repeated_id" not in {fault.code for fault in builder.report.faults}


def legal_by_trying_every_seating(kind, legio, classes):
    slots = [("mandatory", name) for name in kind.mandatory] + [("optional", name) for name in kind.optional]
    (swap,) = legio.swaps
    for seating in set(permutations([*classes, *[None] * (len(slots) - len(classes))])):
        swapped = [(*slot, its) for slot, its in zip(slots, seating, strict=True) if its not in (slot[1], None)]
        allowed = all(
            need in swap.slots
            and its in swap.bring
            and own in (swap.replacing or [own])
            and kind.name in (swap.maniples or [kind.name])
            for need, own, its in swapped
        )
        if allowed and all(seating[: len(kind.mandatory)]) and len(swapped) <= (swap.limit or len(slots)):
            return True
    return False


@settings(max_examples=300)
@given(
    st.sampled_from(list(CATALOGUE.maniples)),
    st.sampled_from([legio for legio in SWAPPERS if len(legio.swaps) == 1]),
    st.lists(st.sampled_from(["Warhound", "Reaver", "Warlord"]), min_size=3, max_size=5),
)
def test_matching_agrees_with_trying_every_seating(kind, legio, classes):
    classes = classes[: len(kind.mandatory + kind.optional)]
    seating = fit(kind, legio.swaps, classes)

    assert (not seating.unfilled and not seating.surplus) == legal_by_trying_every_seating(kind, legio, classes)
