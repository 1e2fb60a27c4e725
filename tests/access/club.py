"""One club with something behind every route, in which every name could pass for markup or a formula."""

from io import BytesIO

from django.test import Client
from PIL import Image

from battles.invitations.services import invite
from battles.models import Battle
from battles.reports.services import publish_report
from campaign import actions, journal
from campaign.crews import portraits
from campaign.forces.services import enter_force
from campaign.founding.services import create_campaign
from campaign.members import services
from campaign.posts import services as posts
from campaign.posts.post import Words
from campaign.spreadsheets import services as importing
from campaign.territories.services import use_picture
from campaign.war.services import write_chapter
from campaign.webhooks.services import add_webhook
from catalogues import selectors as cards
from catalogues.missions.services import store_picture
from catalogues.services import create_catalogue, save_cards
from eventlog.dispatch import catch_up
from legions.forces import services as legions
from legions.showcase import services as showcase
from legions.titans.services import create_legion, update_titan
from rules_core.campaign.armoury.events import EconomySet
from rules_core.campaign.armoury.prices import Economy
from rules_core.campaign.awards.events import USUAL_CATEGORIES, AwardGiven, VoteCategory, VotingOpened
from rules_core.campaign.fixtures.events import Paired
from rules_core.campaign.members.events import SideTaken
from rules_core.campaign.settings import Configured, ObjectivesSet, Settings
from rules_core.missions.objectives import CampaignObjective
from tests.access.table import USERS
from tests.campaign.club import END, kill, points, warhounds
from tests.legions.support import RULESET
from titanledger.accounts.names import create_player
from titanledger.accounts.tokens import issue_token
from titanledger.models import ApiToken

PASSWORD = "a long password"
WEBHOOK = "http://127.0.0.1/hooks/1"  # Nothing is sent to it, as no courier runs in this process.
MARKUP = "\"'><zz>"


def marked(name):
    return f"={name}{MARKUP}"


def force_of(role):
    force = warhounds(role) | {"name": marked("Pack")}
    for unit in force["reinforcements"]:
        unit["name"] = marked(unit["id"])
    return force


