"""Which addresses a webhook may have. A request is made from the very parts that were checked here."""

import ipaddress
import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, TypeAlias
from urllib.parse import urlsplit

from django.conf import settings

from rules_core.names import listed
from rules_core.refusal import Refusal

LONGEST_URL = 500
Service: TypeAlias = Literal["discord", "slack", "other"]

_DISCORD = re.compile(r"(\w+\.)?discord(app)?\.com")
_SLACK = re.compile(r"hooks\.slack(-gov)?\.com")
_VISIBLE_ASCII = re.compile(r"[!-\[\]-~]+")  # Less the backslash, which parsers disagree about.


@dataclass(frozen=True)
class Address:
    secure: bool
    host: str
    port: int
    target: str = field(repr=False)  # The path and query, which hold the secret.

    @property
    def service(self) -> Service:
        return "discord" if _DISCORD.fullmatch(self.host) else "slack" if _SLACK.fullmatch(self.host) else "other"


def address_of(url: str) -> Address:
    """Reads the address, whether or not it is allowed. No refusal quotes more of it than its host."""
    if len(url) > LONGEST_URL:
        raise Refusal("bad_webhook", f"That address is too long. A webhook’s has at most {LONGEST_URL} characters.")
    with suppress(ValueError):
        parts = urlsplit(url)
        plain = _VISIBLE_ASCII.fullmatch(url) and "@" not in parts.netloc
        if plain and parts.hostname and parts.scheme in ("http", "https") and parts.port != 0:
            secure, query = parts.scheme == "https", f"?{parts.query}" if parts.query else ""
            return Address(secure, parts.hostname, parts.port or (443 if secure else 80), (parts.path or "/") + query)
    advice = "Paste all of it, from https://, with no spaces, user name or password."
    raise Refusal("bad_webhook", f"That is not a webhook’s address. {advice}")


def allowed_address(url: str) -> Address:
    address = address_of(url)
    if not _is_listed(address):
        hosts = settings.WEBHOOK_HOSTS
        allowed = f"only to {listed(hosts, 'and')}" if hosts else "no webhooks"
        raise Refusal("host_not_allowed", f"That host or port is not allowed. This site sends {allowed}.")
    if not address.secure and not is_loopback(address.host):
        raise Refusal("bad_webhook", "A webhook’s address must start with https://.")
    if address.service == "discord" and not re.match(r"/api/(v\d+/)?webhooks/", address.target):
        raise Refusal("bad_webhook", "That is a link to Discord, but not a webhook. Use Copy Webhook URL there.")
    return address


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def _is_listed(address: Address) -> bool:
    """A host listed with no port is allowed on 443 alone, or on any port if it is loopback."""
    host = f"[{address.host}]" if ":" in address.host else address.host
    if f"{host}:{address.port}" in settings.WEBHOOK_HOSTS:
        return True
    usual_port = address.port == (443 if address.secure else 80) or is_loopback(address.host)
    return usual_port and not {host, address.host}.isdisjoint(settings.WEBHOOK_HOSTS)
