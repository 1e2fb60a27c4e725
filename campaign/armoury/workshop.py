"""The fields with which a player adds damage and spends armoury points, for any form that includes them.

Draw them with `campaign/armoury/workshop.html` and `workshop_context`, and hand the post to `settle_workshop`.
"""

from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.http import QueryDict
from msgspec import Struct
from msgspec.structs import replace

from campaign import journal
from campaign.actions import act
from campaign.armoury.services import note_damage, pay_for_refit
from campaign.models import Member
from legions.titans.services import checked_name
from rules_core.battle.state import track_label
from rules_core.campaign.armoury.armoury import Armoury
from rules_core.campaign.armoury.events import Repaired, Replaced
from rules_core.campaign.armoury.refits import refit_due
from rules_core.campaign.armoury.stores import Hull
from rules_core.campaign.armoury.survivors import SurvivorTracks, survivors_of
from rules_core.campaign.season import Season
from rules_core.forms import Field, Option
from rules_core.ruleset import Ruleset
from sitekit.fields import read_field, refilled

UNDAMAGED = Field(name="armoury-undamaged", label="They took no more damage", kind="toggle")
# Hidden: what the page showed, so that a stale page cannot act on a later game or force.
GAME = Field(name="armoury-game", label="Game", kind="number")
REFIT = Field(name="armoury-refit", label="Refit", kind="number")


class Bay(Struct, frozen=True):
    """A machine that needs work: one tick for all of it, or a choice for each track."""

    name: str
    state: str
    whole: Field
    parts: dict[str, Field]
    naming: Field | None = None  # For a wreck's replacement.


def workshop_context(
    season: Season, member: int, game: Ruleset[Any], *, fixture: int | None = None, typed: QueryDict | None = None
) -> dict[str, Any]:
    """With a `fixture`, it shows what that game paid and what was bought since. `typed` is a post that was refused."""
    armoury, store = season.armoury, season.armoury.stores[member]
    if not (armoury.settings.armoury or armoury.settings.damage):
        return {}

    def shown(field: Field) -> Field:
        return refilled(field, typed) if typed else field

    latest = fixture in (None, store.last_game)
    survivors = survivors_of(season.armoury, season.schedule, member, game) if latest else {}
    paid = [line for line in store.lines if fixture and line.fixture == fixture]
    spent = [line for line in store.lines if line.purchase and line.event > paid[-1].event] if paid and latest else []
    workshop = {
        "member": member,
        "economy": armoury.settings,
        "store": store,
        "lines": paid + spent,
        "unnoted": latest and armoury.settings.damage and store.unnoted,
        "survivors": [
            (unit.name, [shown(field) for field in _damage_fields(key, unit).values()])
            for key, unit in survivors.items()
        ],
        "undamaged": shown(UNDAMAGED),
        "bays": [
            replace(
                bay,
                whole=shown(bay.whole),
                parts={track: shown(field) for track, field in bay.parts.items()},
                naming=bay.naming and shown(bay.naming),
            )
            for bay in _bays(armoury, member).values()
        ],
    }
    if refit := refit_due(armoury, member, game.forces):
        workshop["refit"] = {
            "entered": refit.entered,
            "changes": [(change, armoury.refit_price(member, change)) for change in refit.changes],
            "label": _priced("Settle the refit", armoury, member, armoury.price(refit)),
            "ticked": bool(typed and typed.get(REFIT.name)),
        }
    return {"workshop": workshop}


@transaction.atomic
def settle_workshop(*, actor: Member, member: int, data: QueryDict, key: str) -> bool:
    """Records all that the fields ask for, or none of it. Says whether it recorded anything."""
    campaign = actor.campaign
    season, numbers = journal.read_season(campaign), list[int]()
    if isinstance(fixture := read_field(GAME, data), int):
        damage, changed = _read_damage(survivors_of(season.armoury, season.schedule, member, campaign.game), data)
        if changed or read_field(UNDAMAGED, data):
            numbers += note_damage(actor=actor, member=member, fixture=fixture, damage=damage, key=f"{key}:a")
    if isinstance(entered := read_field(REFIT, data), int):  # Before the purchases, since it may pay for them.
        numbers += pay_for_refit(actor=actor, member=member, entered=entered, key=f"{key}:b")
    if purchases := list(_read_purchases(season.armoury, member, data)):
        numbers += act(actor=actor, events=purchases, key=f"{key}:c")
    return bool(numbers)


