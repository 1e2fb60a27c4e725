from django.urls import path

from campaign.members import absences, api, views
from campaign.profiles.api import PlayersPage

urlpatterns = [
    path("join/<slug:invite>/", views.invitation, name="invitation"),
    path("campaigns/<uuid:campaign_id>/invitation/", views.replace_invitation, name="replace_invitation"),
    path("campaigns/<uuid:campaign_id>/players/", views.players, name="players"),
    path("campaigns/<uuid:campaign_id>/players/<int:number>/", views.one_player, name="player"),
    path("campaigns/<uuid:campaign_id>/players/<int:number>/away/", absences.mark_away, name="away"),
]
api_urlpatterns = [
    path("campaigns/<uuid:campaign_id>/join/", api.Join.as_view()),
    path("campaigns/<uuid:campaign_id>/invitation/", api.ReplacedInvitation.as_view()),
    path("campaigns/<uuid:campaign_id>/members/", api.NewMembers.as_view()),
    path("campaigns/<uuid:campaign_id>/members/<int:number>/", PlayersPage.as_view()),
    path("campaigns/<uuid:campaign_id>/members/<int:number>/name/", api.MemberName.as_view()),
    path("campaigns/<uuid:campaign_id>/members/<int:number>/claim/", api.MemberClaim.as_view()),
    path("campaigns/<uuid:campaign_id>/members/<int:number>/role/", api.MemberRole.as_view()),
    path("campaigns/<uuid:campaign_id>/members/<int:number>/withdrawal/", api.Withdrawal.as_view()),
]
