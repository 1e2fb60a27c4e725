"""Entering a force in a campaign, with its crews."""

from typing import Any, cast

from django.contrib.auth.models import User
from django.db import transaction

from campaign import journal
from campaign.actions import permit_for
from campaign.armoury.services import waive_free_refit
from campaign.crews.enrolments import release
from campaign.crews.portraits import carry_pictures, pictures_following
from campaign.forces.enlistment import Enlistment
from campaign.journal import lock_places
from campaign.list_guards.lock import note_change
from campaign.models import Member
from legions.careers.services import bring_up_to_date
from legions.forces.selectors import owners_document
from legions.forces.services import create_force
from legions.models import NAME_LENGTH, Force
from legions.titans.selectors import lives_in
from legions.titans.services import create_legion
from rules_core.campaign.crews.same_titans import Answers, Undecided
from rules_core.campaign.fixtures.fixture import Fixture
from rules_core.campaign.members.events import ForceEntered
from rules_core.campaign.season import Season
from rules_core.documents import Json
from rules_core.forces import Identity
from rules_core.private_parts import HAND, NOTES, hand_in, private_part, public_part
from rules_core.refusal import Refusal
from rules_core.ruleset import Ruleset


def enter_force(*, member: Member, actor: User, force: Json, same: Answers | None = None, ask: bool = False) -> None:
    """Takes a copy of the force that this member fights with from now on.

    `same` says which known unit each new id is. Where namesakes leave that in doubt the force is refused, and with
    `ask` so is one that has a stranger in the place of a known Titan of its class.
    """
    bring_up_to_date([member.user_id] if member.user_id else [])
    with transaction.atomic():
        lock_places(member)
        if actor.pk != member.user_id:  # An organiser cannot see the player's notes and hand, so must not wipe them.
            member.refresh_from_db(fields=["private"])
            force = {key: member.private[key] for key in (HAND, NOTES) if key in member.private} | force
        enlistment = recognised(member, force, same or {}, ask=ask)
        if member.force not in (None, public_part(enlistment.entered())):  # A first list, or a new hand, is free.
            note_change(member, actor)
        _save(enlistment, actor)


def recognised(member: Member, force: Json, same: Answers, *, ask: bool, for_one_battle: bool = False) -> Enlistment:
    """The force, with its units matched to those that the campaign knows. Call it under the campaign's lock."""
    ruleset = member.campaign.game
    if force.get("ruleset") != ruleset.id:
        raise Refusal("wrong_ruleset", f"This campaign plays {ruleset.name}. Enter a force for that game.")
    if not ruleset.forces.muster(force):
        raise Refusal("no_units", "That force has no units yet. Add some, then enter it.")
    member.refresh_from_db(fields=["force"])
    enlistment = Enlistment(member, journal.read_season(member.campaign), force, for_one_battle=for_one_battle)
    if doubts := [doubt for doubt in enlistment.recognise(same) if ask or doubt.namesakes]:
        raise Undecided(doubts)
    return enlistment


def place_acted_for(actor: Member, number: int | None) -> Member:
    """The actor's own place, or the one that an organiser names."""
    if number is None or number == actor.number:
        return actor
    permit_for(actor, number)
    journal.read_season(actor.campaign).members.named(number)
    return actor.campaign.members.get(number=number)


def carry_over(old_member: Member, new_member: Member, actor: User, *, last: Season, season: Season) -> None:
    """Enters a place's force in the next season, with its crews as they stand, and frees them from the last one.

    Call it in a transaction, with `bring_up_to_date` before that.
    """
    if old_member.force is None:
        return
    game = new_member.campaign.game
    force = crewed(game, last, old_member.number, old_member.force | old_member.private)
    release(old_member.enrolments.filter(until=None))
    held = old_member.enrolments.filter(titan__legion__owner=new_member.user_id).values_list("unit", "titan__tag")
    force = game.forces.relabel(force, {unit: Identity(id=tag) for unit, tag in held})
    _save(Enlistment(new_member, season, force), actor)
    carry_pictures(old_member, new_member, last.barracks)


def is_inherited(member: Member) -> bool:
    """Its force came with the place, so none of its Titans is in the player's legions."""
    return member.force is not None and not (
        member.enrolments.filter(titan__legion__owner=member.user_id).exists()
        or lives_in(member.force, owner_id=member.user_id, ruleset=member.campaign.ruleset)
    )


@transaction.atomic
def adopt_force(*, member: Member) -> Force:
    """Gives the player an inherited force to edit, in a legion of its own whose Titans are those of the campaign."""
    lock_places(member)
    member.refresh_from_db(fields=["force", "private"])
    if not is_inherited(member):
        raise Refusal("own_force", "The Titans of that force are in your legions already. Edit it under Forces.")
    owner, campaign, inherited = member.account, member.campaign, entered_force(member) | member.private
    legion = create_legion(owner=owner, name=f"{campaign.name} legion"[:NAME_LENGTH], ruleset=campaign.ruleset)
    force = create_force(owner=owner, document=inherited, legion=legion, catalogue=campaign.catalogue)
    document, check = owners_document(force), campaign.game.forces.check
    same = {new.id: old.id for new, old in zip(check(document).units, check(inherited).units, strict=True)}
    _save(Enlistment(member, journal.read_season(campaign), document, same), owner)
    return force


def _save(enlistment: Enlistment, actor: User) -> None:
    member, force = enlistment.member, enlistment.entered()
    with pictures_following(member, enlistment.barracks):
        enlistment.record(actor)
    entered, member.force, member.private = member.force, public_part(force), private_part(force)
    member.save(update_fields=["force", "private"])
    if member.force != entered:
        journal.record(member.campaign, ForceEntered(member.number, force), actor=actor)
        if entered is not None:
            waive_free_refit(member=member, actor=actor)


def force_in(fixture: Fixture | None, member: Member) -> Json | None:
    """The member's list for this battle, or else the force that they entered in the campaign."""
    return cast(Json | None, (fixture.forces.get(member.number) if fixture else None) or member.force)


def hand_for(fixture: Fixture, member: Member) -> Json:
    """The stratagems that go with `force_in`."""
    if member.number not in fixture.forces:
        return hand_in(member.private)
    return next(iter(member.battle_lists.filter(fixture=fixture.id).values_list("hand", flat=True)), {})


def entered_force(member: Member, fixture: Fixture | None = None) -> Json:
    if (force := force_in(fixture, member)) is None:
        raise Refusal("no_force", f"{member.name} has not entered a force yet. They can on the campaign’s page.")
    return force


def crewed(game: Ruleset[Any], season: Season, member: int, force: Json) -> Json:
    """The force with each crew as the campaign knows it, whatever the file says."""
    identities = season.barracks.identities(member)
    return game.forces.relabel({"ruleset": game.id, **force}, identities) if identities else force
