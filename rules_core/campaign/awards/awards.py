"""Whether voting is open, and who holds each award."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rules_core.campaign.awards.events import AwardGiven, VoteCategory, VoteCount, VotingClosed, VotingOpened
from rules_core.campaign.events import Event, Finished
from rules_core.campaign.members.players import Members
from rules_core.refusal import Refusal

MOST_AWARDS = 50


def award_key(name: str) -> str:
    """Names that differ only in case or spacing are one award's."""
    return " ".join(name.casefold().split())


@dataclass(frozen=True)
class Awards:
    open_categories: tuple[VoteCategory, ...] = ()  # Empty unless voting is open.
    counts: Mapping[str, VoteCount] = field(default_factory=dict)  # This and the next are by `award_key`.
    given: Mapping[str, AwardGiven] = field(default_factory=dict)

    @property
    def standing(self) -> list[VoteCount | AwardGiven]:
        by_key: dict[str, VoteCount | AwardGiven] = {**self.counts, **self.given}
        return list(by_key.values())

    def after(self, event: Event) -> "Awards":
        match event:
            case VotingOpened(categories):
                return replace(self, open_categories=categories)
            case Finished():
                return replace(self, open_categories=())
            case VotingClosed(counts):
                counted = {award_key(each.category): each for each in counts}
                given = {key: each for key, each in self.given.items() if key not in counted}
                return Awards((), {**self.counts, **counted}, given)
            case AwardGiven(name):
                given = {**self.given, award_key(name): event}
                return replace(self, given={key: each for key, each in given.items() if each.members})
        return self

    def check(self, event: Event, members: Members) -> None:
        if isinstance(event, VotingOpened):
            self._check_names([each.name for each in event.categories])
        if isinstance(event, AwardGiven):
            self._check_names([event.name])
            for member in event.members:
                members.named(member)
            if not event.members and award_key(event.name) not in self.given:
                raise Refusal("unknown_award", f"No award called “{event.name}” has been given by hand.")

    def _check_names(self, names: list[str]) -> None:
        keys = [award_key(name) for name in names]
        for name, key in zip(names, keys, strict=True):
            if not key:
                raise Refusal("bad_name", "An award needs a name.")
            if keys.count(key) > 1:
                raise Refusal("name_taken", f"Two categories are called “{name}”. Give each a name of its own.")
        held = {*self.counts, *self.given}
        if not held.issuperset(keys) and len(held.union(keys)) > MOST_AWARDS:
            raise Refusal("too_many_awards", f"A campaign has up to {MOST_AWARDS} awards, and this has {len(held)}.")
