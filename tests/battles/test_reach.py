"""The page gives every form that the rules offer, field for field. `tests/rules_core/test_reach.py` does the rest."""

import json

import pytest

from battles.entries.services import record_entries
from battles.forms.answers import ANSWER_BUTTONS
from battles.forms.offers import ref_of
from battles.selectors import log_seen_by
from battles.starting.services import start_battle
from tests.battles.support import PACK, WARDENS
from tests.journeys.visitor import Visitor
from tests.rules_core.reach import offered

LUCKY = {"experience": 50, "honours": ["Lucky", "Ejector Systems"]}
WARLORD = {"id": "anvil", "card": "Warlord", "crew": LUCKY, "weapons": {"left": "Gatling Blaster"}}
PAGE_NAMES = {*ANSWER_BUTTONS, "roll", "typed", "pick", "asked", "offer", "question", "sends", "move", "seen", "key"}
FORCES = {
    "titanicus-2018": (WARDENS | {"reinforcements": [WARDENS["reinforcements"][0] | {"crew": LUCKY}]}, PACK),
    "titan-legions": (
        {"cards": [WARLORD, {"id": "imperator", "card": "Imperator"}]},
        {"cards": [{"id": "jackal", "card": "Mega-Gargant"}, {"id": "tanks", "card": "Bonebreaka Squadron"}]},
    ),
    "titanicus-ii": ({"cards": [WARLORD]}, {"cards": [{"id": "jackal", "card": "Reaver"}]}),
}


@pytest.fixture(params=FORCES)
def battle(request, ada):
    sides = [{"id": side, "force": force} for side, force in zip(("red", "blue"), FORCES[request.param], strict=True)]
    return start_battle(creator=ada, entry={"type": "start", "ruleset": request.param, "sides": sides})


@pytest.fixture
def phone(battle, ada):
    visitor = Visitor()
    visitor.client.force_login(ada)
    return visitor.open(battle.get_absolute_url())


def forms_on(page):
    """The names of each form's controls, by its ref."""
    found = {}
    for form in page.all("form"):
        controls = [each.attrs for each in form.all("input", "select", "textarea", "button")]
        for ref in (each["value"] for each in controls if each.get("name") == "offer"):
            found[ref] = {each.get("name") for each in controls}
    return found


def test_the_page_gives_every_form_with_every_field_in_every_phase(battle, ada, phone):
    checked, address = set(), battle.get_absolute_url()
    for phase in log_seen_by(battle, ada).ruleset.battles.phases.labels:
        log = record_entries(
            battle=battle, actor=ada, entries=[{"type": "phase", "round": 1, "phase": phase}], key=phase
        )
        page = phone.open(address).page
        links = {link.attrs.get("data-opens") for link in page.all("a")} | forms_on(page).keys()
        taps = [json.loads(each.attrs["value"]) for each in page.all("button") if each.attrs.get("name") == "sends"]
        rules, state = log.ruleset.battles, log.state
        terminals = [rules.terminal(state, unit) for unit in state.units.values()]
        forms = [*rules.forms(state), *(form for each in terminals for form in each.forms)]
        for form in (*forms, *(part.form for each in terminals for part in each.switches if part.form)):
            assert ref_of(form) in links or (not form.fields and form.entry in taps), form.label
            values = {field.name: field.value for field in form.fields}
            assert not values.keys() & PAGE_NAMES, f"{form.label}: the page would take a field for one of its own"
            names = frozenset(field.name for field in form.fields if field.offered(values))
            if names and (form.entry["type"], names) not in checked:
                checked.add((form.entry["type"], names))
                assert names <= forms_on(phone.open(f"{address}?offer={ref_of(form)}").page)[ref_of(form)], form.label


def test_a_lucky_titan_that_misses_is_offered_its_reroll(battle, ada, phone):
    log = log_seen_by(battle, ada)
    form = next(
        form for form in offered(log) if (form.entry.get("unit"), form.entry.get("weapon")) == ("anvil", "left")
    )

    phone.open(f"?unit=anvil&offer={ref_of(form)}").press("0")

    assert "Lucky" in next(each for each in phone.page.all("form") if each.attrs.get("aria-label") == "Question").text


@pytest.mark.parametrize("battle", ["titan-legions"], indirect=True)
def test_secret_plasma_shows_its_running_total(battle, ada, phone):
    eight = {"type": "plasma", "unit": "imperator", "answers": {"plasma": [4, 4]}}
    log = record_entries(battle=battle, actor=ada, entries=[eight], key="plasma")
    form = next(form for form in offered(log) if form.label == "Secret plasma")

    phone.open(f"?offer={ref_of(form)}").press("Work it out again", {"engines": "red", "red_chambers": "2"})

    assert "6 of 8 spent" in phone.page.text
