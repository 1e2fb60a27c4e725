"""Every write to a catalogue. Each that changes a card makes a new version; none alters an old one."""

from collections.abc import Mapping, Sequence

from django.contrib.auth.models import User
from django.db import transaction
from django.dispatch import Signal

from catalogues import history, limits
from catalogues.editions import freeze, freeze_shipped
from catalogues.models import NAME_LENGTH, Catalogue
from catalogues.selectors import cards_of
from eventlog.store import open_stream
from rules_core.catalogue.card_changes import changes_over, differences, with_changes
from rules_core.catalogue.card_rules import BadRule, new_flaws
from rules_core.catalogue.cards import CardKind, document_of
from rules_core.documents import Json, check_storable
from rules_core.refusal import Refusal, abridged
from rules_core.registry import ruleset_named
from sitekit.names import thing_name

version_saved = Signal()  # Sent to the apps above with `catalogue`, inside the transaction that saves a new version.


@transaction.atomic
def create_catalogue(*, owner: User, name: str, ruleset: str) -> Catalogue:
    name = thing_name(name, "A catalogue", longest=NAME_LENGTH)
    shipped = freeze_shipped(ruleset_named(ruleset).id)
    stream = open_stream(kind=history.STREAM_KIND)
    catalogue = Catalogue(owner=owner, name=name, ruleset=ruleset, stream=stream, base_id=shipped, edition_id=shipped)
    history.record(catalogue, ["Started from the shipped cards"], actor=owner)
    catalogue.followers.add(owner)
    return catalogue


def follow(*, catalogue: Catalogue, user: User, following: bool = True) -> None:
    """A catalogue that a player follows is offered for their forces and campaigns. Its owner always does."""
    if following:
        catalogue.followers.add(user)
    elif catalogue.owner_id != user.pk:
        catalogue.followers.remove(user)


@transaction.atomic
def save_cards(*, catalogue: Catalogue, actor: User, cards: Mapping[str, Sequence[Json]]) -> None:
    """As `load_cards`, but refuses a new special rule that could not work."""
    kinds, flaws = _changed(catalogue, cards)
    if flaws:
        raise flaws[0]
    _publish(catalogue, kinds, base=catalogue.base_id, actor=actor)


@transaction.atomic
def load_cards(*, catalogue: Catalogue, actor: User, cards: Mapping[str, Sequence[Json]]) -> list[BadRule]:
    """Adds or corrects a file's cards, all or none. Gives its special rules that are kept but cannot be applied."""
    kinds, flaws = _changed(catalogue, cards)
    _publish(catalogue, kinds, base=catalogue.base_id, actor=actor)
    return flaws


def _changed(catalogue: Catalogue, cards: Mapping[str, Sequence[Json]]) -> tuple[Sequence[CardKind], list[BadRule]]:
    """The catalogue's cards with these, which are listed by kind. A correction need give only what changes."""
    check_storable(cards, "The cards")
    if limits.count_cards(cards) > limits.MOST_CARDS:
        raise Refusal("too_many_cards", f"That is over {limits.MOST_CARDS:,} cards, the most that a catalogue holds.")
    lock(catalogue)
    held = cards_of(catalogue.edition_id)
    kinds = with_changes(held, cards, shipped=cards_of(catalogue.base_id))
    for change in differences(held, kinds):
        limits.check_card(change)
    # Checked as a whole catalogue, since a rule may name a class or Legio that comes with it.
    checked = catalogue.game.forces.with_cards(document_of(kinds, version=catalogue.ruleset))
    return kinds, list(new_flaws(held, checked.cards()))


@transaction.atomic
def add_card(*, catalogue: Catalogue, actor: User, kind: str, card: Json) -> None:
    """As `save_cards`, but never replaces a card. Sending the same card twice is harmless."""
    lock(catalogue)
    held = cards_of(catalogue.edition_id)
    for change in differences(held, with_changes(held, {kind: [card]}, shipped=cards_of(catalogue.base_id))):
        if change.before is not None:
            raise Refusal("card_exists", f"There is a “{change.title}” already. Edit it, or use another name.")
    save_cards(catalogue=catalogue, actor=actor, cards={kind: [card]})


@transaction.atomic
def take_shipped(*, catalogue: Catalogue, actor: User) -> None:
    """Lays the club's own figures over the cards that this release ships."""
    lock(catalogue)
    base = freeze_shipped(catalogue.ruleset)
    own = changes_over(cards_of(catalogue.base_id), cards_of(catalogue.edition_id))
    kinds = with_changes(cards_of(base), own, shipped=cards_of(base))
    _publish(catalogue, kinds, base=base, actor=actor, heading="Took up the newer shipped cards")


@transaction.atomic
def restore_version(*, catalogue: Catalogue, actor: User, version: int) -> None:
    """Goes back to an earlier version's figures. Cards added since are retired, for forces may hold them."""
    lock(catalogue)
    saved = history.saved_as(catalogue, version)
    kinds = cards_of(saved.edition)
    retired: dict[str, list[Json]] = {}
    for difference in differences(kinds, cards_of(catalogue.edition_id)):
        if difference.before is None and difference.after is not None:
            retired.setdefault(difference.kind, []).append(difference.after | {"retired": True})
    kinds = with_changes(kinds, retired, shipped=cards_of(saved.base))
    _publish(catalogue, kinds, base=saved.base, actor=actor, heading=f"Went back to version {version}")


def lock(catalogue: Catalogue) -> None:
    try:
        catalogue.refresh_from_db(from_queryset=Catalogue.objects.select_for_update(no_key=True))
    except Catalogue.DoesNotExist:
        raise Refusal("unknown_catalogue", f"{catalogue.name} has just been deleted, so nothing was saved.") from None


def _check_room(catalogue: Catalogue, kinds: Sequence[CardKind], *, base: str) -> None:
    """A catalogue that an earlier release stored over the limit takes no more cards, but may still be corrected."""
    if limits.fits_a_file(changes_over(cards_of(base), kinds)):
        return
    held = cards_of(catalogue.edition_id)
    adds = base == catalogue.base_id and any(change.before is None for change in differences(held, kinds))
    if adds or limits.fits_a_file(changes_over(cards_of(catalogue.base_id), held)):
        cause = f"A catalogue holds at most {limits.FILE_LIMITS} of its own, and this would take it past that."
        raise Refusal("too_large", f"{cause} Start another for these cards.")


def _publish(catalogue: Catalogue, kinds: Sequence[CardKind], *, base: str, actor: User, heading: str = "") -> None:
    held = cards_of(catalogue.edition_id)
    changes = [abridged(f"{each.title}: {each.summary}") for each in differences(held, kinds)]
    if not changes and base == catalogue.base_id:
        return
    checked = catalogue.game.forces.with_cards(document_of(kinds, version=catalogue.ruleset)).cards()
    _check_room(catalogue, checked, base=base)
    catalogue.base_id, catalogue.edition_id = base, freeze(catalogue.ruleset, checked, like=catalogue.edition_id)
    history.record(catalogue, [heading, *changes] if heading else changes, actor=actor)
    version_saved.send(Catalogue, catalogue=catalogue)
