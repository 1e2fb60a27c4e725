"""A Titan's Damage Control activation: the overload check, then the Repair roll."""

from dataclasses import dataclass, replace

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind, one_tap
from rules_core.dice import shown
from rules_core.forms import Option
from rules_core.names import counted, listed, name_key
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
from rules_core.titanicus.battle.units.titan import LOCATIONS, Titan, TitanScene, is_titan, suffers
from rules_core.titanicus.battle.units.weapons import has_trait, weapon_label

VENT, RAISE_SHIELDS, RELIGHT_SHIELDS, REPAIR_CRITICAL = 4, 5, 6, 5
SHUTDOWN_COOLING = 2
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
    return {
        "vent": Job("vent plasma", VENT, "reactor", -1),
        "shields": Job("raise a shield", RAISE_SHIELDS if titan.tracks["shields"] else RELIGHT_SHIELDS, "shields", 1),
        **{part: Job(f"repair its {part}", REPAIR_CRITICAL, f"{part}.critical", -1) for part in LOCATIONS},
        **{
            mount: Job(f"repair its {weapon_label(titan, mount)}", weapon.repair, f"{mount}.disabled", -1)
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
    if shut_down(titan) and (cooled := scene.move(titan.id, "reactor", -SHUTDOWN_COOLING)):
        scene.say(f"{titan.name} is shut down, so its reactor cools by {counted(-cooled, 'hole')}.")
    dice = UnitDice(scene.dice, titan.id)
    yield from overload.check_overload(scene, dice, titan.id)
    if scene.unit(titan.id).loss == titan.loss:
        repair_roll(scene, dice, titan.id, plan)


def planned(titan: Titan, spend: tuple[str, ...] | None) -> list[str] | None:
    return None if spend is None else [_job_named(titan, given) for given in spend]


def repair_roll(
    scene: TitanScene, dice: UnitDice, unit_id: str, plan: list[str] | None = None, *, emergency: bool = False
) -> None:
    """With no `plan`, each repair is asked for once the dice are known."""
    titan = scene.unit(unit_id)
    text = f"{titan.name}: Repair roll"
    facts = ("emergency-repairs",) if emergency else ("damage control",)
    count = titan.figures.clades + modifiers.total(modifiers.special(scene, titan, "repair dice", facts))
    work = _jobs_with_boons(scene, titan, facts)
    roll = dice.pool(dice.name("repair"), text, count=max(1, count), side=titan.side)
    roll = scene.reroll(titan.id, "repair", roll, dice, facts=facts, failed=lambda face: face < RELIGHT_SHIELDS)
    bonuses = modifiers.special(scene, titan, "repair", facts)
    bonuses += (modifiers.Modifier(1, "Emergency Repairs"),) * emergency
    hand = sorted(face + modifiers.total(bonuses) for face in roll)
    working = modifiers.explained(shown(tuple(sorted(roll))), bonuses)
    scene.say(f"{text}, rolls {working}" + (f", making {shown(tuple(hand))}." if bonuses else "."))
    for amount, reason in scene.amounts(titan.id, "repair die", facts):
        _raise_one(scene, dice, titan, hand, amount, reason)
    vents = _vent_dice(scene, dice, titan, facts, modifiers.total(bonuses))
    names = iter(lambda: _ask(dice, scene.unit(titan.id), work, hand, vents), _DONE.value) if plan is None else plan
    for name in names:
        job = _jobs_now(scene.unit(titan.id), work)[name]
        _spend(scene, scene.unit(titan.id), name, job, _dice_for(name, job, hand, vents))


def _vent_dice(scene: TitanScene, dice: UnitDice, titan: Titan, facts: tuple[str, ...], bonus: int) -> list[int]:
    """Further dice that can only vent plasma. They are optional, and not offered to a cold reactor."""
    vents: list[int] = []
    for count, reason in scene.amounts(titan.id, "vent dice", facts) if titan.tracks["reactor"] > 1 else ():
        text = f"{reason}: {counted(count, 'Repair die', 'Repair dice')} for venting only"
        if roll := dice.pool(dice.name("vent-dice"), text, count=count, side=titan.side, optional=True):
            scene.say(f"{text}, rolls {shown(roll)}.")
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
    spare = f", and {shown(tuple(vents))} for venting" if vents else ""
    text = f"{titan.name} has {shown(tuple(hand)) or 'no dice'} to spend{spare}. What next?"
    return dice.choice(dice.name("spend"), text, options=(*options, _DONE), side=titan.side)


def _spend(scene: TitanScene, titan: Titan, name: str, job: Job, hand: list[int]) -> None:
    """Takes the lowest die that will do, which is never the worse choice."""
    if obstacle := job.obstacle(titan, hand):
        scene.forbid("cannot_repair", f"{titan.name} cannot {job.label}: {obstacle}.", source=rule("Repair Actions"))
    face = next((face for face in hand if face >= job.needs), None)
    if face:
        hand.remove(face)
    scene.say(f"{titan.name} spends {f'a {face}' if face else 'no die'} to {job.label} ({job.needs}+).")
    scene.mark(titan.id, resilience.scar_mark(titan, job.track), None)
    more = scene.amounts(titan.id, "vent", ("six",) * ((face or 0) >= 6)) if name == "vent" else []
    if scene.move(titan.id, job.track, job.by - sum(amount for amount, _ in more)) and name in LOCATIONS:
        take_critical_effects(scene, titan.id, name)


REPAIR = EntryKind(
    Repair,
    damage_control,
    questions=("overload", "repair", "spend", "repair-die", "vent-dice"),
    rolls=("repair", "repair dice", "overload"),
    phases=("damage-control",),
    unit_forms=one_tap("Damage Control", lambda unit: is_titan(unit) and not unit.loss),
)
