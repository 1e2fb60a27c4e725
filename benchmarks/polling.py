"""What a phone costs the site while nothing happens at its table."""

from collections.abc import Callable
from uuid import UUID

from club_night import session_cookie, set_tables, tap
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest, HttpResponse
from django.test import RequestFactory
from django.urls import clear_url_caches, path
from harness import Ratio, ratio, require

from battles.entries.services import record_entries
from eventlog.models import Stream
from titanledger.urls import urlpatterns


def idle_poll() -> Ratio:
    [table] = set_tables(1)
    battle, player = table.battle, table.players[0]

    def one_query(request: HttpRequest, battle_id: UUID) -> HttpResponse:
        Stream.objects.values_list("head", flat=True).get(pk=battle.stream_id)
        return HttpResponse(status=204)

    # First among the routes, so that the baseline pays least for finding its view.
    urlpatterns.insert(0, path("one-query/<uuid:battle_id>/", one_query))
    clear_url_caches()
    address = f"{battle.get_absolute_url()}?unit=red0&after=1"
    poll, baseline = _request(address, session_cookie(player)), _request(f"/one-query/{battle.pk}/", "")

    require(poll() == baseline() == 204, "The poll or its baseline did not answer 204.")
    found = ratio(poll, baseline, rounds=61)
    require(poll() == 204, "The poll stopped answering 204.")
    require(_request(address, "")() == 302, "A visitor was not sent to sign in, so the poll checks nobody.")
    record_entries(battle=battle, actor=player, entries=[tap(0)], key="news")
    require(poll() == 200, "The poll missed a new entry.")
    return found


def _request(address: str, cookie: str) -> Callable[[], int]:
    """A GET as the web server makes it: through all the middleware, and giving its connection back at the end."""
    site = WSGIHandler()
    environ = RequestFactory().get(address, headers={"Host": "localhost", "Cookie": cookie}).environ

    def get() -> int:
        response = site(dict(environ), lambda status, headers: None)  # type: ignore[arg-type]
        response.close()
        return response.status_code

    return get
