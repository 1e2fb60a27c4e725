"""Routes of the account pages and their API."""

from django.contrib.auth.views import LogoutView
from django.urls import path

from titanledger.accounts import api, views

urlpatterns = [
    path("signup/", views.SignUpView.as_view(), name="signup"),
    path("signup/<slug:invite>/", views.SignUpAndJoinView.as_view(), name="signup-and-join"),
    path("login/", views.SignInView.as_view(), name="login"),
    path("recover/", views.RecoveryView.as_view(), name="recover"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("account/", views.account, name="account"),
    path("account/password/", views.change_password, name="change-password"),
    path("account/forgotten/", views.forgotten_password, name="forgotten-password"),
    path("account/recovery-code/", views.renew_code, name="renew-code"),
    path("account/tokens/", views.make_token, name="make-token"),
    path("account/tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke-token"),
    path("account/delete/", views.delete_account, name="delete-account"),
]

api_urlpatterns = [path("account/delete/", api.DeleteAccount.as_view())]
