"""Reading catalogues. Anyone with a catalogue's address may read and use it; only its owner changes it."""

from uuid import UUID

from django.contrib.auth.models import AnonymousUser, User
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from catalogues.models import Catalogue, game_of
from rules_core.catalogue.card_changes import Difference, differences
from rules_core.catalogue.cards import CardKind
from rules_core.documents import Json
from rules_core.refusal import Refusal


def catalogues_of(user: User | AnonymousUser, *, ruleset: str | None = None) -> QuerySet[Catalogue]:
    """Those to offer this player: their own, and those that they follow."""
    followed = Catalogue.objects.filter(followers=user.pk) if user.is_authenticated else Catalogue.objects.none()
    return followed if ruleset is None else followed.filter(ruleset=ruleset)


def catalogue_with_id(typed: object, *, ruleset: str | None = None) -> Catalogue:
    try:
        catalogue = Catalogue.objects.get(pk=UUID(str(typed)))
    except (ValueError, Catalogue.DoesNotExist):
        raise Refusal("unknown_catalogue", f"No catalogue has the id “{typed}”. Copy it from its address.") from None
    check_game(catalogue, ruleset or catalogue.ruleset)
    return catalogue


def check_game(catalogue: Catalogue | None, ruleset: str) -> None:
    if catalogue is not None and catalogue.ruleset != ruleset:
        raise Refusal("other_game", f"{catalogue.name} is for {catalogue.game.name}. Choose one for this game.")


def catalogue_to_edit(catalogue_id: UUID, user: User | AnonymousUser) -> Catalogue:
    catalogue = get_object_or_404(Catalogue, pk=catalogue_id)
    if not may_edit(catalogue, user):
        raise PermissionDenied("Only this catalogue’s owner may change it. Download its cards to start your own.")
    return catalogue


def may_edit(catalogue: Catalogue, user: User | AnonymousUser) -> bool:
    return user.is_authenticated and catalogue.owner_id == user.pk


def cards_of(edition: str) -> tuple[CardKind, ...]:
    return game_of(edition).forces.cards()


def kind_in(catalogue: Catalogue, key: str) -> CardKind:
    for kind in cards_of(catalogue.edition_id):
        if kind.key == key:
            return kind
    raise Http404


def card_in(kind: CardKind, key: str) -> Json:
    if card := kind.by_key().get(key):
        return card
    raise Http404


def house_changes(catalogue: Catalogue) -> list[Difference]:
    return differences(cards_of(catalogue.base_id), cards_of(catalogue.edition_id))
