"""How battles add up to a career (Titan Legions, Experience and Battle Honours)."""

from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from rules_core.crews import steps
from rules_core.crews.ladder import Ladder
from rules_core.crews.records import Crew, HonourList, Service


class Career(Struct, frozen=True, kw_only=True):
    crew: Crew
    ladder: Ladder
    alive: bool = True  # If not, `crew` is what the machine keeps.
    awaiting_fate: bool = False
    lost: bool = False  # Neither crew nor machine is left.

    @property
    def level(self) -> str:
        return self.ladder.title_at(self.crew.experience)

    @property
    def rolls_owed(self) -> int:
        if self.awaiting_fate:
            return 0
        return max(0, self.ladder.honours_at(self.crew.experience) - len(self.crew.honours) - self.crew.spent)

    def take(self, step: steps.CareerStep) -> "Career":
        """The one fold of a crew's record, in a campaign and over its Titan's whole life."""
        match step:
            case steps.Served(service):
                return self.after(service)
            case steps.LadderChanged(ladder):
                return replace(self, crew=self.crew.under(ladder), ladder=ladder)
            case steps.Restated(crew):
                return Career(crew=crew.under(self.ladder), ladder=self.ladder)
            case steps.Rejoined():
                return replace(self, alive=True)
            case steps.Abandoned():
                return Career(crew=Crew(), ladder=self.ladder, alive=False, lost=True)
        return replace(self, crew=_amended(self.crew, step).granted_all(but=self.crew.unearned))

    def after(self, service: Service) -> "Career":
        """Adds the battle's experience, then takes away what died, then caps the experience to fit what is left."""
        crew = _without_lost_weapons(self.crew, service)
        if not crew.bought:
            crew = replace(crew, experience=crew.experience + service.earned)
        surviving = _surviving(crew, service)
        if not surviving:
            return replace(self, crew=Crew(), alive=False, awaiting_fate=False, lost=True)
        spared = service.cut_only_by_loss is True and len(surviving) == len(get_args(HonourList))
        if (service.fate or service.commander_lost) and not spared:
            kept = tuple(honour for honour in crew.honours if honour.list in surviving)
            crew = replace(crew, experience=self.ladder.capped(crew.experience, len(kept)), honours=kept, spent=0)
        crew = crew.granted_all(but=self.crew.unearned)
        alive, awaiting_fate = surviving != {"upgrade"}, service.destroyed and service.fate is None
        return replace(self, crew=crew, alive=alive, awaiting_fate=awaiting_fate, lost=False)


def _amended(crew: Crew, step: steps.Awarded | steps.Honoured | steps.HonourRemoved | steps.WeaponChosen) -> Crew:
    held = [honour.name for honour in crew.honours]
    match step:
        case steps.Awarded(experience):
            return replace(crew, experience=max(0, crew.experience + experience))
        case steps.Honoured(honour) if honour.repeatable or honour.name not in held:
            return crew.honoured(honour)
        case steps.HonourRemoved(name) if name in held:
            last = max(index for index, each in enumerate(held) if each == name)
            return replace(crew, honours=crew.honours[:last] + crew.honours[last + 1 :])
        case steps.WeaponChosen(named):
            return replace(crew, honours=tuple(named if each.name == named.name else each for each in crew.honours))
    return crew


def _without_lost_weapons(crew: Crew, service: Service) -> Crew:
    kept = tuple(held for held in crew.honours if not (held.lost_with_weapon and held.weapon in service.blown_off))
    return replace(crew, honours=kept, spent=crew.spent + len(crew.honours) - len(kept))


def _surviving(crew: Crew, service: Service) -> set[HonourList]:
    """The lists whose holder survives the battle. The crew, their commander and the machine each hold one list."""
    fate = service.fate
    surviving: set[HonourList] = {"upgrade"} if fate is None or fate.machine_survives else set()
    if fate is None or fate.crew_lives:
        surviving |= {"crew", "commander"}
    elif service.escaped:
        surviving |= {"commander"} if crew.way_out and crew.way_out.commander_only else {"crew", "commander"}
    return surviving - {"commander"} if service.commander_lost else surviving
