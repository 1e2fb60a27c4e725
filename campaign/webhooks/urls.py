from django.urls import path

from campaign.webhooks import api, views

_ALL = "campaigns/<uuid:campaign_id>/webhooks/"
_ONE = f"{_ALL}<uuid:webhook_id>/"

urlpatterns = [
    path(_ALL, views.webhooks, name="webhooks"),
    path(f"{_ONE}test/", views.send_test, name="test_webhook"),
    path(f"{_ONE}remove/", views.remove, name="remove_webhook"),
]
api_urlpatterns = [
    path(_ALL, api.Webhooks.as_view()),
    path(_ONE, api.OneWebhook.as_view()),
    path(f"{_ONE}test/", api.WebhookTest.as_view()),
]
