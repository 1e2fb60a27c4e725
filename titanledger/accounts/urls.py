"""Routes of the account pages."""

from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from titanledger.accounts import views
from titanledger.accounts.forms import SignInForm

urlpatterns = [
    path("signup/", views.SignUpView.as_view(), name="signup"),
    path("signup/<slug:invite>/", views.SignUpAndJoinView.as_view(), name="signup-and-join"),
    path("login/", LoginView.as_view(template_name="accounts/login.html", form_class=SignInForm), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("account/", views.account, name="account"),
    path("account/password/", views.change_password, name="change-password"),
    path("account/tokens/", views.make_token, name="make-token"),
    path("account/tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke-token"),
]
