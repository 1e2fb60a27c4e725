"""The form for a force's notes."""

from django.urls import reverse

from legions.limits import NOTES_LENGTH
from tests.legions.support import a_force, a_player


def test_a_line_break_counts_once_as_it_does_in_the_browser(db, client):
    force = a_force(a_player())
    client.force_login(force.owner)
    longest = "a\n" * (NOTES_LENGTH // 2 - 1) + "bc"
    url = reverse("legions:notes", args=[force.pk])

    client.post(url, {"notes": longest.replace("\n", "\r\n")})
    refused = client.post(url, {"notes": longest + "d"})

    force.refresh_from_db()
    assert (force.private["notes"], refused.status_code) == (longest, 400)
