"""Reads posts straight from the log, in a fixed number of queries and with no fold.

A post stands for as long as its texts do. So one that was removed, or whose author's account was deleted, is gone from
every page at once, with no projection or cache to catch up.
"""

from collections.abc import Sequence

from django.http import Http404

from campaign import erasable
from campaign.erasable import PHOTOGRAPH
from campaign.models import Campaign, FixtureRecord, Member
from campaign.posts.post import BYLINE, CAPTION, TEXT, TITLE, Photograph, Post
from eventlog.models import FreeText
from rules_core.campaign.fixtures.wording import team_name, versus
from rules_core.campaign.posts import PhotographAdded, PhotographCaptioned, Posted, PostEdited

LATEST = 3
LOOKED_AT = 30  # For the latest, of which a visitor may not read every one.


def posts_for(campaign: Campaign, reader: Member | None, *, since: int = 0) -> list[Post]:
    """Those that the reader may see, newest first, from event number `since`. They lack words until `with_words`."""
    return [post for post in standing_posts(campaign, since=since) if reader or post.public]


def latest_posts(campaign: Campaign, reader: Member | None) -> list[Post]:
    bylines = FreeText.objects.filter(stream=campaign.stream_id, name=BYLINE).order_by("-number")
    newest = list(bylines.values_list("number", flat=True)[: LATEST if reader else LOOKED_AT])
    return with_words(campaign, posts_for(campaign, reader, since=newest[-1])[:LATEST]) if newest else []


def posts_about(campaign: Campaign, reader: Member | None, fixture: int) -> list[Post]:
    return with_words(
        campaign, [post for post in posts_for(campaign, reader, since=fixture) if post.fixture == fixture]
    )


def find_post(campaign: Campaign, post_id: int) -> Post | None:
    """With its words, whoever may read it. None if it has been removed."""
    found = [post for post in standing_posts(campaign, since=post_id) if post.id == post_id]
    return with_words(campaign, found)[0] if found else None


def post_or_404(campaign: Campaign, reader: Member | None, post_id: int) -> Post:
    post = find_post(campaign, post_id)
    if post is None or not (reader or post.public):
        raise Http404
    return post


def photograph_in(post: Post, photograph_id: int) -> Photograph:
    for photograph in post.photographs:
        if photograph.id == photograph_id:
            return photograph
    raise Http404


def jpeg_or_404(campaign: Campaign, reader: Member | None, post_id: int, photograph_id: int) -> bytes:
    return erasable.photograph_or_404(campaign, photograph_in(post_or_404(campaign, reader, post_id), photograph_id).id)


def standing_posts(campaign: Campaign, *, since: int = 0) -> list[Post]:
    """Newest first, and without their words."""
    posts: dict[int, Post] = {}
    photographs: dict[int, Photograph] = {}
    for stored, names in erasable.events_carrying(campaign, (BYLINE, TITLE, PHOTOGRAPH, CAPTION), since=since):
        number = stored.number
        match stored.body:
            case Posted(member, fixture, public) if BYLINE in names:
                posts[number] = Post(campaign.pk, number, stored.at, member, stored.actor_id, fixture, public, number)
            case PostEdited(post_id, fixture, public) if post := posts.get(post_id):
                post.fixture, post.public, post.words_in, post.edited = fixture, public, number, stored.at
            case PhotographAdded(post_id) if post_id in posts and PHOTOGRAPH in names:
                photographs[number] = Photograph(number, caption_in=number)
                posts[post_id].photographs.append(photographs[number])
            case PhotographCaptioned(photograph_id) if photograph_id in photographs:
                photographs[photograph_id].caption_in = number
    return list(reversed(posts.values()))


def with_words(campaign: Campaign, posts: Sequence[Post]) -> list[Post]:
    if not posts:
        return []
    texts = erasable.texts_of(campaign, {number for post in posts for number in post.events})
    members = {member.number: member for member in campaign.members.only("campaign", "number", "user", "name")}
    about = FixtureRecord.objects.filter(campaign=campaign, number__in={post.fixture for post in posts})
    names = {number: member.name for number, member in members.items()}
    pairings = {
        number: versus(sides or [team_name(team, names) for team in teams], name)
        for number, teams, sides, name in about.values_list("number", "teams", "side_names", "name")
    }
    for post in posts:
        holder = members.get(post.member)
        post.author = holder.name if holder and post.is_by(holder) else texts[post.id].get(BYLINE, "")
        post.author_holds_place = holder is not None and holder.name == post.author
        post.title, post.text = (texts[post.words_in].get(name, "") for name in (TITLE, TEXT))
        post.pairing = pairings.get(post.fixture or 0, "")
        for photograph in post.photographs:
            photograph.caption = texts[photograph.caption_in].get(CAPTION, "")
    return list(posts)
