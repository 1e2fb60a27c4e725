"""Posts, for the pages of other features."""

from typing import Any

from django import template

from campaign.models import Campaign, Member
from campaign.posts.selectors import latest_posts, posts_about
from rules_core.campaign.fixtures.fixture import Fixture

register = template.Library()
register.simple_tag(latest_posts)


@register.inclusion_tag("campaign/posts/about_pairing.html")
def posts_about_pairing(campaign: Campaign, reader: Member | None, fixture: Fixture) -> dict[str, Any]:
    """A player who has had the game, and has not written of it, is invited to."""
    posts = posts_about(campaign, reader, fixture.id)
    played = reader is not None and reader.number in fixture.members and fixture.scores is not None
    invited = played and not any(post.is_by(reader) for post in posts)
    return {"campaign": campaign, "member": reader, "fixture": fixture, "posts": posts, "invited": invited}
