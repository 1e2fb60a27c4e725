from django.urls import path

from campaign.war import api, views

CHAPTER = "campaigns/<uuid:campaign_id>/chapters/<int:chapter_id>/"

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/chapters/", views.chapters, name="chapters"),
    path("campaigns/<uuid:campaign_id>/chapters/new/", views.write_chapter, name="new_chapter"),
    path(CHAPTER, views.chapter, name="chapter"),
    path(f"{CHAPTER}edit/", views.write_chapter, name="edit_chapter"),
    path(f"{CHAPTER}remove/", views.remove_chapter, name="remove_chapter"),
    path("campaigns/<uuid:campaign_id>/side/", views.take_side, name="take_side"),
]
api_urlpatterns = [
    path("campaigns/<uuid:campaign_id>/chapters/", api.Chapters.as_view()),
    path(CHAPTER, api.OneChapter.as_view()),
    path(f"{CHAPTER}briefing/", api.Briefing.as_view()),
]
