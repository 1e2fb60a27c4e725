"""The organiser's page of webhooks."""

from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from campaign.selectors import place_to_organise
from campaign.webhooks import services
from campaign.webhooks.forms import WebhookForm
from campaign.webhooks.selectors import shown
from sitekit.rates import TooFast
from sitekit.visits import posted, render_page, show_refusal


@login_required
@require_http_methods(["GET", "POST"])
def webhooks(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = place_to_organise(campaign_id, request.user)
    campaign, form = member.campaign, WebhookForm(posted(request))
    if form.is_valid():
        with show_refusal(form, "url"):
            services.add_webhook(campaign=campaign, site=request.build_absolute_uri("/"), **form.cleaned_data)
            messages.success(request, "The channel is added. Send a test to see that it works.")
            return redirect(request.path)
    hooks = [shown(hook) for hook in campaign.webhooks.defer("told")]
    page = {"campaign": campaign, "member": member, "form": form, "allowed": bool(settings.WEBHOOK_HOSTS)}
    page |= {"hooks": hooks, "testing": any(hook.active and hook.test_waiting for hook in hooks)}
    return render_page(request, "campaign/webhooks/webhooks.html", page)


@login_required
@require_POST
def send_test(request: HttpRequest, campaign_id: UUID, webhook_id: UUID) -> HttpResponse:
    campaign = place_to_organise(campaign_id, request.user).campaign
    if hook := campaign.webhooks.filter(pk=webhook_id).first():
        try:
            with show_refusal(request):
                services.queue_test(hook=hook, site=request.build_absolute_uri("/"))
        except TooFast as error:
            messages.error(request, str(error))
    return redirect("campaign:webhooks", campaign_id)


@login_required
@require_POST
def remove(request: HttpRequest, campaign_id: UUID, webhook_id: UUID) -> HttpResponse:
    services.remove_webhook(campaign=place_to_organise(campaign_id, request.user).campaign, webhook_id=webhook_id)
    messages.success(request, "The channel is removed, and gets nothing more.")
    return redirect("campaign:webhooks", campaign_id)
