"""What a battle's page depends on, and one word that changes with it."""

from battles.campaign_port import campaign_port
from battles.log_cache import History, history_of
from battles.models import Battle
from battles.selectors import may_have_counted
from eventlog.news import Position, positions


def followed(battle: Battle, history: History) -> dict[int, Position]:
    """In play, the log alone matters. A result also shows what the workers and the battle's campaign made of it."""
    own = Position(history.tip.head, history.tip.erasures)
    if may_have_counted(battle, history.log):
        found = positions([battle.stream_id, campaign_port().stream_of(battle)])
    elif history.log.state.ended:
        found = positions([battle.stream_id])
    else:
        return {battle.stream_id: own}
    return found | {battle.stream_id: own._replace(done=found[battle.stream_id].done)}


def is_current(battle: Battle, edition: str | None) -> bool:
    """A phone that looks for news names the edition that it has."""
    return edition is not None and edition == edition_of(followed(battle, history_of(battle)))


def edition_of(follows: dict[int, Position]) -> str:
    return ".".join(str(part) for _, position in sorted(follows.items()) for part in position if part is not None)
