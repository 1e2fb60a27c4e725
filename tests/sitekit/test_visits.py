import pytest
from django import forms
from django.contrib.auth.models import AnonymousUser, User
from django.contrib.messages.storage.cookie import CookieStorage
from django.core.exceptions import PermissionDenied
from django.template import Context, Template
from django.utils.functional import SimpleLazyObject
from rest_framework.request import Request

from rules_core.refusal import Refusal
from sitekit.visits import player, render_page, request_key, show_refusal

TAKEN = Refusal("taken", "That name is taken.")


class NameForm(forms.Form):
    name = forms.CharField()


def test_the_player_is_whoever_is_signed_in_and_a_visitor_is_refused(rf):
    request = rf.get("/")
    request.user = SimpleLazyObject(lambda: User(username="ada"))
    assert player(request).username == "ada"
    request.user = AnonymousUser()
    with pytest.raises(PermissionDenied):
        player(request)


def test_a_form_sent_again_has_the_same_key_and_another_button_has_not(rf):
    first, again, other = (request_key(rf.post("/", {"key": "k", "do": do})) for do in ("buy", "buy", "sell"))
    assert first == again != other


def test_the_api_takes_its_key_from_the_header(rf):
    assert request_key(Request(rf.post("/", headers={"Idempotency-Key": "k"}))) == "k"


def test_requests_without_a_key_are_never_taken_for_repeats(rf):
    keys = {request_key(request) for _ in range(2) for request in (rf.post("/"), Request(rf.post("/")))}
    assert len(keys) == 4


def test_each_form_on_a_page_has_a_key_of_its_own():
    first, second = Template("{% key %}|{% key %}").render(Context()).split("|")
    assert first.startswith('<input type="hidden" name="key" value="')
    assert first != second


def test_a_refusal_becomes_a_forms_error_and_a_400(rf):
    form = NameForm({"name": "Ada"})
    assert render_page(rf.get("/"), "sitekit/form.html", {"form": form}).status_code == 200
    with show_refusal(form, "name"):
        raise TAKEN
    assert form.errors == {"name": [TAKEN.message]}
    assert render_page(rf.get("/"), "sitekit/form.html", {"form": form}).status_code == 400


def test_a_refusal_on_a_page_without_a_form_is_a_400_too(rf):
    context = {}
    with show_refusal(context):
        raise TAKEN
    assert context == {"refusal": TAKEN}
    assert render_page(rf.get("/"), "sitekit/form.html", context).status_code == 400


def test_a_refusal_before_a_redirect_becomes_a_message(rf):
    request = rf.get("/")
    request._messages = CookieStorage(request)
    with show_refusal(request):
        raise TAKEN
    assert [(message.level_tag, message.message) for message in request._messages] == [("error", TAKEN.message)]


def test_a_fault_of_the_site_is_not_shown_as_a_refusal():
    with pytest.raises(KeyError), show_refusal({}):
        raise KeyError