def _damage_fields(key: str, unit: SurvivorTracks) -> dict[str, Field]:
    return {
        track: Field(
            name=f"damage:{key}:{track}",
            label=track_label(track),
            value=str(span.noted),
            options=tuple(Option(str(value), str(value)) for value in range(span.least, span.most + 1)),
            numeric=True,
            required=True,
        )
        for track, span in unit.tracks.items()
    }


def _read_damage(survivors: dict[str, SurvivorTracks], data: QueryDict) -> tuple[dict[str, dict[str, int]], bool]:
    damage: dict[str, dict[str, int]] = {}
    changed = False
    for key, unit in survivors.items():
        for track, field in _damage_fields(key, unit).items():
            span = unit.tracks[track]
            value = read_field(field, data) if field.name in data else span.noted
            changed |= value != span.noted
            if isinstance(value, int) and value > span.least:
                damage.setdefault(key, {})[track] = value
    return damage, changed


def _priced(what: str, armoury: Armoury, member: int, price: int) -> str:
    if not armoury.settings.armoury or not price:
        return f"{what}: free"
    balance, cost = armoury.balance(member), f"{price:,} points" if price > 0 else f"{-price:,} points back"
    after = f"{balance:,} → {balance - price:,}" if price <= max(0, balance) else f"{price - balance:,} short"
    return f"{what}: {cost} ({after})"


def _bays(armoury: Armoury, member: int) -> dict[str, Bay]:
    economy = armoury.settings
    return {
        key: _bay(armoury, member, key, hull)
        for key, hull in armoury.stores[member].hulls.items()
        if (economy.armoury if hull.wrecked else economy.damage and hull.damage)
    }


def _bay(armoury: Armoury, member: int, key: str, hull: Hull) -> Bay:
    def whole(what: str, event: Repaired | Replaced) -> Field:
        label = _priced(what, armoury, member, armoury.price(event))
        return Field(name=f"{event.tag()}:{key}", label=label, kind="toggle")

    def part(track: str, held: int) -> Field:
        prices = {amount: armoury.price(Repaired(member, key, {track: amount})) for amount in range(1, held + 1)}
        options = (Option(str(amount), f"{amount} for {price:,} points") for amount, price in prices.items())
        name = f"mend:{key}:{track}"
        return Field(name=name, label=track_label(track), options=tuple(options), numeric=True)

    if hull.wrecked:
        naming = Field(name=f"name:{key}", label="The new one’s name", kind="text", value=hull.name)
        return Bay(hull.name, "Wrecked", whole("Replace", Replaced(member, key)), {}, naming)
    state = ", ".join(f"{track_label(track)} {held}" for track, held in hull.damage.items()).capitalize()
    parts = {track: part(track, held) for track, held in hull.damage.items()}
    return Bay(hull.name, state, whole("Repair in full", Repaired(member, key)), parts)


def _read_purchases(armoury: Armoury, member: int, data: QueryDict) -> Iterator[Repaired | Replaced]:
    for key, bay in _bays(armoury, member).items():
        chosen = {track: read_field(field, data) for track, field in bay.parts.items()}
        if read_field(bay.whole, data) and bay.naming:
            yield Replaced(member, key, checked_name(str(read_field(bay.naming, data) or bay.name), "A Titan"))
        elif read_field(bay.whole, data):
            yield Repaired(member, key)
        elif amounts := {track: amount for track, amount in chosen.items() if isinstance(amount, int)}:
            yield Repaired(member, key, amounts)