class Club:
    """`values` fill the routes' variables. `fought` is a pairing with a result, and `unfought` one without."""

    def __init__(self):
        self.users = {role: create_player(name=marked(role), password=PASSWORD) for role in sorted(USERS)}
        self.tokens = {role: self._with_token(user) for role, user in self.users.items()} | {"visitor": {}}
        self.sessions = {role: self._signed_in(user) for role, user in self.users.items()} | {"visitor": {}}
        self.values = {"number": 2, "version": 1, "page": "fixture", "kind": "csv", "unit": "player-1"}
        self._found_campaign()
        self._fight()
        self._keep_records()
        self._fill_collection()
        self._show_off()
        self.invitations = {role: self._invitation(role) for role in ("player", "opponent")}
        catch_up()

    @staticmethod
    def _with_token(user):
        return {"Authorization": f"Token {issue_token(user=user, label='walk')}"}

    @staticmethod
    def _signed_in(user):
        browser = Client()
        browser.force_login(user)
        return {name: cookie.value for name, cookie in browser.cookies.items()}

    def _invitation(self, role):
        terms = {"catalogue": None, "options": {}, "counts": True, "key": "k"}
        return invite(host=self.users[role], force=force_of(role), **terms).token

    def _found_campaign(self):
        first_events = [
            Configured(Settings(sides=(marked("Us"), marked("Them")), round_minutes=150)),
            EconomySet(Economy(damage=True, armoury=True, territories=True)),
            ObjectivesSet((CampaignObjective(name=marked("Bridge"), points=2, summary=marked("Hold it")),)),
        ]
        self.campaign = campaign = create_campaign(
            organiser=self.users["organiser"], name=marked("Wastes"), ruleset=RULESET, first_events=first_events
        )
        self.members = {}
        for role in ("organiser", "player", "opponent", "bystander"):
            self.members[role] = services.join(campaign=campaign, user=self.users[role], invite=campaign.invite)
            enter_force(member=self.members[role], actor=self.users[role], force=force_of(role))
        self._decree(SideTaken(2, marked("Us")))
        self._decree(VotingOpened((*USUAL_CATEGORIES, VoteCategory(marked("Banner")))))
        self._decree(AwardGiven(marked("Spoon"), (2,)))
        draft = {"name": marked("Landfall"), "first_round": 1, "weight": 1, "briefing": marked("Orders")}
        write_chapter(organiser=self.members["organiser"], chapter=None, key="chapter", **draft)
        self.values["chapter_id"] = journal.read_season(campaign).story_chapters()[0].id
        self.values |= {"campaign_id": campaign.pk, "invite": campaign.invite}

    def _decree(self, event):
        return actions.act(actor=self.members["organiser"], events=[event], reason=marked("Because"))[0]

    def _pair(self):
        return self._decree(Paired(journal.read_season(self.campaign).schedule.round, ((2,), (3,)), extra=True))

    def _post(self, address, body):
        response = Client(headers=self.tokens["player"]).post(f"/api/v1/{address}", body, "application/json")
        assert response.status_code == 201, response.content
        return response.json()

    def download(self, address, role="player"):
        return Client(headers=self.tokens[role]).get(f"/api/v1/{address.format_map(self.values)}")

    def _battle(self, fixture, *ending):
        opened = self._post(f"campaigns/{self.campaign.pk}/fixtures/{fixture}/battle/", {})
        battle = Battle.objects.get(pk=opened["id"])
        scored = points(battle.seats.get(player=self.users["player"]).side, 5) | {"for": marked("Relic")}
        secret = {"type": "secret", "side": scored["side"], "name": marked("Plan"), "note": marked("Why")}
        for entry in (scored | {"override": marked("Agreed")}, secret, *ending):
            self._post(f"battles/{battle.pk}/entries/", entry)
        catch_up()
        return battle

    def _fight(self):
        self.fought = self._pair()
        self.ended = self._battle(self.fought, kill("opponent-1", "player-1", fate="fell"), END)
        battle = self._battle(self._pair())
        self.unfought = self._pair()
        self.values |= {
            "battle_id": battle.pk,
            "fixture_id": self.fought,
            "token": publish_report(battle=self.ended).token,
        }

    def _keep_records(self):
        organiser, player, picture = self.members["organiser"], self.members["player"], BytesIO()
        Image.new("RGB", (4, 4)).save(picture, "PNG")
        veteran = journal.read_season(self.campaign).barracks.find(player.number, "player-1")
        portraits.set_picture(actor=player, veteran=veteran, upload=picture.getvalue())
        post = posts.write_post(actor=player, words=Words(marked("Title"), marked("Text"), self.fought))
        added = posts.add_photograph(actor=player, post_id=post.id, upload=picture.getvalue(), caption=marked("View"))
        self.values |= {"post_id": post.id, "photograph_id": added}
        use_picture(actor=organiser, upload=picture.getvalue(), key="map")
        sheet = "Round,Player 1,Score 1,Player 2,Score 2\n1,Guest <zz>,3,Caller <zz>,1\n"
        importing.import_spreadsheet(actor=organiser, data=sheet.encode(), answers={})
        self.values["import_id"] = importing.imports_of(self.campaign)[0].id
        self.values["webhook_id"] = add_webhook(campaign=self.campaign, url=WEBHOOK, site="").pk

    def _fill_collection(self):
        player = self.users["player"]
        catalogue = create_catalogue(owner=player, name=marked("Cards"), ruleset=RULESET)
        kind = next(kind for kind in cards.cards_of(catalogue.edition_id) if kind.key == "weapons")
        key, card = next(iter(kind.by_key().items()))
        save_cards(catalogue=catalogue, actor=player, cards={kind.key: [card | {"name": marked("Gun")}]})
        legion = create_legion(owner=player, name=marked("Legion"), ruleset=RULESET)
        self.force = legions.create_force(owner=player, document=force_of("player"), legion=legion)
        self.force = legions.replace_force(force=self.force, document=force_of("player") | {"limit": 900})
        titan = update_titan(titan=legion.titans.first(), princeps=marked("Princeps"))
        issue_token(user=player, label=marked("Token"))
        self.values |= {"catalogue_id": catalogue.pk, "kind_key": kind.key, "key": key, "force_id": self.force.pk}
        self.values |= {"legion_id": legion.pk, "tag": titan.tag}
        self.values["token_id"] = ApiToken.objects.get(label=marked("Token")).pk

    def _show_off(self):
        titan, picture = self.force.legion.titans.get(tag=self.values["tag"]), BytesIO()
        sides = [{"id": "red", "force": self.force.document}, {"id": "blue", "force": force_of("opponent")}]
        start = {"type": "start", "ruleset": RULESET, "mission": "open", "counts": True, "sides": sides}
        battle = self._post("battles/", start)["id"]
        for entry in (kill("opponent-1", titan.tag, fate="fell"), END):
            self._post(f"battles/{battle}/entries/", entry)
        catch_up()
        Image.new("RGB", (4, 4)).save(picture, "PNG")
        showcase.set_picture(titan=titan, upload=picture.getvalue())
        stored = store_picture(owner=self.users["player"], upload=picture.getvalue(), draft=False)
        self.values |= {"picture_name": stored, "ruleset": RULESET, "mission_key": "thefallenengine"}
        showcase.inscribe(titan=titan, words=marked("Words"), epitaph=marked("Epitaph"))
        showcase.note_battle(titan=titan, battle=battle, text=marked("Note"))
        self.values |= {"battle": battle, "link": showcase.share(legion=titan.legion).token}
        self.values |= {"figure": "reaver", "colours": "9c2222-26262b-dcb562"}

    def reveal_secret(self):
        [secret] = self.download("battles/{battle_id}/").json()["secrets"]
        reveal = {"type": "reveal", "side": secret["side"], "secret": secret["id"]}
        self._post(f"battles/{self.values['battle_id']}/entries/", reveal)

    def open_to_the_public(self):
        self.campaign.public = True
        self.campaign.save(update_fields=["public"])
        legions.set_visibility(force=self.force, shared=True)
