"""The events about members' posts. No rule depends on them.

The words and photographs are not in these events, but beside them, so that they can be erased. A post is known by the
number of its `Posted` event, and a photograph by that of its `PhotographAdded`.
"""

from rules_core.campaign.events import Event, Story


class PostEvent(Event, frozen=True):
    CANNOT_UNDO = "Event {number} is about a post. A post can be removed on its own page, and never comes back."


class Posted(PostEvent, frozen=True, tag="posted"):
    """Carries the texts `byline`, `title` and `text`."""

    member: int  # The place that its author held then.
    fixture: int | None = None  # The pairing that it is about.
    public: bool = False  # Visitors may read it while the campaign is public.

    def words(self, story: Story) -> str:
        return f"A post was written{f' about {story.pairing(self.fixture)}' if self.fixture else ''}."


class PostEdited(PostEvent, frozen=True, tag="post-edited"):
    """Carries a new `title` and `text`. The earlier ones are erased."""

    post: int
    fixture: int | None = None
    public: bool = False

    def words(self, story: Story) -> str:
        return f"The post of event {self.post} was edited."


class PostRemoved(PostEvent, frozen=True, tag="post-removed"):
    post: int

    def words(self, story: Story) -> str:
        return f"The post of event {self.post} was removed for good."


class PhotographAdded(PostEvent, frozen=True, tag="photograph-added"):
    """Carries the `photograph`, and perhaps a `caption`."""

    post: int

    def words(self, story: Story) -> str:
        return f"A photograph was added to the post of event {self.post}."


class PhotographCaptioned(PostEvent, frozen=True, tag="photograph-captioned"):
    """Carries a new `caption`, or none. The earlier one is erased."""

    photograph: int

    def words(self, story: Story) -> str:
        return f"The caption of the photograph of event {self.photograph} was changed."


class PhotographRemoved(PostEvent, frozen=True, tag="photograph-removed"):
    photograph: int

    def words(self, story: Story) -> str:
        return f"The photograph of event {self.photograph} was removed for good."


KINDS = (Posted, PostEdited, PostRemoved, PhotographAdded, PhotographCaptioned, PhotographRemoved)
