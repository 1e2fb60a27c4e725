"""The task that scores a battle. The dispatcher runs it whenever the battle's stream has moved."""

import json

import msgspec
from django.db import transaction

from battles.campaign_port import campaign_port
from battles.careers import services
from battles.log_cache import history_of
from battles.models import Battle, BattleResult
from eventlog.plain_sql import changed_rows, instances, rows
from legions.careers.chapters import write_chapters
from rules_core.engine.result import result_of


def score_battle(stream_id: int) -> None:
    [battle] = instances(Battle, "stream_id = %s", stream_id)
    history = history_of(battle)
    log = history.log
    value = result_of(log.ruleset.battles, log.state)
    result = BattleResult(
        battle=battle,
        upto=value.upto,
        ended=value.ended,
        score=value.score,
        winner=value.winner,
        text=msgspec.json.encode(value).decode(),
        to_agree=[seat.side for seat in services.yet_to_agree(battle, history)],
    )
    if not value.ended and not services.counts(history) and _update_in_play(result):
        return
    if battle.campaign_id and value.ended:
        campaign_port().prepare_to_count(battle)
    with transaction.atomic():
        was_ended = rows("SELECT 1 FROM battles_battleresult WHERE battle_id = %s AND ended", battle.pk.hex)
        if battle.campaign_id and (value.ended or was_ended):
            campaign_port().count(battle, history, value)
        result.save()
        if services.counts(history):
            write_chapters(stream_id, services.chapters_of(battle, history))


def _update_in_play(result: BattleResult) -> bool:
    """What nearly every tap comes to. False if there is no row yet, or if it is of a battle that had ended."""
    statement = """
        UPDATE battles_battleresult SET upto = %s, score = %s, winner = %s, text = %s, to_agree = %s
        WHERE battle_id = %s AND NOT ended
    """
    score, to_agree = json.dumps(result.score), json.dumps(result.to_agree)
    return bool(changed_rows(statement, result.upto, score, result.winner, result.text, to_agree, result.pk.hex))
