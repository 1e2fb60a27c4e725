"""How far the points limit has risen, which is what each armoury is given so that its force can keep up."""

from msgspec import Struct
from msgspec.structs import replace

from rules_core.campaign.settings import Settings


class LimitRises(Struct, frozen=True):
    settings: Settings = Settings()
    past: tuple[int | None, ...] = ()  # The limit of each round that has closed.
    funded: frozenset[int] = frozenset()  # The rounds that opened while rises were being paid for.

    @property
    def limit(self) -> int | None:
        return self.settings.limit_in(len(self.past) + 1)

    def opening_next_round(self, *, funded: bool) -> "LimitRises":
        past = (*self.past, self.limit)
        return replace(self, past=past, funded=self.funded | {len(past) + 1} if funded else self.funded)

    def configured(self, settings: Settings) -> "LimitRises":
        """A limit for each round corrects the past ones too. A single figure is the limit from now on."""
        corrected = tuple(map(settings.limit_in, range(1, len(self.past) + 1)))
        return replace(self, settings=settings, past=corrected if len(settings.limits) > 1 else self.past)

    def total(self) -> int:
        """Only a limit above all earlier ones is a rise, so one that falls and recovers is paid for once."""
        total = highest = 0
        for number, limit in enumerate((*self.past, self.limit), start=1):
            if limit and limit > highest:
                total += limit - highest if highest and number in self.funded else 0
                highest = limit
        return total
