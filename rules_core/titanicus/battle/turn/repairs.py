"""A Titan's Damage Control activation: the overload check, then the Repair roll."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from msgspec.structs import replace as replace_fields

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.dice import Counted, any_counted, raised, rolled, shown
from rules_core.forms import EntryForm, Option
from rules_core.names import counted, listed, name_key
from rules_core.questions import Asking
from rules_core.refusal import Refusal
from rules_core.titanicus.battle import modifiers
from rules_core.titanicus.battle.damage.structure import take_critical_effects
from rules_core.titanicus.battle.interruptions import Interruptions
from rules_core.titanicus.battle.reactor import overload
from rules_core.titanicus.battle.special_rules import resilience
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units import activations
from rules_core.titanicus.battle.units.checks import check_alive, check_titan, rule
from rules_core.titanicus.battle.units.order_marks import shut_down
from rules_core.titanicus.battle.units.titan import LOCATIONS, Titan, TitanScene, TitanState, is_titan, suffers
from rules_core.titanicus.battle.units.weapons import has_trait, weapon_label

VENT, RAISE_SHIELDS, RELIGHT_SHIELDS, REPAIR_CRITICAL = 4, 5, 6, 5
SHUTDOWN_COOLING = 2
_NOTHING = "nothing"
_DONE = Option("done", "No more repairs")


class Repair(Entry, frozen=True, kw_only=True, tag="repair"):
    unit: str
    spend: tuple[str, ...] | None = None  # None asks, once the dice are known.


@dataclass(frozen=True)
class Job:
    label: str
    needs: int
    track: str
    by: int
    buys: str  # As a player counts the dice for it.

    def obstacle(self, titan: Titan, hand: list[int]) -> str | None:
        wanted = titan.tracks[self.track] + self.by
        if titan.bounds[self.track].clamp(wanted) != wanted:
            return "it does not need that"
        if self.track == "shields" and suffers(titan, "vsg-burnout"):
            return "its VSG Burnout must be repaired first"
        weapon = titan.figures.weapons.get(self.track.removesuffix(".disabled"))
        if weapon and has_trait(weapon, "specialised"):
            return "a Specialised weapon cannot be repaired"
        if max(hand, default=0) < self.needs:
            return f"that needs a {self.needs}+, and it has {shown(tuple(hand)) or 'no dice'} left"
        return None


def jobs(titan: Titan) -> dict[str, Job]:
    shields = RAISE_SHIELDS if titan.tracks["shields"] else RELIGHT_SHIELDS
    return {
        "vent": Job("vent plasma", VENT, "reactor", -1, "vent"),
        "shields": Job("raise a shield", shields, "shields", 1, "shield"),
        **{part: Job(f"repair its {part}", REPAIR_CRITICAL, f"{part}.critical", -1, part) for part in LOCATIONS},
        **{
            mount: Job(f"repair its {weapon_label(titan, mount)}", weapon.repair, f"{mount}.disabled", -1, "weapon")
            for mount, weapon in titan.figures.weapons.items()
        },
    }


def damage_control(scene: TitanScene, entry: Repair) -> Interruptions:
    titan = scene.unit(entry.unit)
    check_titan(titan, "part in Damage Control")
    plan = planned(titan, entry.spend)
    scene.summary = f"{titan.name} runs Damage Control."
    check_alive(scene, titan)
    activations.note_once(scene, titan.id, "repaired", "damage-control", "made its Repair roll")
    cooling = SHUTDOWN_COOLING + modifiers.total(modifiers.special(scene, titan, "cooling")) if shut_down(titan) else 0
    if cooled := scene.move(titan.id, "reactor", -max(0, cooling)):
        scene.say(f"{titan.name} is shut down, so its reactor cools by {counted(-cooled, 'hole')}.")
    dice = UnitDice(scene.dice, titan.id)
    yield from overload.check_overload(scene, dice, titan.id)
    if scene.unit(titan.id).loss == titan.loss:
        repair_roll(scene, dice, titan.id, plan)


def planned(titan: Titan, spend: tuple[str, ...] | None) -> list[str] | None:
    return None if spend is None else [_job_named(titan, given) for given in spend]


def repair_roll(
    scene: TitanScene,
    dice: UnitDice,
    unit_id: str,
    plan: list[str] | None = None,
    *,
    emergency: bool = False,
    more_dice: int = 0,
) -> None:
    """With no `plan`, each repair is asked for once the dice are known."""
    titan = scene.unit(unit_id)
    text = f"{titan.name}: Repair roll"
    facts = ("emergency-repairs",) if emergency else ("damage control",)
    count = titan.figures.clades + more_dice + modifiers.total(modifiers.special(scene, titan, "repair dice", facts))
    work = _jobs_with_boons(scene, titan, facts)

    def modified() -> modifiers.Modifiers:
        emergencies = (modifiers.Modifier(1, "Emergency Repairs"),) * emergency
        return modifiers.special(scene, titan, "repair", facts) + emergencies

    # The rows allow for the modifiers, so a brief entry settles those first.
    early = modified() if dice.brief else None
    asking = Asking() if early is None else _by_purchase(scene, titan, work, facts, early, max(1, count))
    name = dice.name("repair")
    roll = dice.pool(name, text, count=max(1, count), side=titan.side, asking=asking)
    buys = asking.sort
    roll = scene.reroll(
        titan.id,
        "repair",
        roll,
        dice,
        name=name,
        facts=facts,
        failed=lambda face: buys(face) == _NOTHING if buys else face < RELIGHT_SHIELDS,
        poor=lambda face: buys(face) != buys(6) if buys else face < RELIGHT_SHIELDS,
    )
    bonuses = modified() if early is None else early
    hand = sorted(raised(face, modifiers.total(bonuses)) for face in roll)
    if any_counted(roll):
        scene.say(f"{modifiers.explained(text, bonuses)}{rolled(roll)}.")
    else:
        working = modifiers.explained(shown(tuple(sorted(roll))), bonuses)
        scene.say(f"{text}, rolls {working}" + (f", making {shown(tuple(hand))}." if bonuses else "."))
    for amount, reason in scene.amounts(titan.id, "repair die", facts):
        _raise_one(scene, dice, titan, hand, amount, reason)
    vents = _vent_dice(scene, dice, titan, facts, modifiers.total(bonuses))
    names = iter(lambda: _ask(dice, scene.unit(titan.id), work, hand, vents), _DONE.value) if plan is None else plan
    for name in names:
        job = _jobs_now(scene.unit(titan.id), work)[name]
        _spend(scene, scene.unit(titan.id), name, job, _dice_for(name, job, hand, vents))


def _by_purchase(
    scene: TitanScene,
    titan: Titan,
    work: dict[str, Job],
    facts: tuple[str, ...],
    bonuses: modifiers.Modifiers,
    count: int,
) -> Asking:
    """Rows for the Repair roll: one for each score at which a die can buy something more for this Titan."""
    title = f"Roll {counted(count, 'Repair die', 'Repair dice')}"
    if scene.boons_on(titan.id, "repair die", facts):  # One die is to be raised, so each face matters.
        return Asking(title=title)
    scores: dict[int, dict[str, None]] = {}
    for job in work.values():
        level, bounds = titan.tracks[job.track], titan.bounds[job.track]
        levels = range(level, bounds.high) if job.by > 0 else range(level, bounds.low, -1)
        for each in levels[:count]:
            then = replace_fields(titan, tracks=titan.tracks | {job.track: each})
            needs = next(now.needs for now in _jobs_now(then, work).values() if now.track == job.track)
            relights = job.track == "shields" and not each
            scores.setdefault(needs, {})["relight" if relights else job.buys] = None
    if titan.tracks["reactor"] > titan.bounds["reactor"].low and scene.boons_on(titan.id, "vent", ("six",)):
        scores.setdefault(6, {})["vent more"] = None

    labels: dict[int, str] = {}
    for needs in sorted(scores):
        label = " or ".join(scores[needs])
        labels[needs] = f"{label} on {needs}+" if label in labels.values() else label

    def buys(face: int) -> str:
        reached = [needs for needs in labels if needs <= face + modifiers.total(bonuses)]
        return labels[max(reached)] if reached else _NOTHING

    spare = ("Count a die as what you spend it on.",) * (len({*map(buys, range(1, 7))} - {_NOTHING}) > 1)
    return Asking(
        title=title,
        working=modifiers.explained(titan.name, bonuses) if bonuses else "",
        hints=(*scene.free_rerolls(titan.id, "repair", facts), *spare),
        sort=buys,
    )


def _vent_dice(scene: TitanScene, dice: UnitDice, titan: Titan, facts: tuple[str, ...], bonus: int) -> list[int]:
    """Further dice that can only vent plasma. They are optional, and not offered to a cold reactor."""
    vents: list[int] = []
    for count, reason in scene.amounts(titan.id, "vent dice", facts) if titan.tracks["reactor"] > 1 else ():
        text = f"{reason}: {counted(count, 'Repair die', 'Repair dice')} for venting only"
        if roll := dice.pool(dice.name("vent-dice"), text, count=count, side=titan.side, optional=True):
            scene.say(f"{text}{rolled(roll)}.")
            vents += (face + bonus for face in roll)
    return sorted(vents)


def _dice_for(name: str, job: Job, hand: list[int], vents: list[int]) -> list[int]:
    """Dice that can only vent go first."""
    return vents if name == "vent" and max(vents, default=0) >= job.needs else hand


def _jobs_with_boons(scene: TitanScene, titan: Titan, facts: tuple[str, ...]) -> dict[str, Job]:
    """Its jobs, with the scores that special rules change. No rule is used up on a job that is not needed."""

    def eased(name: str, job: Job) -> Job:
        changes = [] if job.obstacle(titan, [job.needs]) else scene.amounts(titan.id, "repair score", (*facts, name))
        return replace(job, needs=max(1, job.needs + sum(amount for amount, _ in changes)))

    return {name: eased(name, job) for name, job in jobs(titan).items()}


def _jobs_now(titan: Titan, work: dict[str, Job]) -> dict[str, Job]:
    """Shields are easier to raise once they are relit, and some damage was made harder to repair."""
    current = work | {"shields": jobs(titan)["shields"]}
    return {name: replace(job, needs=job.needs + resilience.scar(titan, job.track)) for name, job in current.items()}


def _raise_one(scene: TitanScene, dice: UnitDice, titan: Titan, hand: list[int], amount: int, reason: str) -> None:
    options = [Option(str(face), f"The {face}") for face in dict.fromkeys(hand)]
    usual = str(max((face for face in hand if face < RELIGHT_SHIELDS), default=hand[0]))
    text = f"{reason}: which die takes {amount:+}?"
    face = int(dice.choice(dice.name("repair-die"), text, options=options, side=titan.side, usual=usual))
    hand[hand.index(face)] += amount
    hand.sort()
    scene.say(f"{reason} turns a {face} into a {face + amount}.")


def _job_named(titan: Titan, given: str) -> str:
    key = name_key(given, ignoring=("plasma", "raise", "void", "repair", "arm"))
    name = "vent" if key == "reactor" else key
    if name not in jobs(titan):
        raise Refusal("unknown_repair", f"{titan.name} has no repair “{given}”. Use {listed(jobs(titan))}.")
    return name


def _ask(dice: UnitDice, titan: Titan, work: dict[str, Job], hand: list[int], vents: list[int]) -> str:
    options = [
        Option(name, job.label[0].upper() + job.label[1:], f"{job.needs}+")
        for name, job in _jobs_now(titan, work).items()
        if not job.obstacle(titan, _dice_for(name, job, hand, vents))
    ]
    if not options:
        return _DONE.value
    if dice.brief and not dice.given(dice.name("spend")) and (plain := _only_use(titan, work, hand, options)):
        return plain
    spare = f", and {shown(tuple(vents))} for venting" if vents else ""
    useful = sum(not isinstance(die, Counted) or die.row.label != _NOTHING for die in hand)
    left = counted(useful, "die", "dice") if any_counted(hand) else shown(tuple(hand))
    text = f"{titan.name} has {left or 'no dice'} to spend{spare}. What next?"
    return dice.choice(dice.name("spend"), text, options=(*options, _DONE), side=titan.side)


def _only_use(titan: Titan, work: dict[str, Job], hand: list[int], options: list[Option]) -> str | None:
    """The only repair on offer, the one that a die was counted for, or one whose die can buy nothing else."""
    if len(options) == 1:
        return options[0].value
    now = _jobs_now(titan, work)
    cheapest, *dearer = sorted((option.value for option in options), key=lambda name: now[name].needs)
    if hand and isinstance(hand[-1], Counted) and now[dearer[-1]].needs > now[[cheapest, *dearer][-2]].needs:
        return dearer[-1]
    rivals = [now[name].needs for name in dearer]
    if cheapest != "shields" and titan.tracks["shields"] < titan.bounds["shields"].high:
        rivals.append(RAISE_SHIELDS)  # Another repair may yet let it raise one.
    return cheapest if any(now[cheapest].needs <= die < min(rivals) for die in hand) else None


def _spend(scene: TitanScene, titan: Titan, name: str, job: Job, hand: list[int]) -> None:
    """Takes the lowest die that will do, which is never the worse choice."""
    if obstacle := job.obstacle(titan, hand):
        scene.forbid("cannot_repair", f"{titan.name} cannot {job.label}: {obstacle}.", source=rule("Repair Actions"))
    face = next((face for face in hand if face >= job.needs), None)
    if face:
        hand.remove(face)
    die = "a die" if isinstance(face, Counted) else f"a {face}" if face else "no die"
    scene.say(f"{titan.name} spends {die} to {job.label} ({job.needs}+).")
    scene.mark(titan.id, resilience.scar_mark(titan, job.track), None)
    more = scene.amounts(titan.id, "vent", ("six",) * ((face or 0) >= 6)) if name == "vent" else []
    if scene.move(titan.id, job.track, job.by - sum(amount for amount, _ in more)) and name in LOCATIONS:
        take_critical_effects(scene, titan.id, name)


def _forms(state: TitanState, unit: Titan) -> Iterator[EntryForm]:
    if is_titan(unit) and not unit.loss:
        yield EntryForm("Damage Control", {}, inline=True, at_once=True)


REPAIR = EntryKind(
    Repair,
    damage_control,
    questions=("overload", "repair", "spend", "repair-die", "vent-dice"),
    rolls=("repair", "repair dice", "overload"),
    phases=("damage-control",),
    unit_forms=_forms,
)
