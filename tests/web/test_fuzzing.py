"""Schemathesis sends what the OpenAPI description allows, and what it forbids."""

import os

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error

from tests.hall.test_pace import SMALL
from tests.support.server import Server

EXAMPLES = int(os.environ.get("STARHALL_FUZZ", 12))  # For each route, caller and mode.
ENDLESS = "/events"  # Its one input has a test of its own.


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """It sends no notices, so no address that is made up here is ever called."""
    unrationed = ["--most-requests", "1000000", "--most-new-tables", "1000000"]
    with Server(tmp_path_factory.mktemp("fuzzed"), options=unrationed) as running:
        yield running


def fuzz(server, operation, caller, mode):
    """Returns the statuses that came back."""
    table, statuses = server.create("quantum", ["human", "open"], options=SMALL["quantum"]), set()
    holder = table.host if caller == "host" else table.seats[0]
    real = {"table_id": table.id, "invitation": table.seats[1].url.rpartition("/")[2]}

    @settings(
        max_examples=EXAMPLES * (10 if operation.body else 1),
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(case=operation.as_strategy(generation_mode=mode), aimed=st.integers(0, 9))
    def send(case, aimed):
        if aimed < 9:  # A made-up id would stop at the door.
            case.path_parameters = {name: real.get(name, it) for name, it in case.path_parameters.items()}
        answer = case.call(headers=holder.headers)
        case.validate_response(answer, checks=[not_a_server_error])
        statuses.add(answer.status_code)
        if case.path.endswith("/desk") and answer.status_code == 200 and (token := answer.json().get("token")):
            holder.headers = {"Authorization": f"Bearer {token}"}

    send()
    return statuses


@pytest.mark.parametrize("mode", GenerationMode)
@pytest.mark.parametrize("caller", ["seat", "host"])
def test_no_request_gets_a_server_error(server, caller, mode):
    statuses = set()
    for found in schemathesis.openapi.from_url(f"{server.url}/openapi.json").get_all_operations():
        operation = found.ok()
        # Any text is allowed in an address or a sheet, so only JSON and queries have something forbidden.
        typed = operation.query or any(body.media_type == "application/json" for body in operation.body)
        if not operation.path.endswith(ENDLESS) and (typed or mode == GenerationMode.POSITIVE):
            statuses |= fuzz(server, operation, caller, mode)
    assert statuses >= ({200, 403, 422} if mode == GenerationMode.POSITIVE else {400})
