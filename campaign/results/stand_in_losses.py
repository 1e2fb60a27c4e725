"""The part of a result that does for a missing list: what its player lost, by class."""

from collections.abc import Sequence
from typing import Annotated, Any

from django.http import QueryDict
from msgspec import Meta, Struct

from campaign.fixtures.detail import FixtureDetail
from campaign.models import Member
from rules_core.campaign.fixtures.list_events import StandInLoss, StandInsLost
from rules_core.campaign.forces.late_lists import lacks_list
from rules_core.campaign.forces.stand_ins import priced
from rules_core.engine.log import Log
from rules_core.forms import Field, Option
from rules_core.refusal import Refusal

MOST_ROWS = 12
ASKED = "stand-ins"  # A hidden field: the form had these rows, so empty ones mean that nothing was lost.


class EnemyLost(Struct, frozen=True, forbid_unknown_fields=True):
    """A loss of a player with no list, by its class. `member` is needed only if several have none."""

    kind: Annotated[str, Meta(max_length=200)]
    by: str | None = None
    member: int | None = None


def losses_of(detail: FixtureDetail, log: Log[Any] | None, said: Sequence[EnemyLost]) -> tuple[StandInLoss, ...]:
    unlisted, losses = [member.number for member in detail.unlisted], []
    for each in said:
        member = each.member or (unlisted[0] if len(unlisted) == 1 else None)
        if log is None or member is None or member not in unlisted:
            cure = "Name one such player as “member”, or give the unit’s id in “losses”."
            raise Refusal("has_a_list", f"Only a player with no list, against one who has, loses by class. {cure}")
        side = list(detail.labels)[detail.fixture.team_of(member) or 0]
        losses.append(priced(detail.campaign.game, log, side, StandInLoss(member, each.kind, each.by)))
    return tuple(losses)


def loss_rows(detail: FixtureDetail, log: Log[Any] | None, data: QueryDict, viewer: int) -> list[dict[str, Any]]:
    """For each player with no list, rows of a class and a killer: as typed, or else as the viewer's team has them."""
    if log is None:
        return []
    own = detail.fixture.proposal_of(detail.fixture.team_of(viewer))
    proposed = [change.losses for change in own[1].changes if isinstance(change, StandInsLost)] if own else []
    standing = proposed[0] if proposed else detail.fixture.stand_in_losses.values()
    said = read_losses(detail, data)
    known = [EnemyLost(each.kind, each.by, each.member) for each in standing] if said is None else said
    kinds = (Option("", "Nothing"), *detail.campaign.game.forces.stand_in_kinds())
    cards = []
    for member in detail.unlisted:
        side, name = list(detail.labels)[detail.fixture.team_of(member.number) or 0], f"{ASKED}-{member.number}"
        killers = (Option("", "Not known"), *(Option(u.id, u.name) for u in log.state.units.values() if u.side != side))
        lost = [each for each in known if each.member == member.number]
        rows = [
            (
                Field(name=f"{name}-{row}", label="Another" if row else "Destroyed", options=kinds, value=each.kind),
                Field(name=f"{name}-{row}-by", label="By", options=killers, value=each.by or ""),
            )
            for row, each in enumerate([*lost, *[EnemyLost("")] * (MOST_ROWS - len(lost))])
        ]
        cards.append({"member": member, "rows": rows, "counted": any(u.side == side for u in log.state.units.values())})
    return cards


def read_losses(detail: FixtureDetail, data: QueryDict) -> list[EnemyLost] | None:
    if ASKED not in data:
        return None
    names = ((each.number, f"{ASKED}-{each.number}-{row}") for each in detail.unlisted for row in range(MOST_ROWS))
    return [
        EnemyLost(str(data[name]), data.get(f"{name}-by") or None, number) for number, name in names if data.get(name)
    ]


def missing_lists(detail: FixtureDetail, viewer: Member | None) -> dict[str, Any]:
    """For a pairing's page: each loss by class, and the players whose list the viewer may add."""
    fixture, lines = detail.fixture, []
    named = {late.stand_in: late.result.name for added in fixture.added.values() for late in added.units}
    for stand_in, loss in fixture.stand_in_losses.items():
        killer = detail.counted_state.units.get(loss.by or "") if detail.counted_state else None
        victim = named.get(stand_in) or f"{detail.names[loss.member]}’s {loss.kind}"
        lines.append(f"{victim} was destroyed{f' by {killer.name}' if killer else ''}.")
    organises = viewer is not None and viewer.organiser and fixture.engaged is not None
    late = [each for each in detail.players if (each == viewer or organises) and lacks_list(fixture, each.number)]
    return {"stand_in_losses": lines, "late_lists": late}
