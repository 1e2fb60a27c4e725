"""A battle as a file to save."""

from django.contrib.auth.models import AnonymousUser, User
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from battles.models import Battle
from battles.selectors import log_seen_by
from rules_core.battle_files.files import write_battle

FILE_TYPE = "application/x-ndjson"


def battle_file(battle: Battle, user: User | AnonymousUser) -> HttpResponse:
    name = f"{slugify(battle.title)[:80] or 'battle'}.jsonl"
    return HttpResponse(
        write_battle(log_seen_by(battle, user)),
        content_type=f"{FILE_TYPE}; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(as_attachment=True, filename=name)},
    )
