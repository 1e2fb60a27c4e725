"""A campaign's events in plain words."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec.structs import asdict

from rules_core.campaign.armoury import events as economy
from rules_core.campaign.crews import events as crews
from rules_core.campaign.events import Event, Retracted, RoundOpened
from rules_core.campaign.fixtures import result_events as results
from rules_core.campaign.fixtures.events import Declined, Engaged, Marched, Paired
from rules_core.campaign.fixtures.result_events import Counted, DamageNoted, Disputed, FateGiven, Remarked, Ruled
from rules_core.campaign.fixtures.wording import Names, faults_in, team_name, team_names, title_of
from rules_core.campaign.members.events import HandedOver, Joined, SideTaken
from rules_core.campaign.season import Season
from rules_core.campaign.territories.events import Staked
from rules_core.names import listed

# By tag. An event's fields fill these in, with its member, unit and fixture by name.
WORDS = {
    "founded": "The campaign was founded.",
    "cards-adopted": "The cards were set for battles from now on.",
    "configured": "The settings were changed.",
    "objectives-set": "The objectives were set for battles from now on.",
    "round-opened": "Round {round} opened.",
    "finished": "The campaign was declared over.",
    "joined": "{member} joined.",
    "place-offered": "A link was made that gives {member}’s place away.",
    "handed-over": "{member}’s place was claimed or handed over.",
    "force-entered": "{member} entered a force.",
    "enlisted": "{member}’s crews joined, with the records that they had.",
    "side-taken": "{member} took the side {side}.",
    "withdrew": "{member} withdrew.",
    "returned": "{member} returned.",
    "points-adjusted": "{member}’s points for round {round} were adjusted by {points:+}.",
    "postponed": "{member} postponed {fixture}.",
    "accepted": "{member} accepted the challenge {fixture}.",
    "declined": "{member} declined the challenge {fixture}.",
    "marched": "{member} chose who marches in {fixture}.",
    "engaged": "The battle {fixture} began.",
    "reported": "{member} reported {fixture} as {scores[0]} to {scores[1]}.",
    "confirmed": "{member} confirmed the result of {fixture}.",
    "disputed": "{member} disputed the result of {fixture}.",
    "unopposed": "The result of {fixture} was confirmed as the round closed.",
    "own-game-changed": "{member} plays in {fixture}, and changed its result as an organiser.",
    "decision-seen": "{member} has seen what an organiser decided of {fixture}.",
    "economy-set": "The settings for damage, the armoury and territories were changed.",
    "granted": "{member}’s armoury was adjusted by {amount:+,}.",
    "repaired": "{member} repaired {unit}.",
    "replaced": "{member} replaced {unit}.",
    "damage-noted": "{member} noted the survivors’ damage after {fixture}.",
    "overspend-kept": "The purchase in event {event} was allowed to stand.",
    "staked": "{member} staked {territory} on {fixture}.",
    "ceded": "{territory} was given to {member}.",
}


@dataclass(frozen=True)
class Chronicle:
    season: Season
    names: Names
    accounts: Mapping[int | None, str] = field(default_factory=dict)  # Their names, by id.

    def words(self, event: Event, number: int | None = None) -> str:
        """With its `number`, a Titan is named as it was then."""
        fields, tag = self._named_fields(event, number), str(event.__struct_config__.tag)
        return (
            self._of_change(event, fields)
            or self._of_fixture(event, fields)
            or _of_crew(event, fields)
            or self._of_retraction(event)
            or self._of_hand_over(event, fields)
            or _other(event, fields)
            or WORDS[tag].format(**fields)
        )

    def proposed(self, change: results.Change) -> str:
        """One of a proposal's changes."""
        fields = self._named_fields(change)
        match change:
            case FateGiven():
                return f"The fate of {fields['unit']} was “{self.season.barracks.fates()[change.fate].label}”."
            case DamageNoted():
                return f"The survivors of {fields['member']} have less damage than was noted."
        parts = [f"it was {change.scores[0]} to {change.scores[1]}"] if change.scores else []
        parts += ["it was not finished"] if change.unfinished else []
        who = "nobody" if change.conceded is None else self._team(change.fixture, change.conceded)
        sentence = listed([*parts, f"{who} conceded"], "and")
        return f"{sentence[0].upper()}{sentence[1:]}."

    def fixture_of(self, number: int) -> int | None:
        """The id of the fixture that this event is about, if any."""
        match event := self.season.events[number - 1]:
            case Paired():
                return number
            case Counted(battle):
                found = self.season.schedule.by_battle.get(battle)
                return found.id if found else None
            case Retracted(events):
                return self.fixture_of(events[0])
        return getattr(event, "fixture", None)

    def _named_fields(self, event: Event, number: int | None = None) -> dict[str, object]:
        fields, schedule = asdict(event), self.season.schedule
        found = schedule.fixtures.get(fields.get("fixture", 0)) or schedule.by_battle.get(fields.get("battle", ""))
        number = number or len(self.season.events) + 1
        return fields | {
            "member": self.names.get(fields.get("member", 0), "nobody"),
            "fixture": title_of(found, self.names) if found else "a pairing since undone",
            "unit": "unit" in fields and self.season.barracks.name_at(fields["member"], fields["unit"], number),
        }

    def _team(self, fixture_id: int, team: int) -> str:
        found = self.season.schedule.fixtures.get(fixture_id)
        return team_names(found, self.names)[team] if found else "one team"

    def _is_challenger(self, fixture_id: int, member: int) -> bool:
        found = self.season.schedule.fixtures.get(fixture_id)
        return found is not None and member not in found.challenged

    def _of_hand_over(self, event: Event, fields: dict[str, object]) -> str | None:
        if not isinstance(event, HandedOver) or event.taken_by is None:
            return None
        people = (event.taken_by, event.taken_from, event.offered_by)
        taker, holder, sender = (self.accounts.get(account, "a former player") for account in people)
        place = f"took {holder}’s place" if event.taken_from else f"claimed {fields['member']}’s place"
        secrets = ", with its secrets" if event.secrets else ""
        link = f", by a link from {sender}" if event.offered_by else ""
        return f"{taker if event.taken_by in self.accounts else 'A former player'} {place}{secrets}{link}."

    def _of_retraction(self, event: Event) -> str | None:
        if not isinstance(event, Retracted):
            return None
        first, last = min(event.events), max(event.events)
        target = self.season.events[first - 1] if 0 < first <= len(self.season.events) else None
        if len(event.events) > 1 and isinstance(target, RoundOpened):
            return f"Round {target.round} was taken back, with its games."
        if len(event.events) > 1:
            return f"{len(event.events):,} events were undone, from {first} to {last}."
        if target is None or isinstance(target, Retracted):
            return f"What event {first} undid was restored."
        return f"Event {first} was undone: “{self.words(target, first)}”"

    def _of_change(self, event: Event, fields: dict[str, object]) -> str | None:
        title, member = fields["fixture"], fields["member"]
        match event:
            case Counted(change="same"):
                return f"The log of {title} was corrected, and the result that counts is the same."
            case Counted(reopened=True):
                return f"The end of {title} was taken back{f' by {member}' if event.member else ''}."
            case Counted():
                author = f", as {member} logged it" if event.member else ""
                return f"The result of {title} was counted, up to entry {event.upto} of its log{author}."
            case results.Amended():
                return f"The result of {title} was settled. {self.proposed(event)}"
            case results.Proposed():
                verb = "disputed" if event.disputes else "proposed a change to"
                log = [_proposed_log(event.log, event.scores)] if event.log else []
                return " ".join([f"{member} {verb} the result of {title}.", *log, *map(self.proposed, event.changes)])
            case results.ProposalWithdrawn():
                return f"{member} withdrew the change proposed to {title}."
            case results.ProposalAccepted() | results.ProposalRefused():
                verb = "accepted" if isinstance(event, results.ProposalAccepted) else "refused"
                proposer = self.names.get(getattr(self.season.events[event.proposal - 1], "member", 0), "nobody")
                return f"{member} {verb} the change that {proposer} proposed to {title}."
        return None

    def _of_fixture(self, event: Event, fields: dict[str, object]) -> str | None:
        title = fields["fixture"]
        match event:
            case Paired(challenger=int(challenger)):
                rivals = team_name(event.teams[challenger in event.teams[0]], self.names)
                return f"{self.names.get(challenger, 'nobody')} challenged {rivals} in round {event.round}."
            case Engaged(faults=faults) if faults:
                return " ".join((f"The battle {title} began, with faults.", *faults_in(faults, self.names)))
            case Declined() if self._is_challenger(event.fixture, event.member):
                return f"{fields['member']} withdrew the challenge {title}."
            case Marched(player=int(player)) if player != event.member:
                return f"{fields['member']} pencilled in who marches for {self.names.get(player)} in {title}."
            case Paired():
                home, away = (team_name(team, self.names) for team in event.teams)
                return f"{home} {f'was paired with {away}' if away else 'was given a bye'} in round {event.round}."
            case Remarked(conceded=int(team)):
                return f"{fields['member']} said that {self._team(event.fixture, team)} conceded {title}."
            case Remarked():
                return (
                    f"{fields['member']} said that {title} was {'not finished' if event.unfinished else 'played out'}."
                )
            case Disputed(scores=(first, second)):
                return f"{fields['member']} disputed {title}, and says that it was {first} to {second}."
            case Ruled(scores=(first, second)):
                return f"{title} was ruled to be {first} to {second}."
            case Ruled(winner=int(team)):
                return f"{title} was ruled a {event.verdict}, in favour of {self._team(event.fixture, team)}."
            case Ruled():
                return f"{title} was ruled {'void' if event.verdict == 'void' else 'to stand as reported'}."
        return None


