from django.urls import path

from campaign.posts import api, views

POSTS = "campaigns/<uuid:campaign_id>/posts/"
POST = f"{POSTS}<int:post_id>/"
PHOTOGRAPH = f"{POST}photographs/<int:photograph_id>/"

urlpatterns = [
    path(POSTS, views.story, name="posts"),
    path(f"{POSTS}new/", views.write, name="write_post"),
    path(POST, views.post, name="post"),
    path(f"{POST}edit/", views.write, name="edit_post"),
    path(f"{POST}delete/", views.remove, name="remove_post"),
    path(PHOTOGRAPH, views.photograph, name="photograph"),
    path(f"{PHOTOGRAPH}delete/", views.remove_photograph, name="remove_photograph"),
]
api_urlpatterns = [
    path(POSTS, api.Posts.as_view()),
    path(POST, api.OnePost.as_view()),
    path(f"{POST}photographs/", api.Photographs.as_view()),
    path(PHOTOGRAPH, api.OnePhotograph.as_view()),
]
