"""Opens a battle: copies both forces, figure by figure, so that no later change to the catalogue can reach it."""

from collections import Counter

from msgspec.structs import replace

from rules_core.battle.effects import Outcome
from rules_core.battle.entries import Seat, Start
from rules_core.battle.entry_dice import EntryDice
from rules_core.battle.scene import Scene
from rules_core.battle.state import Fielded, Setup, Side, opening_state, track_label
from rules_core.crews.honours import crews_written_in
from rules_core.crews.ladder import LADDER
from rules_core.crews.records import WrittenCrew
from rules_core.crews.rules import CrewRules
from rules_core.documents import Json, convert
from rules_core.engine import mission_choice, readiness
from rules_core.forces import Card, F, Identity
from rules_core.names import listed
from rules_core.private_parts import HAND, private_part, public_part
from rules_core.refusal import Refusal
from rules_core.ruleset import Ruleset

MAX_UNITS_A_SIDE = 200


def set_up(ruleset: Ruleset[F], start: Start) -> tuple[Setup[F], Outcome]:
    options = ruleset.battles.options(start)
    start.crews.check()
    _check_unique("side", [seat.id for seat in start.sides])
    objectives = mission_choice.own_objectives(ruleset, start)
    # A game from another package may have missions of its own making.
    mission = None if "mission" in options else mission_choice.starting_mission(ruleset, start)
    options |= {"mission": mission.key} if mission else {}
    sides: list[Side] = []
    units: list[Fielded[F]] = []
    faults: list[str] = []
    forces: list[Json] = []
    for seat in start.sides:
        if seat.force.get("ruleset", ruleset.id) != ruleset.id:
            raise Refusal(
                "wrong_ruleset", f"The force of side “{seat.id}” is not for {ruleset.name}. Pick one that is."
            )
        force = {"ruleset": ruleset.id, **seat.force}
        try:
            force = _under_club_rules(ruleset, force, start.crews)
            whole = ruleset.forces.check(force, mission=options.get("mission"))
            force = public_part(force)  # A fault's message would give the secret away.
            report = ruleset.forces.check(force, mission=options.get("mission")) if private_part(seat.force) else whole
            cards = [_honoured(ruleset, card, start.crews) for card in ruleset.forces.muster(force)]
        except Refusal as refusal:
            raise refusal.at(f"Side “{seat.id}”") from None
        if len(cards) > MAX_UNITS_A_SIDE:
            raise Refusal("too_large", f"Side “{seat.id}” has {len(cards)} units; the most is {MAX_UNITS_A_SIDE}.")
        sides.append(Side(seat.id, report.name or seat.id, report.points, seat.unlisted))
        forces.append(force)
        cards = [replace(card, crew=None) for card in cards] if seat.unlisted else cards
        units += [Fielded(seat.id, card, ruleset.battles.tracks(card.figures)) for card in cards]
        broken = (fault for fault in report.faults if not seat.allied or fault.code == "over_limit")
        faults += [f"{sides[-1].name}: {fault.message}" for fault in broken if not seat.unlisted]
        if len(whole.faults) > len(report.faults):
            faults.append(f"{sides[-1].name}: its {HAND} break a rule. Its player can see which in the builder.")
    _check_unique("unit", [unit.card.id for unit in units])

    setup = Setup(
        ruleset=ruleset.id,
        options=options,
        sides=tuple(
            side if side.unlisted else replace(side, budget=ruleset.forces.stratagem_budget(force, opponent))
            for side, force, opponent in zip(sides, forces, reversed(forces), strict=True)
        ),
        units=tuple(units),
        cards=ruleset.forces.club_cards(),
        crews=start.crews,
        cut_only_by_loss=True,
        objectives=objectives,
        mission_fixed=start.mission_fixed,
    )
    setup = replace(setup, mission=mission and mission_choice.fitted(ruleset.battles, mission, setup))
    scene = Scene(opening_state(setup), EntryDice({}))
    if start.red is not None:
        mission_choice.give_red(scene, scene.side(start.red).id)
    scene.summary = " against ".join(map(_introduced, sides)) + "."
    for fault in faults:
        scene.warn(fault)
    for seat in start.sides:
        _carry_damage(scene, seat)
    if start.setting_up:
        readiness.open_set_up(scene)
    if start.mission or not start.setting_up:  # Nothing is said of a usual mission that may yet give way to another.
        mission_choice.announce(ruleset.battles, scene)
    ruleset.battles.open(scene)
    return setup, scene.outcome()


def _introduced(side: Side) -> str:
    return f"{side.name} (no list)" if side.unlisted else f"{side.name} ({side.points:,} points)"


def _under_club_rules(ruleset: Ruleset[F], force: Json, crews: CrewRules) -> Json:
    """The force, with its crews open to the club's own honours and to those that its ladder gives."""
    if not crews.added and crews.ladder == LADDER:
        return force
    sheets = {unit: convert(crew, WrittenCrew, "The crew") for unit, crew in crews_written_in(force) if crew}
    identities = {}
    for unit, sheet in sheets.items():
        earned = min(len(sheet.honours), crews.ladder.honours_at(sheet.experience))
        granted = max(sheet.granted, earned - LADDER.honours_at(sheet.experience))
        identities[unit] = Identity(crew=replace(sheet, added=crews.added + sheet.added, granted=granted))
    return ruleset.forces.relabel(force, identities)


def _honoured(ruleset: Ruleset[F], card: Card[F], crews: CrewRules) -> Card[F]:
    honours = card.crew.honours if card.crew and not crews.story_only else ()
    boons = card.boons + tuple(boon for honour in honours for boon in ruleset.battles.boons(honour, card.berth))
    return replace(card, boons=boons, figures=ruleset.battles.fitted(card.figures, boons))


def _carry_damage(scene: Scene[F], seat: Seat) -> None:
    for unit_id, damage in seat.damage.items():
        unit = scene.unit(unit_id)
        if unit.side != seat.id:
            raise Refusal("wrong_side", f"{unit.name} is not of side “{seat.id}”. Give its damage on its own side.")
        lasting = [name for name, track in unit.bounds.items() if track.lasting]
        for track, value in damage.items():
            if track not in lasting:
                cure = f"Use {listed(lasting)}." if lasting else "Leave its damage out."
                raise Refusal("unknown_track", f"{unit.name} cannot carry “{track}” into a battle. {cure}")
            if scene.move(unit_id, track, value - unit.tracks[track]):
                scene.say(f"{unit.name} carries {track_label(track).lower()} {scene.unit(unit_id).tracks[track]}.")
            if (held := scene.unit(unit_id).tracks[track]) != value:
                scene.warn(f"{unit.name}: {track_label(track).lower()} cannot be {value}, so it starts at {held}.")


def _check_unique(what: str, ids: list[str]) -> None:
    if repeated := [f"“{name}”" for name, count in Counter(ids).items() if count > 1]:
        raise Refusal("repeated_id", f"More than one {what} has the id {listed(repeated, 'and')}. Give each its own.")
