"""Keeping and revealing secrets. Every game shares these entries."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules_core.battle.effects import Revealed
from rules_core.battle.entries import Keep, Reveal
from rules_core.battle.hands import Secret
from rules_core.battle.measures import may_take
from rules_core.battle.namesakes import side_label, told_apart
from rules_core.battle.scene import Scene
from rules_core.battle.state import State
from rules_core.documents import Json
from rules_core.forces import F
from rules_core.forms import EntryForm, Field, Option
from rules_core.missions.objectives import Objective
from rules_core.names import listed, name_key
from rules_core.refusal import Refusal

FACE_DOWN = "face down"  # On a unit: the id of the latest secret that lies beside it.


def keep(scene: Scene[F], entry: Keep) -> None:
    """An entry with no `name` is one whose secret was withheld from this copy of the log."""
    side = scene.side(entry.side)
    if entry.name is not None and not name_key(entry.name):
        raise Refusal("bad_secret", "The secret has no name. Give its stratagem or objective in “name”.")
    if entry.name is None and (entry.targets or entry.note):
        raise Refusal("bad_secret", "A secret’s targets and note need its “name” too. Add that.")
    for target in entry.targets:
        scene.unit(target)
    if (objective := scene.state.objective(entry.name or "")) and objective.secret:
        check_may_take(scene.state, side.id, objective)
    scene.summary = f"{side.name} keeps a secret."
    if entry.unit:
        scene.summary = f"{side.name} gives {scene.unit(entry.unit).name} a secret order."
        scene.mark(entry.unit, FACE_DOWN, str(scene.state.entries + 1))


def check_may_take(state: State[F], side: str, objective: Objective) -> None:
    """A refusal reaches only its sender, and rests only on the secrets that they can see. A warning would be public."""
    name = state.side(side).name
    if not objective.open_to(side):
        raise Refusal("wrong_side", f"{objective.name} is the other side’s objective. Take one that {name} may.")
    if not may_take(state, side, objective):
        cause = f"{name} has taken all the secret objectives that this mission allows"
        raise Refusal("secrets_taken", f"{cause}. Undo one to take another.")


def laid_beside(unit_id: str, side: str) -> Json:
    """The entry of a form whose `name` is kept face down beside a unit."""
    return {"type": "secret", "side": side, "unit": unit_id}


def not_in_force(state: State[F], side: str, *, since: int) -> list[Secret]:
    """A side's known secrets, oldest first, that were logged after entry `since` or still lie face down."""
    lying = {unit.marks.get(FACE_DOWN) for unit in state.units.values()}
    known = (*state.hidden(side), *(secret for secret in state.revealed if secret.side == side))
    return sorted((each for each in known if each.entry > since or each.id in lying), key=lambda each: each.entry)


def turn_over(scene: Scene[F], secret: Secret) -> None:
    """Shows a secret that is being put in force, so that it lies face down no more."""
    if secret in scene.state.hidden(secret.side):
        _show(scene, [secret])
    for unit in scene.state.units.values():
        if unit.marks.get(FACE_DOWN) == secret.id:
            scene.mark(unit.id, FACE_DOWN, None)


def reveal(scene: Scene[F], entry: Reveal) -> None:
    side = scene.side(entry.side)
    held = scene.state.hidden(side.id)
    found = _with_id(held, entry.secret) or _named(held, entry.secret)
    if not found:
        cause = f"{side.name} has no secret “{entry.secret}” that is yours to reveal"
        raise Refusal("unknown_secret", f"{cause}. Check its name, or ask that side’s player to reveal it.")
    _show(scene, found)
    scene.summary = f"{side.name} reveals {listed((told(scene.state, secret) for secret in found), 'and')}."


def public_id(state: State[F], entry: Reveal) -> str:
    """What the log says was revealed. The id that was sent might tell of the rest of the hand."""
    return next((secret.id for secret in _with_id(state.hidden(entry.side), entry.secret)), entry.secret)


