"""A message as each service reads it, with whatever people typed kept as plain text."""

import html
import re
from collections.abc import Callable
from typing import NamedTuple

from campaign.webhooks.addresses import Service
from rules_core.direction import isolated
from rules_core.documents import Json

DISCORD_LENGTH = 2000  # It refuses a longer message.
SLACK_LENGTH = 4000  # It may split a longer one.
LINE_LENGTH = 500  # Short enough that a title, a heading, one line and a link fit, however much is escaped.

_SUPPRESS_EMBEDS = 4
_DISCORD_MARKS = re.compile(r"[\\*_~`|\[\]<>]|^[#+-]|(?<=^\d)\.|(?<=^\d\d)\.")
_MENTION_OR_LINK = re.compile(r"@|:(?=//)")


class Line(NamedTuple):
    text: str
    heading: bool = False


class Message(NamedTuple):
    lines: list[Line]
    link: str

    def fits(self) -> bool:
        """An emoji counts as two, as it does in JavaScript."""
        return len(_discord_text(self).encode("utf-16-le")) // 2 <= DISCORD_LENGTH and (
            len(_slack_text(self)) <= SLACK_LENGTH
        )


def payload_for(service: Service, message: Message) -> Json:
    """Any other receiver gets the fields of both."""
    discord = {"content": _discord_text(message), "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
    slack = {"text": _slack_text(message), "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
    return {**(discord if service != "slack" else {}), **(slack if service != "discord" else {})}


def _discord_text(message: Message) -> str:
    return _written(message, lambda text: _DISCORD_MARKS.sub(r"\\\g<0>", text), bold="**")


def _slack_text(message: Message) -> str:
    """Slack has no escape for its formatting marks, so formatting is switched off and headings are plain."""
    return _written(message, lambda text: html.escape(text, quote=False), bold="")


def _written(message: Message, escape: Callable[[str], str], *, bold: str) -> str:
    lines = (f"{bold * line.heading}{escape(_plain(line.text))}{bold * line.heading}" for line in message.lines)
    return "\n".join(filter(None, (*lines, message.link)))


def _plain(text: str) -> str:
    """One line, cut in the middle so that a score at its end stays. An invisible space disarms mentions and links."""
    text = " ".join(text.split())
    if len(text) > LINE_LENGTH:
        text = f"{text[: LINE_LENGTH - 101]}…{text[-100:]}"
    return _MENTION_OR_LINK.sub("\\g<0>\u200b", isolated(text))
