"""Connects campaigns to the apps below them, which cannot import this one."""

from django.apps import AppConfig

STREAM_KIND = "campaign"


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        from battles.campaign_port import connect_campaigns
        from campaign import holdings
        from campaign.battle_access import BattleAccess
        from campaign.crews.enrolments import catch_up_campaigns, release_crew
        from campaign.crews.open_addresses import open_addresses
        from campaign.projection import project
        from catalogues.deletion import catalogue_uses_wanted
        from eventlog.dispatch import register
        from legions.careers.services import chapters_wanted, crew_released
        from legions.showcase.viewpoints import set_address_finder
        from legions.titans.deletion import titan_uses_wanted

        register(STREAM_KIND, project)
        connect_campaigns(BattleAccess())  # `battles` asks this who may log a battle, and gives it each result.
        # A Titan's page and its career, in `legions`, include its campaigns.
        set_address_finder(open_addresses)
        chapters_wanted.connect(catch_up_campaigns)
        crew_released.connect(release_crew)
        titan_uses_wanted.connect(holdings.uses_of_titan)
        catalogue_uses_wanted.connect(holdings.uses_of_catalogue)
