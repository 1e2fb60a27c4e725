"""The game's `OddsRules` and `WeaponTrials`: how to read an attack's toll, and what a unit might try."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, cast

from msgspec.structs import replace

from rules_core.battle.entries import Entry
from rules_core.battle.odds_rules import TARGET, Choice, Toll, trial_entries
from rules_core.battle.scene import Scene
from rules_core.battle.state import State, Unit
from rules_core.boons import Boon
from rules_core.dice import Answer, Question
from rules_core.documents import Json
from rules_core.forms import EntryForm, Field, Option, Terminal
from rules_core.names import listed
from rules_core.refusal import Refusal
from rules_core.titanicus.battle.attack.entry import Attack
from rules_core.titanicus.battle.damage.locations import ARCS
from rules_core.titanicus.battle.shot import COVERS, RANGES
from rules_core.titanicus.battle.units.titan import LOCATIONS
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.force_rules import TitanicusForces

_OWN_FIELDS = ("weapon", "aim", "options")  # What sets one row of a table apart from another.


class TitanicusOdds:
    ranges: tuple[Option, ...] = (Option("short", "Short"), Option("long", "Long"), Option("close", 'Within 2"'))
    measures = {
        "mean_shields_lost": "Shields stripped",
        "mean_damage": "Structure lost",
        "critical": "Critical Damage",
        "destroyed": "Kill",
        "mean_heat": "Own reactor heat",
    }
    left_out: tuple[str, ...] = (
        "Destroyed means Catastrophic Damage that no rule ignores. Its result, and any chain of kills, is left out.",
        "A machine spirit that takes over ends its Titan’s attack. Whatever it does instead is left out.",
        "A template touches only the target, and a shot that scatters hits nobody.",
        "Every location is in sight, and the target pushes for Voids to Full only if the attack says so.",
        "Free re-rolls of failed dice are taken. Those with limited uses or dice, or that risk a good die, are not.",
        "Any other decision or fact of the table is the ordinary one. Special rules that only remind are not counted.",
    )

    def check(self, entry: Entry) -> None:
        if not isinstance(entry, Attack):
            kind = entry.__struct_config__.tag
            raise Refusal("not_an_attack", f"Only an attack has odds, and this is “{kind}”. Give an “attack” entry.")

    def title(self, state: State[Any], entry: Entry) -> str:
        attack = cast(Attack, entry)
        attacker, target = state.pieces[attack.unit], state.pieces[attack.target]
        card = attacker.figures.weapons.get(attack.weapon)
        return f"{attacker.name}, {card.name if card else attack.weapon}, at {target.name}"

    def plain(self, state: State[Any]) -> State[Any]:
        def plainly(pieces: dict[str, Unit[Any]]) -> dict[str, Unit[Any]]:
            return {
                name: replace(unit, card=replace(unit.card, boons=tuple(filter(_needs_no_thought, unit.card.boons))))
                for name, unit in pieces.items()
            }

        return replace(state, units=plainly(state.units), assets=plainly(state.assets))

    def assumed(self, scene: Scene[Any], question: Question) -> Answer | None:
        """A machine spirit that takes over is Haughty: the other results are whole actions of their own."""
        table = question.kind == "dice" and question.name.rpartition("/")[2].partition("-")[0] == "spirit"
        return [1] if table else None

    def settles(self, state: State[Any], entry: Entry, question: Question) -> bool:
        """The attacker, or a mate that shares the target's shields, may meet a catastrophe too."""
        if "catastrophe" not in question.name.rpartition("/")[2]:
            return False
        target = state.pieces[cast(Attack, entry).target]
        return question.side == target.side and question.text.startswith(f"{target.name}:")

    def toll(self, before: State[Any], after: State[Any], entry: Entry, *, settled: bool) -> Toll:
        attack = cast(Attack, entry)
        was, now = before.pieces[attack.target], after.pieces[attack.target]
        moved = {track: held - was.tracks[track] for track, held in now.tracks.items() if held != was.tracks[track]}

        def rise(kind: str) -> int:
            return sum(by for track, by in moved.items() if track.endswith(kind))

        heat = [state.pieces[attack.unit].tracks.get("reactor", 0) for state in (before, after)]
        return Toll(
            shields_lost=-moved.get("shields", 0),
            shields_collapse="shields" in moved and not now.tracks["shields"],
            damage=_banner_damage(was, now) if "knights" in was.tracks else rise(".damage"),
            critical=settled or rise(".critical") > 0,
            weapon_disabled=rise(".disabled") > 0,
            destroyed=settled or now.loss != was.loss,
            heat=heat[1] - heat[0],
        )

    def choices(self, state: State[Any], like: Json, terminal: Callable[[Unit[Any]], Terminal]) -> Iterator[Choice]:
        for role in ("unit", "target"):
            if not isinstance(like.get(role), str) or like[role] not in state.pieces:
                raise Refusal("unknown_unit", f"The {role} is not in this battle. Use {listed(state.pieces)}.")
        shown = terminal(state.pieces[like["unit"]])
        forms = [(part.label, part.form) for part in shown.switches]
        for label, form in (*forms, *((form.label, form) for form in shown.forms)):
            if form and form.entry["type"] == "attack":
                entry = _fitted(form, like)
                bands = [band.label for band in _options(form, "range") if band.value == entry.get("range")]
                for way, extra in _ways(form, state.pieces[like["target"]]):
                    yield Choice(" · ".join((label, *bands)), way, entry | extra)

    def trial_fields(self, forces: TitanicusForces) -> Sequence[Field]:
        classes = tuple(Option(chassis.name, chassis.name) for chassis in forces.catalogue.chassis.offered)
        shields = (Option("up", "Up"), Option("down", "Down"))
        covers = tuple(Option(cover.value, cover.label) for cover in COVERS)
        arcs = tuple(Option(arc.value, arc.label) for arc in ARCS)
        return (
            Field(name="against", label="Against", value=classes[0].value, options=classes, required=True),
            Field(name="shields", label="Its shields", value="up", options=shields, required=True),
            Field(name="range", label="Range", value="short", options=RANGES, required=True),
            Field(name="arc", label="Arc struck", value="front", options=arcs, required=True),
            Field(name="cover", label="Cover", value=0, options=covers, numeric=True, required=True),
        )

    def trial(self, forces: TitanicusForces, force: Json, unit_id: str, values: Json) -> tuple[list[Json], Json]:
        entries = self.set_up(forces, force, values["against"], shields=values["shields"] == "up")
        return entries, {"unit": unit_id, "target": TARGET} | {name: values[name] for name in ("range", "arc", "cover")}

    def set_up(self, forces: TitanicusForces, force: Json, against: str, *, shields: bool) -> list[Json]:
        start, *rest = trial_entries(force, {"reinforcements": [_typical(forces.catalogue, against)]}, shields=shields)
        return [start | {"rules": "basic"}, *rest]

    def shots(self, state: State[Any], terminal: Terminal, attack: Json) -> list[Choice]:
        choices = self.choices(state, attack, lambda _: terminal)
        unaimed = (choice for choice in choices if "aim" not in choice.entry)
        found = [
            Choice(choice.weapon, choice.way if "options" in choice.entry else "", choice.entry)
            for choice in unaimed
            if attack.items() <= choice.entry.items()
        ]
        if not found:
            raise Refusal("out_of_range", "Cannot fire at this range.")
        return found


