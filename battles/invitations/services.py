"""Making, withdrawing and accepting invitations. Neither player ever holds the other's force."""

import hashlib
import secrets
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from battles.campaign_port import Admission
from battles.careers.services import with_careers
from battles.entries.limits import check_start
from battles.entries.services import own_key
from battles.models import Battle, Invitation
from battles.starting.services import SIDES, check_force, check_options, open_battle, option_names, start_entry
from catalogues.models import Catalogue
from rules_core.documents import Json, check_storable
from rules_core.engine.log import Log
from rules_core.private_parts import hand_in, public_part
from rules_core.refusal import Refusal
from rules_core.registry import ruleset_named

LIFETIME = timedelta(days=7)
MOST_OPEN = 50  # For one player.


def invitation_named(token: str) -> Invitation | None:
    """None if it was withdrawn or has expired. One that was accepted is kept, to lead its players to their battle."""
    return _unexpired().select_related("host", "catalogue", "battle").filter(token=token).first()


def open_invitations(host: User) -> QuerySet[Invitation]:
    return _unexpired().filter(host=host, battle=None).order_by("-pk")


def invite(
    *, host: User, force: Json, catalogue: Catalogue | None, options: Mapping[str, Any], counts: bool, key: str
) -> Invitation:
    """Takes a copy of the force, so that the opponent meets the one that they were shown."""
    check_storable(force, "The force")
    game = catalogue.game if catalogue else ruleset_named(force.get("ruleset"))
    check_options(game, options)
    check_force(game, force)
    # A trial against itself, so that whatever is wrong with it is told to its owner, and never to their opponent.
    trial = Log.start(game, start_entry(ruleset=game, seats=[(None, force)] * 2, options=options))
    check_start(trial)
    settled = {**options, **trial.state.setup.options}  # With the game's defaults, for the opponent to read.
    if not options.get("mission"):  # The two of them choose it once the battle is open.
        settled.pop("mission", None)
    settled |= {name: card for name, card in options.items() if isinstance(card, dict)}  # A whole mission stays so.
    offered = option_names(game)
    key = hashlib.sha256(own_key(host, key).encode()).hexdigest()
    Invitation.objects.filter(expires__lte=timezone.now()).delete()
    with transaction.atomic():
        if not User.objects.select_for_update(no_key=True).filter(pk=host.pk).first():
            raise Refusal("player_changed", "Your account has just been deleted, so nothing was saved.")
        if earlier := Invitation.objects.filter(key=key).first():
            return earlier
        if open_invitations(host).count() >= MOST_OPEN:
            cure = "Withdraw one under Battles, then try again."
            raise Refusal("too_many_invitations", f"You have {MOST_OPEN} invitations open, which is the most. {cure}")
        return Invitation.objects.create(
            token=secrets.token_urlsafe(16),
            key=key,
            host=host,
            catalogue=catalogue,
            force=public_part(force),
            hand=hand_in(force),
            options={name: value for name, value in settled.items() if name in offered},
            counts=counts,
            expires=timezone.now() + LIFETIME,
        )


def withdraw(*, invitation: Invitation) -> None:
    with transaction.atomic():
        row = Invitation.objects.select_for_update().filter(pk=invitation.pk).first()
        if row and row.battle_id:
            raise Refusal("invitation_used", "Too late to withdraw: your opponent has just accepted.")
        if row:
            row.delete()


def check_acceptable(invitation: Invitation, guest: User, force: Json) -> None:
    if invitation.battle_id:
        raise _gone()
    if invitation.host_id == guest.pk:
        raise Refusal("own_invitation", "This is your own invitation. Send its link to your opponent.")
    check_storable(force, "The force")
    check_force(invitation.game, force)


def accept(
    *, invitation: Invitation, guest: User, force: Json, counts: bool, key: str, setting_up: bool = False
) -> Battle:
    """Starts the battle. `counts` is the guest's word for their own Titans, in a game that was offered as counting."""

    def claim(battle: Battle) -> None:
        # Of two people who accept at once, one updates the row, and the other's battle is rolled back.
        if not _unexpired().filter(pk=invitation.pk, battle=None).update(battle=battle, hand={}):
            raise _gone()

    def admit() -> Admission:
        check_acceptable(invitation, guest, force)
        game, players = invitation.game, dict(zip(SIDES, (invitation.host, guest), strict=True))
        seats = [(invitation.host, invitation.force | invitation.hand), (guest, force)]
        entry = start_entry(ruleset=game, seats=seats, options=invitation.options) | {"counts": invitation.counts}
        entry, titans = with_careers(game, entry, players)
        if not counts:
            titans.pop(SIDES[1], None)
        return Admission(ruleset=game, start=entry, players=players, titans=titans, opened=claim)

    return open_battle(creator=guest, admit=admit, key=f"{invitation.token} {key}", setting_up=setting_up)


def _unexpired() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires__gt=timezone.now())


def _gone() -> Refusal:
    return Refusal("invitation_used", "This invitation has been accepted or withdrawn. Ask its player for a new one.")
