"""Every kind of entry that this game plays. A new one is declared beside its rule, and listed here."""

from msgspec.structs import replace

from rules_core.battle.entries import Adjust
from rules_core.battle.entry_kinds import EntryKind, EntryKinds
from rules_core.forms import EntryForm
from rules_core.titanicus.battle.abilities.entry import ABILITY
from rules_core.titanicus.battle.attack.declaration import ATTACK
from rules_core.titanicus.battle.attack.other_hits import HITS
from rules_core.titanicus.battle.catastrophe import CATASTROPHE
from rules_core.titanicus.battle.command_checks import COMMAND
from rules_core.titanicus.battle.damage.adjust import adjust
from rules_core.titanicus.battle.movement.crushing import CRUSH
from rules_core.titanicus.battle.movement.hazards import COLLISION, TERRAIN
from rules_core.titanicus.battle.movement.moves import MOVE
from rules_core.titanicus.battle.reactor.plasma import PUSH
from rules_core.titanicus.battle.scoring.final_facts import FACT, SURVIVOR
from rules_core.titanicus.battle.stratagems.asset_services import USE_ASSET
from rules_core.titanicus.battle.stratagems.entry import STRATAGEM, STRATAGEM_MODE
from rules_core.titanicus.battle.stratagems.waiving import WAIVE
from rules_core.titanicus.battle.turn.new_phase import PHASE
from rules_core.titanicus.battle.turn.new_round import NEW_ROUND
from rules_core.titanicus.battle.turn.next_steps import next_steps, step_of
from rules_core.titanicus.battle.turn.orders import ORDER
from rules_core.titanicus.battle.turn.rally import RALLY
from rules_core.titanicus.battle.turn.repairs import REPAIR
from rules_core.titanicus.battle.turn.shutdown import RESTART
from rules_core.titanicus.battle.turn.squadrons import SQUADRON
from rules_core.titanicus.battle.turn.taking_turns import ACTIVATE, FIRST_PLAYER, PASS
from rules_core.titanicus.battle.units.titan import Titan, TitanState, standing

KINDS = EntryKinds(
    # Forms are offered in this order, after those that are usual in the phase.
    PHASE,
    NEW_ROUND,
    FIRST_PLAYER,
    SQUADRON,
    PASS,
    RESTART,
    RALLY,
    ORDER,
    MOVE,
    ACTIVATE,
    REPAIR,
    ATTACK,
    PUSH,
    COMMAND,
    COLLISION,
    CRUSH,
    USE_ASSET,
    TERRAIN,
    HITS,
    CATASTROPHE,
    STRATAGEM,
    STRATAGEM_MODE,
    WAIVE,
    ABILITY,
    FACT,
    SURVIVOR,
    EntryKind(Adjust, adjust),
)


def unit_forms(state: TitanState, unit: Titan) -> tuple[EntryForm, ...]:
    """For a Titan or a banner. Those that are usual now come first."""
    steps = next_steps(state, unit)
    forms = (_ranked(form, steps) for form in KINDS.unit_forms(state, unit)) if standing(unit) else ()
    return tuple(sorted(forms, key=lambda form: steps.index(step_of(form.entry)) if form.usual else len(steps)))


def part_form(state: TitanState, unit: Titan, mount: str) -> EntryForm | None:
    form = KINDS.part_form(state, unit, mount)
    return form and _ranked(form, next_steps(state, unit))


def _ranked(form: EntryForm, steps: list[str]) -> EntryForm:
    return replace(form, usual=step_of(form.entry) in steps)