def _needs_no_thought(boon: Boon) -> bool:
    """Whether a re-roll is always worth taking. For an armour die, that is so only for its lowest faces."""
    harmless = boon.reroll in ("ones", "ones and twos") or (boon.reroll == "failed" and boon.on != "armour")
    return not boon.reroll or (harmless and boon.uses is None and boon.dice is None)


def _banner_damage(was: Unit[Any], now: Unit[Any]) -> int:
    """A Knight that dies takes a whole track of Structure with it."""

    def left(banner: Unit[Any]) -> int:
        whole = banner.tracks["knights"] * banner.bounds["damage"].high
        return 0 if banner.loss else max(0, whole - banner.tracks["damage"])

    return max(0, left(was) - left(now))


def _options(form: EntryForm, name: str) -> tuple[Option, ...]:
    return next((field.options for field in form.fields if field.name == name), ())


def _fitted(form: EntryForm, like: Json) -> Json:
    """The form's entry, with each fact of `like` that this weapon can share."""
    entry = {**form.entry, "target": like["target"]}
    for field in form.fields:
        if field.name in (*_OWN_FIELDS, "target"):
            continue
        given = like.get(field.name)
        if given is not None and (field.kind != "choice" or str(given) in (each.value for each in field.options)):
            entry[field.name] = given
        elif field.name == "range":  # Any other fact that is left out is the ordinary case, not the last attack's.
            entry[field.name] = field.value
    return entry


def _ways(form: EntryForm, target: Unit[Any]) -> Iterator[tuple[str, Json]]:
    yield "No aim", {}
    for mode in _options(form, "options"):
        yield mode.label, {"options": [mode.value]}
    if _options(form, "aim") and "body.damage" in target.tracks:
        for place in (*LOCATIONS, *target.figures.weapons):
            yield f"At {place.replace('-', ' ')}{'' if place in LOCATIONS else ' weapon'}", {"aim": place}


def _typical(catalogue: Catalogue, name: str) -> Json:
    """A Titan of this class with the first weapon that fits each mount, since weapons can be hit too."""
    chassis = next(chassis for chassis in catalogue.chassis.offered if chassis.name == name)
    weapons = {
        mount.id: card.name
        for mount in chassis.mounts
        for card in reversed(catalogue.weapons.offered)
        if mount.rack in card.racks and not (mount.fixed or card.legio)
    }
    return {"id": TARGET, "name": name, "class": name, "weapons": weapons}
