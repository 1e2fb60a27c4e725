"""What a member should do next, the most pressing first, each with the page on which it is done."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from django.urls import reverse

from campaign.ballot_box import has_votes_to_cast
from campaign.dashboard.figures import Dashboard, PairingRow
from campaign.models import Member
from campaign.timetables import is_still_to_come
from campaign.webhooks.selectors import has_stopped_webhook
from rules_core.campaign.fixtures.fixture import NO_GAME
from rules_core.campaign.war.sides import balance_hint
from rules_core.names import counted, listed


class Step(NamedTuple):
    """A `link` is done on the page at its `address`. The other kinds have controls of their own."""

    text: str
    address: str = ""
    hint: str = ""
    kind: Literal["link", "battle", "side", "check-in", "wait"] = "link"


def next_steps(member: Member, board: Dashboard) -> list[Step]:
    """Someone with nothing to do is told why, unless the campaign is over."""
    reader = _Reader(member, board)
    return list(reader.steps()) or ([] if board.summary.finished else [reader.waiting()])


@dataclass(frozen=True)
class _Reader:
    member: Member
    board: Dashboard

    def steps(self) -> Iterator[Step]:
        battle, summary = self.board.next_battle, self.board.summary
        at_war = summary.at_war
        if battle and battle.battle:  # The dice are on the table.
            yield self._battle(battle)
        yield from self._check_in()
        if summary.one_day and battle and not battle.battle and not summary.finished:  # The table comes before a list.
            yield self._battle(battle)
        yield from self._side() if at_war else ()
        yield from self._vote()
        yield from self._force()
        yield from self._duties()
        yield from self._rulings() if self.member.organiser else ()
        if battle and not (battle.battle or summary.finished or summary.one_day):
            yield self._battle(battle)
        yield from self._running() if self.member.organiser else ()
        yield from self._late_lists()
        yield from () if at_war else self._side()

    def waiting(self) -> Step:
        summary, number = self.board.summary, self.member.number
        games = (row for row in self.board.pairings if row.round == summary.round and row.status not in NO_GAME)
        own = [row for row in games if any(number in team for team in row.members)]
        if not self.board.playing:
            text = "The round is under way." if self.member.organiser else "You are not playing for now."
        elif number in summary.yet_to_check_in:
            text = "Check in here on the day."
        elif number in summary.away:
            text = "You are away this round."
        elif any(row.status == "bye" for row in own):
            text = "You have the bye this round."
        elif own:
            text = "You have had your game this round."
        else:
            text = "Wait to be paired." if summary.stage == "to-pair" else "You have no battle this round yet."
        return Step(text, kind="wait")

    def _page(self, name: str, *more: int) -> str:
        return reverse(f"campaign:{name}", args=[self.member.campaign_id, *more])

    def _battle(self, battle: PairingRow) -> Step:
        rivals = battle.teams[self.member.number in battle.members[0]]
        away, cure = self.board.away_from_next_battle, "To play it later instead, open it and postpone it."
        hint = away and f"{away} this round, so the organiser will change this pairing. {cure}"
        occasion = battle.name or f"Round {battle.round}"
        if battle.table:
            occasion = f"{battle.name}, on table {battle.table}," if battle.name else f"Table {battle.table}"
        return Step(f"{occasion} against {rivals}", hint=hint, kind="battle")

    def _check_in(self) -> Iterator[Step]:
        summary = self.board.summary
        missing = self.member.number in summary.yet_to_check_in
        if missing and not (summary.finished or is_still_to_come(summary.timetable, self.member)):
            yield Step("Check in", hint="Only those who are here are paired.", kind="check-in")

    def _side(self) -> Iterator[Step]:
        tide = self.board.summary.tide
        if tide and self.board.playing and not (self.board.side or self.board.summary.finished):
            hint = balance_hint({each.banner.side: each.players for each in tide.sides})
            yield Step("Choose your side", hint=hint, kind="side")

    def _vote(self) -> Iterator[Step]:
        if (voting := self.board.summary.voting) and has_votes_to_cast(self.member, voting):
            yield Step("Cast your votes", self._page("vote"), f"For {listed(voting.categories, 'and')}.")

    def _force(self) -> Iterator[Step]:
        if self.board.needs_force:
            yield Step("Enter your force", self._page("enter_force"), "Build one here, or upload a roster.")

    def _duties(self) -> Iterator[Step]:
        duties, battle = self.board.duties, self.board.next_battle
        for duty in duties:
            if (
                duty.fixture
                and duty.kind != "force"
                and not (duty.kind == "result" and battle and duty.fixture == battle.id)
            ):
                yield Step(duty.text, self._page("fixture", duty.fixture))
        if paperwork := [duty.text for duty in duties if duty.kind in ("crews", "armoury")]:
            first, *rest = paperwork  # One page settles them all.
            yield Step(f"{first}, and {len(rest)} more" if rest else first, self._page("paperwork"))

    def _late_lists(self) -> Iterator[Step]:
        """Nobody waits for these."""
        for duty in self.board.duties:
            if duty.fixture and duty.kind == "force":
                yield Step(duty.text, self._page("fixture", duty.fixture))

    def _rulings(self) -> Iterator[Step]:
        summary, organise = self.board.summary, self._page("organise")
        if summary.disputes:
            yield Step(f"Rule on {counted(summary.disputes, 'disputed result')}", organise)
        if summary.flags:
            yield Step(f"Rule on {counted(summary.flags, 'matter')} left by a correction", organise)
        if summary.paired_though_away:
            yield Step(f"Mend {counted(summary.paired_though_away, 'pairing')} whose player is away", organise)
        if has_stopped_webhook(self.member.campaign_id):
            yield Step("A Discord or Slack channel has stopped getting news", self._page("webhooks"))

    def _running(self) -> Iterator[Step]:
        summary, organise = self.board.summary, self._page("organise")
        if summary.finished:
            return
        if summary.players < 2:
            yield Step("Invite your players", self._page("players"), "Send one link to the club’s chat.")
            return
        if summary.at_war and summary.tide:
            sideless = summary.players - sum(each.players for each in summary.tide.sides)
            if others := sideless - (self.board.playing and not self.board.side):
                hint = "Until then, their battles count for no side."
                yield Step(f"Give {counted(others, 'player')} a side", self._page("players"), hint)
        if summary.stage == "to-pair":
            ready = summary.players - len({*summary.away, *summary.yet_to_check_in})
            text = "Check players in" if summary.yet_to_check_in and ready < 2 else "Pair the round"
            yield Step(text, organise, f"{counted(ready, 'player')} can play.")
        elif summary.stage == "under-way" and summary.one_day:
            yield Step(f"Run round {summary.round}", organise, "The clock, scores, late arrivals and drop-outs.")
        elif summary.stage == "played":
            last = summary.round >= (summary.rounds or summary.round + 1)
            ending = "Finish, and give the prizes" if summary.one_day else "Bring the campaign to its end"
            text = ending if last else f"Move on to round {summary.round + 1}"
            yield Step(text, organise, "This round’s results are in.")
