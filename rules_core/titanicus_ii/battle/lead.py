"""What is due now: whose go it is, what they should do, and the step onward."""

from msgspec.structs import replace

from rules_core.forms import EntryForm, Lead
from rules_core.titanicus_ii.battle import terminal
from rules_core.titanicus_ii.battle.kinds import KINDS
from rules_core.titanicus_ii.battle.turn import phases
from rules_core.titanicus_ii.battle.units import State

_PROMPTS = {
    "movement": "How far does it move?",
    "shooting": "Tap a weapon to fire it.",
    "close-combat": "Fight its close combat.",
    "rally": "Roll its repairs.",
}


def lead(state: State) -> Lead:
    if state.ended:
        return Lead(prompt="The battle is over.")
    forms: dict[str, EntryForm] = {form.entry["type"]: form for form in KINDS.battle_forms(state)}
    if survivor := phases.last_standing(state):
        prompt = f"Only {state.side(survivor).name} has working Titans."
        return Lead(prompt=prompt, onward=forms["end"], notes=("Log any points for objectives first.",))
    return replace(_next_step(state, forms), onward=forms.get("end", forms["phase"]))


def _next_step(state: State, forms: dict[str, EntryForm]) -> Lead:
    if state.phase is None:
        return Lead(prompt="Deploy, then begin turn 1.")
    if not (titans := phases.next_to_act(state)):
        return Lead(prompt="Nobody is left to act.")
    ids = tuple(titan.id for titan in titans)
    if phases.FIRST_PLAYER.tag in forms and len({titan.side for titan in titans}) > 1:
        return Lead(prompt="Who goes first?", units=ids, forms=(forms[phases.FIRST_PLAYER.tag],))
    action = terminal.terminal(state, titans[0]).usual_forms[0]
    return Lead(prompt=_PROMPTS[state.phase], side=titans[0].side, units=ids, unit=ids[0], action=action)
