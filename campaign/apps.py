from django.apps import AppConfig

STREAM_KIND = "campaign"


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        from battles.hosts import set_host
        from battles.signals import battle_scored
        from campaign.hosting import CampaignHost, count_battle
        from campaign.projection import project
        from eventlog.dispatch import register

        register(STREAM_KIND, project)
        set_host(CampaignHost())
        battle_scored.connect(count_battle)
