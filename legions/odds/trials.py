"""Tries a force's units out against a chosen target, away from any battle."""

from django.http import QueryDict
from msgspec import Struct
from msgspec.structs import replace

from legions.forces import selectors
from legions.models import Force
from rules_core.battle.odds_rules import Choice
from rules_core.documents import Json
from rules_core.forms import Field, Option
from rules_core.odds.exact import odds_table, trial_battle
from rules_core.odds.shapes import Row
from rules_core.refusal import Refusal
from rules_core.registry import odds_rules
from sitekit.fields import read_field


class Tried(Struct, frozen=True):
    """The choices on offer, each with the value that was used, and the odds that they give.

    `uncounted` holds the attacks that have no row because their dice can fall in too many ways.
    """

    fields: tuple[Field, ...]
    rows: list[Row]
    uncounted: list[Choice]


def trial_fields(force: Force) -> tuple[Field, ...]:
    units = tuple(Option(unit.id, unit.name) for unit in selectors.report_of(force).units)
    if not units:
        raise Refusal("no_units", "This force has no units yet. Add one to see its odds.")
    attacker = Field(name="unit", label="Attacker", value=units[0].value, options=units, required=True)
    return (attacker, *odds_rules(force.game).trial_fields(force.game.forces))


def try_out(force: Force, chosen: QueryDict) -> Tried:
    """A field that is not in `chosen` keeps its usual value."""
    fields = trial_fields(force)
    values: Json = {field.name: read_field(field, chosen) if field.name in chosen else field.value for field in fields}
    log, like = trial_battle(force.game, selectors.marching_document(force), values["unit"], values)
    table, used = odds_table(log, like), tuple(replace(field, value=str(values[field.name])) for field in fields)
    return Tried(used, table.rows, table.uncounted)
