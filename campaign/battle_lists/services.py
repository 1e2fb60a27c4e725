"""A list for one battle: chosen before the game, or added after one that was fought without it."""

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction

from battles.selectors import current_log
from campaign import journal
from campaign.fixtures.detail import FixtureDetail, fixture_detail
from campaign.forces.enlistment import Enlistment
from campaign.forces.services import force_in, recognised
from campaign.list_guards.lock import note_change
from campaign.models import Member
from legions.careers.services import bring_up_to_date
from legions.models import Force
from rules_core.campaign.armoury.events import Outfitted
from rules_core.campaign.armoury.refits import outfit
from rules_core.campaign.crews.same_titans import Answers
from rules_core.campaign.events import Event
from rules_core.campaign.fixtures.list_events import ForceChosen
from rules_core.campaign.forces.late_lists import LateList, Recollection, lacks_list
from rules_core.documents import Json, to_json
from rules_core.forces import Identity
from rules_core.private_parts import hand_in, public_part
from rules_core.refusal import Refusal


class Unrecalled(Refusal):
    """The page has yet to ask what happened in the game."""

    def __init__(self, late: LateList) -> None:
        super().__init__("unrecalled", "Say what this list did in the game.")
        self.late = late


def check_in_pairing(detail: FixtureDetail, member: Member) -> None:
    if member.number in detail.fixture.members:
        return
    if member.organiser:
        raise Refusal("not_your_fixture", f"{member.name} does not play in this pairing. Name a player as “member”.")
    raise PermissionDenied("Only this pairing’s players have a list in it.")


def check_open_to_lists(detail: FixtureDetail, member: Member) -> None:
    check_in_pairing(detail, member)
    if not (detail.unbegun or lacks_list(detail.fixture, member.number)):
        cure = "A missing one can be added once the game has a result."
        raise Refusal("already_begun", f"This pairing has begun, so its lists stand. {cure}")


def choose_force(
    *,
    member: Member,
    actor: User,
    fixture_id: int,
    force: Json,
    source: Force | None = None,
    same: Answers | None = None,
    recalled: Recollection | None = None,
    ask: bool = False,
) -> None:
    """`same` and `ask` are as for `enter_force`. After the game it needs what the player `recalled` of it."""
    bring_up_to_date([member.user_id] if member.user_id else [])
    journal.score_waiting_battles(member.campaign)
    with transaction.atomic():
        journal.lock_places(member)
        detail = fixture_detail(member.campaign, fixture_id, journal.read_season(member.campaign))
        check_open_to_lists(detail, member)
        enlistment = recognised(member, force, same or {}, ask=ask, for_one_battle=True)
        listed = public_part(enlistment.entered())
        enlistment.record(actor)
        if detail.unbegun:
            _check_not_all_wrecks(detail, member, listed)
            is_first = member.force is None and not member.battle_lists.exists()
            if not is_first and listed != force_in(detail.fixture, member):
                note_change(member, actor)
            member.battle_lists.update_or_create(
                fixture=fixture_id, defaults={"source": source, "hand": hand_in(force)}
            )
            _note_choice(detail, member, actor, listed)
        else:
            events = _added(detail, enlistment, listed, recalled)
            journal.write(member.campaign, lambda season: events, actor=actor)


@transaction.atomic
def drop_force(*, member: Member, actor: User, fixture_id: int) -> None:
    """Goes back to the force that the member entered in the campaign."""
    journal.lock_places(member)
    detail = fixture_detail(member.campaign, fixture_id, journal.read_season(member.campaign))
    check_in_pairing(detail, member)
    member.refresh_from_db(fields=["force"])
    if force_in(detail.fixture, member) != member.force:
        note_change(member, actor)
    _note_choice(detail, member, actor, None)
    member.battle_lists.filter(fixture=fixture_id).delete()


def _note_choice(detail: FixtureDetail, member: Member, actor: User, force: Json | None) -> None:
    if force != detail.fixture.forces.get(member.number):
        journal.write(
            member.campaign, lambda season: [ForceChosen(member.number, detail.fixture.id, force)], actor=actor
        )


def _check_not_all_wrecks(detail: FixtureDetail, member: Member, force: Json) -> None:
    armoury, number, rules = detail.season.armoury, member.number, member.campaign.game.forces
    if armoury.settings.armoury and all(
        unit.id in armoury.stores[number].wrecks() for unit in rules.check(force).units
    ):
        raise Refusal("only_wrecks", "Every unit of that list is a wreck. Replace one in the armoury first.")


def _added(detail: FixtureDetail, enlistment: Enlistment, force: Json, said: Recollection | None) -> list[Event]:
    game, number, season = detail.campaign.game, enlistment.member.number, journal.read_season(detail.campaign)
    log = current_log(detail.battle) if detail.battle else None
    log = log and log.upto(detail.fixture.counts_upto or len(log.records))
    late = LateList(game, detail.fixture, number, log, game.forces.check(force).units)
    if said is None:
        raise Unrecalled(late)
    # A crew whose first game this is opens with the record that it shows here, which must not hold later games.
    barracks = season.barracks
    crews = {unit: barracks.opening_of(owner, unit) for owner, unit in barracks.openings if owner == number}
    force = game.forces.relabel(force, {unit: Identity(crew=crew.written) for unit, crew in crews.items()})
    added = late.added(force, to_json(barracks.rules), said)
    if added == detail.fixture.added.get(number):
        return []
    marched = game.forces.only(force, [unit.result.id for unit in added.units])
    changes = outfit(season.armoury, number, game.forces, marched)
    return [added, *([Outfitted(number, detail.fixture.id, changes)] if changes else [])]
