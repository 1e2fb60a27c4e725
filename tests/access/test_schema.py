"""Schemathesis checks every operation against the schema. docs/contributing.md says how to run it deep."""

import os
import random
from collections import Counter

import pytest
from django.core.handlers.wsgi import WSGIHandler
from hypothesis import HealthCheck, Phase, assume, given, seed, settings

from tests.access.generating import make_real, path_for, real_values, role_for, route_of, undone
from tests.access.samples import sound_bodies
from tests.access.table import RULES

pytestmark = pytest.mark.django_db

EXAMPLES = int(os.environ.get("API_EXAMPLES", "2"))
SEED = int(os.environ.get("API_SEED", "0"))
API = "/api/v1/"
OPERATIONS = [
    f"{method} {route.removeprefix(API)}"
    for route, rule in RULES.items()
    for method in rule
    if route.startswith(API) and route not in (f"{API}schema/", f"{API}docs/")
]
# Each takes any of dozens of entries or events.
MANY_SHAPED = ("<battle_id>/entries/", "<battle_id>/preview/", "/events/", "/events/preview/")
REFUSED = {
    "POST campaigns/<campaign_id>/armoury/<number>/refit/": "no_refit",
    "DELETE legions/<legion_id>/titans/<tag>/": "in_use",
    "DELETE campaigns/<campaign_id>/": "in_use",
}


@pytest.fixture(scope="module")
def operations(club):
    import schemathesis  # It is slow to import, and every test process collects this module.

    with undone():
        schema = schemathesis.openapi.from_wsgi(f"{API}schema/", WSGIHandler())
    schema.config.checks.update(excluded_check_names=["positive_data_acceptance"])  # The rules refuse much that fits.
    listed = (found.ok() for found in schema.get_all_operations())
    return {f"{each.method.upper()} {route_of(each).removeprefix(API)}": each for each in listed}


def test_the_schema_lists_every_operation(operations):
    assert set(operations) == set(OPERATIONS)


@pytest.fixture
def no_secrets(club):
    """A campaign is not exported while a battle has one."""
    with undone():
        club.reveal_secret()
        yield


@pytest.mark.usefixtures("no_secrets")
def test_a_success_is_as_the_schema_says(club, operations):
    bodies, refused = sound_bodies(club), {}
    for name, operation in operations.items():
        sent = {}
        if operation.body:
            body = bodies[name]
            upload = any(isinstance(value, bytes) for value in body.values())
            sent = {"body": body, "media_type": "multipart/form-data" if upload else "application/json"}
        case = operation.Case(path_parameters=path_for(club, operation), **sent)
        with undone():
            response = case.call_and_validate(headers=club.tokens[role_for(operation)])
        if response.status_code >= 300:
            refused[name] = response.json()["code"]
    assert refused == REFUSED


def test_no_request_gets_a_server_error_or_a_reply_that_the_schema_denies(club, operations, subtests):
    from schemathesis import GenerationMode

    real = real_values(club)
    for name, operation in operations.items():
        if operation.body or operation.query:
            with subtests.test(name):
                statuses = sum((replies(club, operation, mode, real) for mode in GenerationMode), Counter())
                assert statuses.keys() - {401, 403, 404}, "No request got as far as the view's own work."


def replies(club, operation, mode, real):
    """Sends made-up requests, valid or invalid as `mode` says, checks the replies and counts their statuses."""
    headers, statuses = club.tokens[role_for(operation)], Counter()
    examples = EXAMPLES * (2 if operation.body and route_of(operation).endswith(MANY_SHAPED) else 1)

    @seed(SEED)
    @settings(max_examples=examples, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(operation.as_strategy(mode, path_parameters=path_for(club, operation), headers=headers))
    def send(case):
        # Where a body is optional, Schemathesis may leave it out and still call the request invalid.
        assume(mode.is_positive or any(part.mode.is_negative for part in case.meta.components.values()))
        if case.meta.generation.mode.is_positive and case.media_type == "application/json":
            case.body = make_real(case.body, real, random.Random(f"{SEED} {statuses.total()}"))
        with undone():
            statuses[case.call_and_validate(headers=headers).status_code] += 1

    send()
    return statuses
