"""How battles add up to a career (Titan Legions, Experience and Battle Honours)."""

from msgspec import Struct
from msgspec.structs import replace

from rules_core.crews.ladder import Ladder
from rules_core.crews.records import Crew, Honour, Service


class Career(Struct, frozen=True, kw_only=True):
    crew: Crew
    ladder: Ladder
    alive: bool = True  # If not, `crew` is what the machine keeps.
    awaiting_fate: bool = False

    @property
    def level(self) -> str:
        return self.ladder.title_at(self.crew.experience)

    @property
    def rolls_owed(self) -> int:
        if self.awaiting_fate:
            return 0
        return max(0, self.ladder.honours_at(self.crew.experience) - len(self.crew.honours))

    def after(self, service: Service) -> "Career":
        """Adds the battle's experience, then takes away what died, then caps the experience to fit what is left."""
        experience = self.crew.experience + service.earned
        if service.fate is None:
            return replace(self, crew=Crew(experience, self.crew.honours), alive=True, awaiting_fate=service.destroyed)
        crew_lives = service.fate.crew_lives or service.escaped
        machine_survives = service.fate.machine_survives
        if not crew_lives and not machine_survives:
            return replace(self, crew=Crew(), alive=False, awaiting_fate=False)

        def survives(honour: Honour) -> bool:
            return machine_survives if honour.list == "upgrade" else crew_lives

        kept = tuple(filter(survives, self.crew.honours))
        crew = Crew(self.ladder.capped(experience, len(kept)), kept)
        return replace(self, crew=crew, alive=crew_lives, awaiting_fate=False)
