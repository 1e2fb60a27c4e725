"""Writing, editing and removing posts. Whatever is replaced or removed is erased in the same transaction."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaign import erasable, journal
from campaign.models import Member
from campaign.posts.post import (
    BYLINE,
    CAPTION,
    CAPTION_LENGTH,
    MOST_PHOTOGRAPHS,
    TEXT,
    TITLE,
    TITLE_LENGTH,
    Post,
    Words,
)
from campaign.posts.selectors import find_post, photograph_in, post_or_404, standing_posts
from eventlog import store
from rules_core.campaign import posts as events
from rules_core.refusal import Refusal
from sitekit.names import visible
from sitekit.rates import Allowance


def write_post(*, actor: Member, words: Words, key: str | None = None) -> Post:
    """A `key` that was used before gives that post again."""
    words, key = _checked(words), _own_key(actor, "post", key)
    _check_pairing(actor, words.fixture)
    with transaction.atomic():
        journal.lock_places(actor)
        event, texts = events.Posted(actor.number, words.fixture, words.public), {TITLE: words.title, TEXT: words.text}
        number = _logged_with(actor, key) or _log(actor, event, texts | {BYLINE: actor.name}, key)
    if post := find_post(actor.campaign, number):
        return post
    raise Refusal("post_removed", "That was posted already, and has since been removed. Start a new post.")


def edit_post(*, actor: Member, post_id: int, words: Words, key: str | None = None) -> Post:
    words, key = _checked(words), _own_key(actor, f"edit {post_id}", key)
    with _own_post(actor, post_id) as post:
        if words.fixture != post.fixture:
            _check_pairing(actor, words.fixture)
        if not _logged_with(actor, key):
            _reword(actor, post, words, key)
    return post_or_404(actor.campaign, actor, post_id)


def remove_post(*, actor: Member, post_id: int) -> None:
    with _removable_post(actor, post_id) as post:
        journal.record(actor.campaign, events.PostRemoved(post.id), actor=actor.account)
        erasable.erase(actor.campaign, post.events)


def add_photograph(*, actor: Member, post_id: int, upload: bytes, caption: str = "", key: str | None = None) -> int:
    """Gives the photograph's id. It is slow, so call it outside any transaction."""
    key = _own_key(actor, f"photograph {post_id}", key)
    texts = {CAPTION: _line(caption, "The caption", CAPTION_LENGTH), erasable.PHOTOGRAPH: erasable.photograph(upload)}
    with _own_post(actor, post_id) as post:
        if earlier := _logged_with(actor, key):
            return earlier
        if len(post.photographs) >= MOST_PHOTOGRAPHS:
            raise Refusal("too_many", f"A post holds {MOST_PHOTOGRAPHS} photographs. Put the rest in another.")
        _keep_from_visitors(actor, post)
        return _log(actor, events.PhotographAdded(post.id), texts, key)


def set_caption(*, actor: Member, post_id: int, photograph_id: int, caption: str) -> None:
    caption = _line(caption, "The caption", CAPTION_LENGTH)
    with _own_post(actor, post_id) as post:
        photograph = photograph_in(post, photograph_id)
        if caption != photograph.caption:
            _keep_from_visitors(actor, post)
            erasable.erase(actor.campaign, [photograph.caption_in], [CAPTION])
            _log(actor, events.PhotographCaptioned(photograph.id), {CAPTION: caption})


def remove_photograph(*, actor: Member, post_id: int, photograph_id: int) -> None:
    with _removable_post(actor, post_id) as post:
        photograph = photograph_in(post, photograph_id)
        journal.record(actor.campaign, events.PhotographRemoved(photograph.id), actor=actor.account)
        erasable.erase(actor.campaign, [photograph.id, photograph.caption_in])


def erase_imported_posts(member: Member) -> None:
    """For a holder whose account is being deleted. What they wrote on this site goes with all else that they typed."""
    theirs = [post for post in standing_posts(member.campaign) if post.is_imported_for(member)]
    erasable.erase(member.campaign, [number for post in theirs for number in post.events])


def permit_editing(actor: Member, post: Post) -> None:
    if not post.is_by(actor):
        raise PermissionDenied("Only its author may change a post.")


def permit_removing(actor: Member, post: Post) -> None:
    if not post.removable_by(actor):
        raise PermissionDenied("Only its author or an organiser may remove that.")


@contextmanager
def _own_post(actor: Member, post_id: int) -> Iterator[Post]:
    """The post as it stands under the campaign's lock. Only its author may change it."""
    with _removable_post(actor, post_id) as post:
        permit_editing(actor, post)
        yield post


@contextmanager
def _removable_post(actor: Member, post_id: int) -> Iterator[Post]:
    with transaction.atomic():
        journal.lock_places(actor)
        post = post_or_404(actor.campaign, actor, post_id)
        permit_removing(actor, post)
        yield post


def _reword(actor: Member, post: Post, words: Words, key: str | None = None) -> None:
    if words != post.words:
        erasable.erase(actor.campaign, [post.words_in], [TITLE, TEXT])
        _log(
            actor, events.PostEdited(post.id, words.fixture, words.public), {TITLE: words.title, TEXT: words.text}, key
        )


def _keep_from_visitors(actor: Member, post: Post) -> None:
    """What is added while a campaign is private must not show if it is made public again."""
    if not actor.campaign.public:
        _reword(actor, post, post.words._replace(public=False))


def _log(actor: Member, event: events.PostEvent, texts: dict[str, str], key: str | None = None) -> int:
    Allowance("posts, edits and photographs from this account", actor.user_id, settings.POST_RATE).spend()
    erasable.check_room(actor.campaign, texts)
    return journal.record(actor.campaign, event, actor=actor.account, key=key, texts=texts)


def _own_key(actor: Member, deed: str, key: str | None) -> str:
    return f"{actor.user_id}:{deed}:{store.digest_of(key or secrets.token_hex())}"


def _logged_with(actor: Member, key: str) -> int | None:
    earlier = store.sent_with(actor.campaign.stream_id, key)
    return earlier.number if earlier else None


def _check_pairing(actor: Member, fixture: int | None) -> None:
    if fixture is not None and fixture not in journal.read_season(actor.campaign).schedule.fixtures:
        raise Refusal("unknown_fixture", "This campaign has no such pairing. It may have been undone. Choose another.")


def _checked(words: Words) -> Words:
    if not (title := _line(words.title, "The title", TITLE_LENGTH)):
        raise Refusal("no_title", "Give the post a title.")
    return words._replace(title=title, text=erasable.typed(words.text, "The text"))


def _line(text: str, what: str, longest: int) -> str:
    return visible(erasable.typed(text, what, longest))
