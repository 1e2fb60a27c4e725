"""Inviting an opponent to a one-off, and accepting, through the API."""

from datetime import datetime

from django.contrib.auth.models import User
from django.http import Http404
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from battles.invitations import services
from battles.selectors import log_seen_by
from battles.starting.api import BattleOpened, opened
from catalogues.models import Catalogue
from legions.forces.selectors import forces_of, owners_document
from rules_core.documents import Json
from rules_core.refusal import Refusal
from sitekit.api import read_body
from sitekit.schema import IDEMPOTENCY_KEY, describe
from sitekit.visits import player, request_key


class NewInvitation(Struct, forbid_unknown_fields=True):
    """`force` is a whole force, or the id of one of yours. `options` are those of a `start` entry, such as `mission`.

    With `counts`, the battle adds to careers.
    """

    force: Json | str
    options: dict[str, str | Json] = {}
    counts: bool = False


class InvitationMade(Struct):
    """Whoever has `invite`, or the page at `url`, can accept."""

    invite: str
    url: str
    expires_at: datetime


class BroughtForce(Struct, forbid_unknown_fields=True):
    """`force` is a whole force, or the id of one of yours. With `counts` false, it is practice for your Titans."""

    force: Json | str
    counts: bool = True


class Invitations(APIView):
    @describe(
        "Invite an opponent to a one-off",
        takes=NewInvitation,
        gives=InvitationMade,
        status=201,
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request) -> Response:
        host, body = player(request), read_body(request, NewInvitation)
        force, catalogue = _force_given(host, body.force)
        made = services.invite(
            host=host,
            force=force,
            catalogue=catalogue,
            options=body.options,
            counts=body.counts,
            key=request_key(request),
        )
        url = request.build_absolute_uri(made.get_absolute_url())
        return Response(InvitationMade(made.token, url, made.expires), status=201)


class Acceptance(APIView):
    @describe("Accept an invitation", takes=BroughtForce, gives=BattleOpened, status=201, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request, invite: str) -> Response:
        """It works once. Both forces play by the cards of the force that was offered."""
        if (invitation := services.invitation_named(invite)) is None:
            raise Http404
        guest, body = player(request), read_body(request, BroughtForce)
        force, _ = _force_given(guest, body.force)
        battle = services.accept(
            invitation=invitation, guest=guest, force=force, counts=body.counts, key=request_key(request)
        )
        return Response(opened(battle, log_seen_by(battle, guest)), status=201)


def _force_given(user: User, given: Json | str) -> tuple[Json, Catalogue | None]:
    if not isinstance(given, str):
        return given, None
    for force in (*forces_of(user), *forces_of(user, archived=True)):
        if str(force.pk) == given.lower():
            return owners_document(force), force.catalogue
    raise Refusal("unknown_force", "No force of yours has that id. Give one from `forces/`, or a whole force.")
