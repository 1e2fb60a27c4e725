"""A battle as a file to save."""

from django.contrib.auth.models import AnonymousUser, User
from django.http import HttpResponse

from battles.models import Battle
from battles.selectors import log_seen_by
from rules_core.battle_files.files import write_battle
from sitekit.downloads import download

FILE_TYPE = "application/x-ndjson"


def battle_file(battle: Battle, user: User | AnonymousUser) -> HttpResponse:
    content = write_battle(log_seen_by(battle, user)).encode()
    return download(content, f"{FILE_TYPE}; charset=utf-8", name=battle.title, suffix=".jsonl", unnamed="battle")
