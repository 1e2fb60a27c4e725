"""The posts of a sample's players. A battle report takes its facts from the result, so it holds for any dice."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from campaign import journal
from campaign.models import Member
from campaign.posts.post import Words
from campaign.posts.services import write_post
from rules_core.campaign.fixtures.fixture import Fixture
from rules_core.campaign.season import Season
from rules_core.names import listed


class Verdicts(Struct, frozen=True, forbid_unknown_fields=True):
    won: str
    drawn: str
    lost: str


class Post(Struct, frozen=True, forbid_unknown_fields=True):
    """With `verdicts`, it reports its author's battle of that round, and may use the blanks that `_report` fills."""

    round: int
    author: str
    title: str
    text: str
    verdicts: Verdicts | None = None


def write_posts(posts: Iterable[Post], members: Mapping[str, Member], *, number: int) -> None:
    names = {member.number: member.name for member in members.values()}
    for post in posts:
        if post.round == number:
            author, words = members[post.author], Words(post.title, post.text, public=True)
            if post.verdicts:
                words = _report(post, post.verdicts, journal.season_now(author.campaign), author.number, names)
            write_post(actor=author, words=words)


def _report(post: Post, verdicts: Verdicts, season: Season, author: int, names: Mapping[int, str]) -> Words:
    fixture = next(each for each in season.schedule.in_round(post.round) if author in each.members)
    ours, scores = fixture.team_of(author) or 0, fixture.scores or ()
    facts = {
        "opponent": listed([names[member] for member in fixture.teams[1 - ours]], "and"),
        "stake": season.territories.stakes[fixture.id],
        "score": f"{scores[ours]}–{scores[1 - ours]}",
        "kills": _wrecks(fixture, 1 - ours),
        "losses": _wrecks(fixture, ours),
    }
    verdict = verdicts.drawn if fixture.winner is None else verdicts.won if fixture.winner == ours else verdicts.lost
    text = post.text.format(verdict=verdict.format(**facts), **facts)
    return Words(post.title.format(**facts), text, fixture.id, public=True)


def _wrecks(fixture: Fixture, team: int) -> str:
    units = (unit for member, _, unit in fixture.units() if member in fixture.teams[team])
    return listed([f"*{unit.name}*" for unit in units if unit.service.destroyed], "and") or "none"
