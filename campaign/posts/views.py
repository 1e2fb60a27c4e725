"""The Story page, a post's own page, and the pages on which one is written or removed."""

from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from campaign import erasable
from campaign.dashboard.queries import pairing_row
from campaign.models import Campaign, FixtureRecord, Member
from campaign.posts import selectors, services
from campaign.posts.forms import PostForm
from campaign.posts.post import CAPTION_LENGTH, MOST_PHOTOGRAPHS, Post
from campaign.selectors import campaign_to_watch, names_in, place_to_play
from sitekit.deletion import already_deleted, deletion_page
from sitekit.pictures import ACCEPTED, served
from sitekit.posts import number_in
from sitekit.visits import posted, render_page, request_key, show_refusal

POSTS_A_PAGE = 12


@never_cache
@require_safe
def story(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, member = campaign_to_watch(campaign_id, request.user)
    page = Paginator(selectors.posts_for(campaign, member), POSTS_A_PAGE).get_page(request.GET.get("page"))
    context = {"campaign": campaign, "member": member, "page": page}
    return render(request, "campaign/posts/story.html", context | {"posts": selectors.with_words(campaign, list(page))})


@never_cache
@require_safe
def post(request: HttpRequest, campaign_id: UUID, post_id: int) -> HttpResponse:
    if not request.user.is_authenticated and not _is_open(campaign_id, post_id):
        return redirect_to_login(request.get_full_path())  # Its link is passed round in the club's chat.
    campaign, member = campaign_to_watch(campaign_id, request.user)
    found = selectors.post_or_404(campaign, member, post_id)
    fixture = FixtureRecord.objects.filter(campaign=campaign, number=found.fixture or 0).first()
    context = {"campaign": campaign, "member": member, "post": found}
    rights = {"may_edit": found.is_by(member), "may_remove": found.removable_by(member)}
    pairing = fixture and pairing_row(fixture, names_in(campaign))
    return render(request, "campaign/posts/post.html", context | rights | {"pairing": pairing})


def _is_open(campaign_id: UUID, post_id: int) -> bool:
    campaign = Campaign.objects.filter(pk=campaign_id, public=True).first()
    found = selectors.find_post(campaign, post_id) if campaign else None
    return found is not None and found.public


@require_safe
def photograph(request: HttpRequest, campaign_id: UUID, post_id: int, photograph_id: int) -> HttpResponse:
    campaign, member = campaign_to_watch(campaign_id, request.user)
    return served(request, selectors.jpeg_or_404(campaign, member, post_id, photograph_id))


@never_cache
@login_required
@require_http_methods(["GET", "POST"])
def write(request: HttpRequest, campaign_id: UUID, post_id: int | None = None) -> HttpResponse:
    """New photographs are not in this form: the page's script sends them to the API, one at a time."""
    member, found = place_to_play(campaign_id, request.user), None
    if post_id is not None:
        found = selectors.post_or_404(member.campaign, member, post_id)
        services.permit_editing(member, found)
    if "preview" in request.POST:
        return _preview(request)
    form = PostForm(posted(request), member, found, number_in(request.GET, "fixture"))
    if form.is_valid():
        with show_refusal(form):
            return redirect(_save(request, member, found, form))
    context = {"campaign": member.campaign, "member": member, "post": found, "form": form}
    room = MOST_PHOTOGRAPHS - len(form.photographs)
    limits = {"room": room, "most": MOST_PHOTOGRAPHS, "accepted": ACCEPTED, "caption_length": CAPTION_LENGTH}
    return render_page(request, "campaign/posts/write.html", context | limits)


def _preview(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {}
    with show_refusal(context):
        context["text"] = erasable.typed(request.POST.get("text", ""), "The text")
    return render_page(request, "campaign/posts/preview.html", context)


def _save(request: HttpRequest, actor: Member, post: Post | None, form: PostForm) -> Post:
    """A `draft` names one post however often it is sent, so a second sending with other words is an edit."""
    post = post or services.write_post(
        actor=actor, words=form.words(), key=request.POST.get("draft") or request_key(request)
    )
    services.edit_post(actor=actor, post_id=post.id, words=form.words())
    for number, caption in form.captions().items():
        services.set_caption(actor=actor, post_id=post.id, photograph_id=number, caption=caption)
    return post


@never_cache
@login_required
@require_http_methods(["GET", "POST"])
def remove(request: HttpRequest, campaign_id: UUID, post_id: int) -> HttpResponse:
    member, story = place_to_play(campaign_id, request.user), reverse("campaign:posts", args=[campaign_id])
    if (found := selectors.find_post(member.campaign, post_id)) is None:
        return already_deleted(request, "post", then=story)
    services.permit_removing(member, found)
    context = {"name": "The post", "post": found, "back": found.get_absolute_url()}
    return deletion_page(
        request,
        "campaign/posts/remove.html",
        context,
        delete=lambda: services.remove_post(actor=member, post_id=post_id),
        then=story,
    )


@never_cache
@login_required
@require_http_methods(["GET", "POST"])
def remove_photograph(request: HttpRequest, campaign_id: UUID, post_id: int, photograph_id: int) -> HttpResponse:
    member = place_to_play(campaign_id, request.user)
    found = selectors.post_or_404(member.campaign, member, post_id)
    services.permit_removing(member, found)
    back = found.get_absolute_url()
    if all(each.id != photograph_id for each in found.photographs):
        return already_deleted(request, "photograph", then=back)
    context = {"name": "The photograph", "post": found, "photograph_id": photograph_id, "back": back}
    return deletion_page(
        request,
        "campaign/posts/remove.html",
        context,
        delete=lambda: services.remove_photograph(actor=member, post_id=post_id, photograph_id=photograph_id),
        then=back,
    )
