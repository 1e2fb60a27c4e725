"""These only check addresses. None is saved, and nothing is sent."""

import pytest

from campaign.webhooks.addresses import allowed_address
from rules_core.refusal import Refusal
from titanledger.settings import DEFAULT_WEBHOOK_HOSTS

HOOK = "/api/webhooks/1/hush"


@pytest.fixture(autouse=True)
def default_hosts(settings):
    settings.WEBHOOK_HOSTS = DEFAULT_WEBHOOK_HOSTS


@pytest.mark.parametrize(
    ("url", "service"),
    [
        (f"https://discord.com{HOOK}?thread_id=2", "discord"),
        (f"https://Canary.Discord.com:443{HOOK}", "discord"),
        ("https://hooks.slack.com/services/T0/B0/hush", "slack"),
    ],
)
def test_discord_and_slack_are_allowed_by_default(url, service):
    assert allowed_address(url).service == service


@pytest.mark.parametrize(
    "start",
    [
        *(
            "http://discord.com",
            "ftp://discord.com",
            "discord.com",
            "https://discord.com:8443",
            "https://discord.com:x",
        ),
        *("https://discord.com.example.test", "https://notdiscord.com", "https://discord.com@example.test"),
        *("https://me@discord.com", "https://example.test\\.discord.com", "https://example.test#discord.com"),
        *("https://disc\nord.com", "https://dіscord.com", "https://[", "http://127.0.0.1", "http://localhost"),
        *("https://discord.com/channels/1", "https://discord.com/" + "a" * 500),
    ],
)
def test_any_other_address_is_refused_without_being_quoted(start):
    with pytest.raises(Refusal) as refused:
        allowed_address(start + HOOK)
    assert "hush" not in refused.value.in_detail


def test_only_a_listed_loopback_host_may_use_http_and_a_listed_port_is_the_only_one(settings):
    settings.WEBHOOK_HOSTS = ["localhost", "[::1]", "127.0.0.1:8281", "chat.example.test:8443"]
    allowed = [
        "http://localhost:8280/a",
        "http://[::1]:8280/a",
        "http://127.0.0.1:8281",
        "https://chat.example.test:8443",
    ]
    assert [allowed_address(url).port for url in allowed] == [8280, 8280, 8281, 8443]
    for url in ("http://127.0.0.1:8282/a", "http://chat.example.test:8443/a", "https://chat.example.test/a"):
        with pytest.raises(Refusal):
            allowed_address(url)
