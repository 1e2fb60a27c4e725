"""Honours that an owner takes outside any campaign. They are logged in the legion's stream."""

import secrets
from collections.abc import Callable, Iterable
from typing import Any, cast

from django.db import transaction

from eventlog import store
from legions.careers.lives import Life, life_of
from legions.careers.services import bring_up_to_date, release
from legions.forces.selectors import berth_of
from legions.models import Legion, Titan
from rules_core.campaign.crews import events as said
from rules_core.campaign.crews.lives import OWNER, HonourChoice
from rules_core.campaign.events import Event
from rules_core.crews.records import Berth
from rules_core.refusal import Refusal

STREAM_KIND = "legion"


def ready_for_honours(titan: Titan) -> Life:
    """Its life, with the weapons that its honours may name. Refused where a campaign keeps the crew's paperwork."""
    life = life_of(titan)
    if life.due_at:
        cause = f"{titan.name} is serving in {life.serving.title}." if life.serving else f"{life.due} first."
        raise Refusal("settled_elsewhere", f"{cause} Its honours are chosen at {life.due_at}.")
    life.fold.veteran.berth = berth_of(titan) or life.fold.veteran.berth
    if life.fold.veteran.berth is None:
        raise Refusal("unarmed", f"Put {titan.name} in a force first: its weapons decide what it may take.")
    return life


def choose_honours(*, titan: Titan, compose: Callable[[Life, int], Iterable[Event]], key: str) -> bool:
    """Records all or none of the events that `compose` gives for the life and the next event's number.

    Says whether it recorded any. A key that has been used before adds nothing.
    """
    bring_up_to_date([titan.legion.owner_id])
    with transaction.atomic():
        legion = titan.legion = Legion.objects.select_for_update(no_key=True).get(pk=titan.legion_id)
        if legion.stream_id and store.sent_with(legion.stream_id, key):
            return False
        life, head = ready_for_honours(titan), store.head(legion.stream_id) if legion.stream_id else 0
        choices = [
            HonourChoice(cast(Any, event), cast(Berth, life.fold.veteran.berth)) for event in compose(life, head + 1)
        ]
        for number, choice in enumerate(choices, start=head + 1):
            life.fold.make_choice(number, choice)
            store.append(
                stream_id=_stream_of(legion),
                after=number - 1,
                name=choice.event.tag(),
                version=choice.event.VERSION,
                body=choice,
                actor_id=legion.owner_id,
                key=key if number == head + 1 else secrets.token_hex(),
            )
        if choices:
            release(titan=titan)  # Or the same honour could be picked again in a campaign that is over.
    return bool(choices)


def roll_for_honours(*, titan: Titan) -> bool:
    """Makes every roll that is owed. It decides under the legion's lock, so asking again rolls nothing."""

    def rolls(life: Life, first: int) -> list[Event]:
        dice = ((secrets.randbelow(6) + 1, secrets.randbelow(6) + 1) for _ in range(life.fold.veteran.rolls_due))
        return [said.SiteRolled(OWNER, titan.tag, "honour", pair) for pair in dice]

    return choose_honours(titan=titan, compose=rolls, key=secrets.token_hex())


def _stream_of(legion: Legion) -> int:
    if legion.stream is None:
        legion.stream = store.open_stream(kind=STREAM_KIND)
        legion.save(update_fields=["stream"])
    return legion.stream.pk