def _proposed_log(log: results.LogChange, scores: tuple[int, int] | None) -> str:
    if log.reopened or scores is None:
        return "The battle would not be over."
    return f"Its log would be corrected, with scores of {scores[0]} to {scores[1]}."


def _of_crew(event: Event, fields: dict[str, object]) -> str | None:
    unit = f"{fields['unit']} ({fields['member']})"
    match event:
        case crews.CrewRulesSet():
            return "The rules for crews were changed."
        case crews.OpeningBalance():
            return f"{unit} was given an opening balance of {event.experience} experience."
        case crews.ExperienceAwarded():
            return f"{unit} was awarded {event.experience:+} experience."
        case crews.HonourRolled(changes=None):
            return f"{unit} rolled {event.total} for an honour."
        case crews.HonourRolled():
            return f"{unit} changed the roll in event {event.changes} to {event.total}."
        case crews.SiteRolled():
            return f"The site rolled {' and '.join(map(str, event.dice))} for the {event.purpose} of {unit}."
        case crews.EscapeRolled():
            return f"{unit} rolled {event.die} to escape."
        case FateGiven():
            return f"The fate of {unit} was given as “{event.fate.replace('-', ' ')}”."
        case crews.HonourPicked():
            return f"{unit} took the honour {event.honour}."
        case crews.WeaponNamed():
            return f"{unit} named a weapon for {event.honour}: {event.weapon}."
        case crews.NewHalfTaken():
            return f"{unit} took a new crew or machine."
        case crews.CrewRuled():
            return f"What was flagged for {unit} was {'kept' if event.keep else 'removed'}."
    return None


def _other(event: Event, fields: dict[str, object]) -> str | None:
    match event:
        case Joined(playing=False):
            return f"{fields['member']} joined, but not as a player."
        case SideTaken(side=""):
            return f"{fields['member']} left their side."
        case Staked(territory=None):
            return f"{fields['member']} withdrew the stake on {fields['fixture']}."
        case economy.Replaced(name=name) if name and name != fields["unit"]:
            return f"{fields['member']} replaced {fields['unit']} with {name}."
        case economy.Refitted(changes=()):
            return f"The changes to {fields['member']}’s force cost nothing."
        case economy.Refitted():
            return f"{fields['member']} refitted {', '.join(change.name for change in event.changes)}."
    return None
