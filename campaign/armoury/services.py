"""The armoury's events that need the campaign's cards. The rest go through `campaign.actions`."""

from collections.abc import Mapping

from django.contrib.auth.models import User

from campaign import journal
from campaign.actions import permit_for, write_as
from campaign.models import Member
from rules_core.campaign.armoury.events import Refitted
from rules_core.campaign.armoury.refits import refit_due
from rules_core.campaign.armoury.survivors import damage_note
from rules_core.campaign.fixtures.result_events import DamageNoted
from rules_core.campaign.season import Season
from rules_core.refusal import Refusal


def note_damage(
    *, actor: Member, member: int, fixture: int, damage: Mapping[str, Mapping[str, int]], key: str | None = None
) -> range:
    """Records the damage with which the member's survivors left their last game."""
    permit_for(actor, member)

    def compose(season: Season) -> list[DamageNoted]:
        season.members.named(member)
        return [damage_note(season.armoury, season.schedule, member, actor.campaign.game, fixture, damage)]

    return write_as(actor, compose, key=key)


def waive_free_refit(*, member: Member, actor: User) -> None:
    """A force just entered has nothing to pay for if no unit's points have changed, as after a new name."""
    campaign = member.campaign
    refit = refit_due(journal.read_season(campaign).armoury, member.number, campaign.game.forces)
    if refit and all(change.before == change.after for change in refit.changes):
        journal.record(campaign, refit, actor=actor)


def pay_for_refit(*, actor: Member, member: int, entered: int, key: str | None = None) -> range:
    """`entered` is the number of the event that entered the force, so that nobody pays for one they have not seen."""
    permit_for(actor, member)

    def compose(season: Season) -> list[Refitted]:
        season.members.named(member)
        refit = refit_due(season.armoury, member, actor.campaign.game.forces)
        if refit is None or refit.entered != entered:
            raise Refusal("no_refit", "That force is paid for, or another has been entered since. Look again.")
        return [refit]

    return write_as(actor, compose, key=key)
