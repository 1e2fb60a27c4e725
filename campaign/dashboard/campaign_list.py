"""A visitor's campaigns at a glance, for the front page and the list."""

from typing import NamedTuple

from django.contrib.auth.models import User

from campaign import selectors
from campaign.dashboard.figures import PairingRow
from campaign.dashboard.queries import fixtures_of, pairing_row
from campaign.models import Agenda, Campaign, Overview


class ListedCampaign(NamedTuple):
    campaign: Campaign
    next_battle: PairingRow | None = None
    duties: int = 0
    finished: bool = False


def _own_campaigns(user: User) -> list[ListedCampaign]:
    """Each of the user's campaigns, those with something waiting first and the finished last."""
    agendas = {agenda.campaign_id: agenda for agenda in Agenda.objects.filter(member__user=user)}
    campaigns, listed = selectors.campaigns_of(user), []
    over = set(
        Overview.objects.filter(campaign__in=campaigns, summary__finished=True).values_list("campaign", flat=True)
    )
    for campaign in campaigns:
        agenda = agendas.get(campaign.pk, Agenda(duties=[]))
        if campaign.pk in over:
            listed.append(ListedCampaign(campaign, duties=len(agenda.duties), finished=True))
            continue
        fixture = fixtures_of(campaign).filter(number=agenda.next_fixture).first() if agenda.next_fixture else None
        upcoming = pairing_row(fixture, selectors.names_in(campaign)) if fixture else None
        listed.append(ListedCampaign(campaign, upcoming, len(agenda.duties)))
    return sorted(listed, key=lambda each: (each.finished, not (each.next_battle or each.duties)))


def campaigns_for(visitor: selectors.Visitor) -> dict[str, list[ListedCampaign]]:
    """The visitor's `own`, and the `samples` that are not among them."""
    own = _own_campaigns(visitor) if visitor.is_authenticated else []
    joined = {each.campaign for each in own}
    return {
        "own": own,
        "samples": [ListedCampaign(each) for each in selectors.sample_campaigns() if each not in joined],
    }
