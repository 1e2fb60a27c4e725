"""Requests that the club accepts, since made-up ones seldom succeed and a success has a schema to keep to as well."""

from io import BytesIO

from PIL import Image

from tests.access.club import PASSWORD, WEBHOOK, force_of, marked
from tests.access.walking import CHANGE_OF_SIDE
from tests.campaign.club import points
from tests.legions.support import RULESET

RESULTS = "Round,Player 1,Score 1,Player 2,Score 2\n1,Ada,3,Bo,1\n"
BALANCES = "Player,Titan,XP\nGuest <zz>,Old Hand,5\n"
ATTACK = {"type": "attack", "unit": "player-1", "weapon": "left", "target": "opponent-2", "range": "short"}


def sound_bodies(club):
    """By method and route, less `/api/v1/`. Bytes are a file to upload."""
    force, picture = force_of("player"), BytesIO()
    Image.new("RGB", (4, 4)).save(picture, "PNG")
    sides = [{"id": "red", "force": force}, {"id": "blue", "force": force_of("opponent")}]
    battle, campaign = "battles/<battle_id>/", "campaigns/<campaign_id>/"
    return {
        "POST account/delete/": {"name": marked("player"), "password": PASSWORD},
        f"POST {battle}agreement/": {"upto": 3},
        "POST legions/": {"name": "Second", "ruleset": RULESET},
        "PATCH legions/<legion_id>/": {"name": "Renamed"},
        "POST legions/<legion_id>/titans/": {"name": "Third", "kind": "Warhound"},
        "PATCH legions/<legion_id>/titans/<tag>/": {"retired": False},
        "POST legions/<legion_id>/titans/<tag>/honours/": {},
        "PUT legions/<legion_id>/colours/": {"armour": "#9c2222", "panels": "#26262b", "trim": "#dcb562"},
        "PATCH legions/<legion_id>/titans/<tag>/page/": {"epitaph": "Never bowed"},
        "PUT legions/<legion_id>/titans/<tag>/notes/<battle>/": {"note": "A lucky shot"},
        "POST legions/<legion_id>/titans/<tag>/picture/": {"picture": picture.getvalue()},
        "POST forces/": {"force": force},
        "POST forces/preview/": {"text": club.force.game.forces.as_text(force)},
        "PUT forces/<force_id>/": {"force": force},
        "PATCH forces/<force_id>/": {"shared": True},
        "POST forces/<force_id>/edits/": {"at": "force", "set": "name", "value": "Renamed"},
        "POST forces/<force_id>/restore/": {"version": 1},
        "POST missions/pictures/": {"picture": picture.getvalue()},
        "POST catalogues/": {"name": "House", "ruleset": RULESET},
        "PATCH catalogues/<catalogue_id>/": {"following": True},
        "POST catalogues/<catalogue_id>/cards/": club.download("catalogues/{catalogue_id}/export/").json(),
        "POST catalogues/<catalogue_id>/versions/": {"version": 1},
        "POST battles/": {"type": "start", "ruleset": RULESET, "mission": "open", "sides": sides},
        "POST invitations/": {"force": force, "options": {"mission": "open"}},
        "POST invitations/<invite>/accept/": {"force": str(club.force.pk)},
        f"POST {battle}entries/": ATTACK | {"override": "Agreed"},
        f"POST {battle}preview/": points("red", 3),
        f"POST {battle}odds/": ATTACK,
        f"POST {battle}odds/table/": ATTACK,
        "POST campaigns/": {"name": "Second", "ruleset": RULESET},
        "POST campaigns/import/": {"file": club.download("campaigns/{campaign_id}/export/", "organiser").content},
        f"POST {campaign}join/": {"invite": club.campaign.invite},
        f"PUT {campaign}catalogue/": {"catalogue": str(club.values["catalogue_id"])},
        f"POST {campaign}catalogue/preview/": {"catalogue": str(club.values["catalogue_id"])},
        f"POST {campaign}rounds/": {"round": 2},
        f"POST {campaign}rounds/<number>/pairings/": {},
        f"PUT {campaign}rounds/<number>/mission/": {"mission": "Hold the Ridge"},
        f"POST {campaign}rounds/<number>/mission/roll/": {},
        f"PUT {campaign}settings/": club.download("campaigns/{campaign_id}/settings/").json(),
        f"PUT {campaign}voting/": {},
        f"PUT {campaign}voting/ballot/": {"category": "Best painted", "choice": 3},
        f"POST {campaign}chapters/": {"name": "The Siege", "first_round": 2},
        f"PUT {campaign}chapters/<chapter_id>/": {"name": "Landfall", "first_round": 1, "briefing": "Hold."},
        f"PUT {campaign}information/": {"text": "Thursdays, at the hall."},
        f"POST {campaign}clock/": {"change": "start"},
        f"PUT {campaign}deletion/": {"agreed": True},
        f"POST {campaign}members/": {"name": "Latecomer"},
        f"PUT {campaign}members/<number>/name/": {"name": "Renamed"},
        f"PUT {campaign}members/<number>/role/": {"organiser": True},
        f"POST {campaign}members/<number>/withdrawal/": {},
        f"POST {campaign}members/<number>/claim/": {"secrets": False},
        f"PUT {campaign}force/": {"force": force_of("organiser")},
        f"PUT {campaign}fixtures/<fixture_id>/force/": {"force": force_of("organiser")},
        f"POST {campaign}events/": CHANGE_OF_SIDE,
        f"POST {campaign}events/preview/": {"events": [{"type": "retracted", "events": [club.unfought]}]},
        f"POST {campaign}posts/": {"title": "Dawn", "text": "We **march**."},
        f"PATCH {campaign}posts/<post_id>/": {"text": "We hold."},
        f"POST {campaign}posts/<post_id>/photographs/": {"photograph": picture.getvalue()},
        f"PATCH {campaign}posts/<post_id>/photographs/<photograph_id>/": {"caption": "The ford"},
        f"POST {campaign}next-season/": {"name": "Wastes 2"},
        f"POST {campaign}challenges/": {"opponent": 4},
        f"POST {campaign}fixtures/<fixture_id>/battle/": {},
        f"POST {campaign}fixtures/<fixture_id>/result/": {"scores": [3, 1]},
        f"POST {campaign}pictures/<number>/<unit>/": {"picture": picture.getvalue()},
        f"POST {campaign}map/picture/": {"picture": picture.getvalue()},
        f"POST {campaign}armoury/<number>/damage/": {"fixture": club.fought, "damage": {}},
        f"POST {campaign}armoury/<number>/refit/": {"entered": 1},
        f"POST {campaign}webhooks/": {"url": f"{WEBHOOK}0"},
        f"POST {campaign}sheets/": {"text": RESULTS},
        f"POST {campaign}sheets/preview/": {"text": RESULTS},
        f"POST {campaign}sheets/balances/": {"text": BALANCES},
        f"POST {campaign}sheets/balances/preview/": {"text": BALANCES},
    }
