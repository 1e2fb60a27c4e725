from django.urls import path

from campaign.members import api, views

urlpatterns = [
    path("join/<slug:invite>/", views.invitation, name="invitation"),
    path("campaigns/<uuid:campaign_id>/invitation/", views.replace_invitation, name="replace_invitation"),
    path("campaigns/<uuid:campaign_id>/players/", views.players, name="players"),
    path("campaigns/<uuid:campaign_id>/players/<int:number>/", views.one_player, name="player"),
]
api_urlpatterns = [
    path("campaigns/<uuid:campaign_id>/join/", api.Join.as_view()),
    path("campaigns/<uuid:campaign_id>/invitation/", api.ReplacedInvitation.as_view()),
    path("campaigns/<uuid:campaign_id>/members/", api.NewMembers.as_view()),
    path("campaigns/<uuid:campaign_id>/members/<int:number>/name/", api.MemberName.as_view()),
    path("campaigns/<uuid:campaign_id>/members/<int:number>/claim/", api.MemberClaim.as_view()),
    path("campaigns/<uuid:campaign_id>/members/<int:number>/role/", api.MemberRole.as_view()),
    path("campaigns/<uuid:campaign_id>/members/<int:number>/withdrawal/", api.Withdrawal.as_view()),
]