def _with_id(held: Sequence[Secret], given: str) -> list[Secret]:
    """A force's card also goes by its place, as in `red-3`. Of like copies the first is shown, to hide the rest."""
    meant = [each for each in held if given == each.id or (each.place and given == f"{each.side}-{each.place}")]
    if not meant or not (meant[0].place or meant[0].hand):
        return meant
    stem = meant[0].id.rpartition("-")[0]
    return [each for each in held if each.id.rpartition("-")[0] == stem][:1]


def reveal_all(scene: Scene[F]) -> None:
    for side in scene.state.setup.sides:
        if held := scene.state.hidden(side.id):
            _show(scene, held)
            scene.say(f"{side.name} reveals {listed((told(scene.state, secret) for secret in held), 'and')}.")


def declare(scene: Scene[F], side: str, name: str, targets: tuple[str, ...] = ()) -> None:
    """Puts something in the open, whether or not it was logged as a secret first."""
    _show(scene, _named(scene.state.hidden(side), name))
    if targets or not in_the_open(scene.state, side, name):
        number = scene.state.entries + 1
        scene.do(Revealed(Secret(id=str(number), entry=number, side=side, name=name, targets=targets)))


def show_copy(scene: Scene[F], side: str, names: Sequence[str], *, copy: int, targets: tuple[str, ...]) -> None:
    """As `declare`, for the first, second or later `copy` of a card. Any further copies stay secret."""
    state, names = scene.state, list({name_key(name): name for name in names}.values())
    records = {card.id for card in state.played}
    if sum(secret.entry not in records for name in names for secret in in_the_open(state, side, name)) < copy:
        _show(scene, [secret for name in names for secret in _named(state.hidden(side), name)][:1])
    if targets or not any(in_the_open(scene.state, side, name) for name in names):
        number = state.entries + 1
        scene.do(Revealed(Secret(id=str(number), entry=number, side=side, name=names[0], targets=targets)))


def in_the_open(state: State[F], side: str, name: str) -> list[Secret]:
    return _named([secret for secret in state.revealed if secret.side == side], name)


def told(state: State[F], secret: Secret) -> str:
    """Its name, and whom it marks."""
    names = [state.units[target].name for target in secret.targets]
    return f"{secret.name} ({listed(names, 'and')})" if names else secret.name


def side_field(state: State[F]) -> Field:
    return Field(name="side", label="Side", options=told_apart(state, state.side_options()), required=True)


def targets_field(state: State[F]) -> Field:
    units = tuple(Option(unit.id, unit.name, side_label(state, unit.side)) for unit in state.units.values())
    return Field(
        name="targets", label="Units that it marks", kind="several", options=told_apart(state, units), rare=True
    )


def forms(state: State[F], known: Sequence[str] = ()) -> Iterator[EntryForm]:
    """`known` names the game's own secret objectives. Only the secrets that this state holds are offered."""
    objectives = state.objectives
    owner, targets = side_field(state), targets_field(state)
    choices = [Option(each.name, each.name, each.terms) for each in objectives if each.secret]
    if choices := choices + [Option(name, name) for name in known]:
        chosen = Field(name="name", label="Objective", options=tuple(choices), required=True)
        yield EntryForm("Secret objective", {"type": "secret"}, (owner, chosen, targets))
    typed = Field(name="name", label="Secret", kind="text", required=True, hint="Only that side’s players can see it.")
    yield EntryForm("Add a secret", {"type": "secret"}, (owner, typed, targets))
    for side in state.setup.sides:
        if held := tuple(Option(secret.id, told(state, secret), secret.note) for secret in state.hidden(side.id)):
            which = Field(name="secret", label="Secret", options=held, required=True)
            yield EntryForm(
                f"Reveal a secret of {side_label(state, side.id)}", {"type": "reveal", "side": side.id}, (which,)
            )


def _named(secrets: Sequence[Secret], name: str) -> list[Secret]:
    return [secret for secret in secrets if name_key(secret.name) == name_key(name)]


def _show(scene: Scene[F], secrets: Sequence[Secret]) -> None:
    for secret in secrets:
        scene.do(Revealed(replace(secret, note="", place=0)))
