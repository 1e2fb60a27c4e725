"""The event by which a player lets a campaign be deleted."""

from rules_core.campaign.events import Event, Story


class DeletionAgreed(Event, frozen=True, tag="deletion-agreed"):
    """It speaks for the account that logged it. So no organiser sends it for a player, and none undoes it."""

    CANNOT_UNDO = "Only that player can change their answer."
    member: int
    agrees: bool = True

    def words(self, story: Story) -> str:
        answer = "agreed" if self.agrees else "no longer agrees"
        return f"{story.player(self.member)} {answer} that the campaign may be deleted."


KINDS = (DeletionAgreed,)
