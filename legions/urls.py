"""Routes: pages at the site's root, the API under /api/v1/."""

from django.urls import path

from legions.api import exports
from legions.api import forces as force_api
from legions.api import legions as legion_api
from legions.api.odds import ForceOdds
from legions.careers import api as career_api
from legions.careers import views as careers
from legions.showcase import urls as showcase
from legions.views import building, forces, legions, odds, printing, uploading

app_name = "legions"

urlpatterns = [
    path("legions/", legions.legion_list, name="legions"),
    path("legions/<uuid:legion_id>/", legions.legion_page, name="legion"),
    *showcase.urlpatterns,
    path("legions/<uuid:legion_id>/titans/<slug:tag>/honours/", careers.honours, name="honours"),
    path("legions/<uuid:legion_id>/titans/<slug:tag>/release/", careers.release, name="release"),
    path("forces/", forces.force_list, name="forces"),
    path("forces/new/", forces.new_force, name="new_force"),
    path("forces/upload/", uploading.upload, name="upload"),
    path("forces/upload/keep/", uploading.keep, name="keep_upload"),
    path("forces/<uuid:force_id>/", building.builder, name="force"),
    path("forces/<uuid:force_id>/edit/", building.edit, name="edit"),
    path("forces/<uuid:force_id>/undo/", building.undo, name="undo"),
    path("forces/<uuid:force_id>/history/", building.history_page, name="history"),
    path("forces/<uuid:force_id>/sheet/", forces.sheet, name="sheet"),
    path("forces/<uuid:force_id>/print/", printing.terminals, name="print"),
    path("forces/<uuid:force_id>/odds/", odds.odds, name="odds"),
    path("forces/<uuid:force_id>/download/", forces.download, name="download"),
    path("forces/<uuid:force_id>/clone/", forces.clone, name="clone"),
    path("forces/<uuid:force_id>/catalogue/", forces.choose_catalogue, name="catalogue"),
    path("forces/<uuid:force_id>/visibility/", forces.visibility, name="visibility"),
]

api_urlpatterns = [
    path("games/", legion_api.Games.as_view()),
    path("legions/", legion_api.Legions.as_view()),
    path("legions/<uuid:legion_id>/", legion_api.OneLegion.as_view()),
    path("legions/<uuid:legion_id>/titans/", legion_api.Titans.as_view()),
    path("legions/<uuid:legion_id>/titans/<slug:tag>/", legion_api.OneTitan.as_view()),
    path("legions/<uuid:legion_id>/titans/<slug:tag>/honours/", career_api.Honours.as_view()),
    path("legions/<uuid:legion_id>/titans/<slug:tag>/release/", career_api.Release.as_view()),
    *showcase.api_urlpatterns,
    path("forces/", force_api.Forces.as_view()),
    path("forces/preview/", force_api.RosterPreview.as_view()),
    path("forces/<uuid:force_id>/", force_api.OneForce.as_view()),
    path("forces/<uuid:force_id>/layout/", force_api.Layout.as_view()),
    path("forces/<uuid:force_id>/edits/", force_api.Edits.as_view()),
    path("forces/<uuid:force_id>/undo/", force_api.Undo.as_view()),
    path("forces/<uuid:force_id>/restore/", force_api.Restore.as_view()),
    path("forces/<uuid:force_id>/versions/", force_api.History.as_view()),
    path("forces/<uuid:force_id>/text/", exports.ChatText.as_view()),
    path("forces/<uuid:force_id>/terminals/", exports.Terminals.as_view()),
    path("forces/<uuid:force_id>/odds/", ForceOdds.as_view()),
    path("forces/<uuid:force_id>/clone/", force_api.Clone.as_view()),
]
