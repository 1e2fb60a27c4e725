"""Routes for invitations to a one-off."""

from django.urls import path

from battles.invitations import api, views

pages = [
    path("play/<slug:invite>/", views.invitation_page, name="invitation"),
    path("play/<slug:invite>/news/", views.news, name="invitation_news"),
    path("play/<slug:invite>/withdrawal/", views.withdraw, name="withdraw_invitation"),
]
api_routes = [
    path("invitations/", api.Invitations.as_view()),
    path("invitations/<slug:invite>/accept/", api.Acceptance.as_view()),
]
