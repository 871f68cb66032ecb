import json
import logging

import httpx
import psutil
import pytest

from gridwarden_runtime import logs
from gridwarden_runtime.web import create_service
from tests.operations.conftest import SERVICES
from tests.support.servers import wait_until
from tests.support.stack import OUTAGE, PEAK, VAGUE


def lines_of(product, request_id):
    lines = [json.loads(line) for name in SERVICES for line in product.log(name).splitlines()]
    return [line for line in lines if line["request_id"] == request_id]


def test_one_request_id_leads_through_all_four_services_to_the_run(product):
    response = product.request("POST", "/chat/", json={"message": PEAK})
    request_id = response.headers["x-request-id"]
    wait_until(lambda: {x["service"] for x in lines_of(product, request_id)} == {*SERVICES}, "logs")
    runs = [line["run_id"] for line in lines_of(product, request_id) if "run_id" in line]
    assert runs == [response.json()["run_id"]]


@pytest.mark.parametrize(("given", "is_kept"), [("from-a-proxy-1", True), ('", "x": "y', False)])
def test_a_callers_request_id_is_kept_if_it_is_well_formed(product, given, is_kept):
    response = product.request("GET", "/me/", headers={"x-request-id": given})
    assert (response.headers["x-request-id"] == given) == is_kept


def test_no_secret_and_none_of_a_users_words_is_logged_even_at_debug(product):
    proposal = product.chat(OUTAGE)
    token, bearer = proposal["approval"]["token"], product.local.tokens["operator"]
    product.chat(f"approve {token}")
    product.request("GET", f"/results/{token}/?access_token={bearer}")
    product.request("POST", "/approve/", json={"token": token, "unknown": bearer})
    product.post("/approve/", {"session_id": proposal["session_id"], "token": token})
    assert product.chat(VAGUE)["code"] == "model_unavailable"

    given = psutil.Process(product.local.services["governance"].pid).environ()
    credentials = [value for name, value in given.items() if name.endswith("_CREDENTIAL")]
    assert len(credentials) == 4
    written = "".join(map(product.log, SERVICES))
    assert "Bearer [secret] is not known" in written
    hidden = [token[-64:], *product.local.tokens.values(), *product.secrets.values(), *credentials]
    assert [secret for secret in (*hidden, "zorblax") if secret in written] == []


@pytest.fixture
def configured(capsys):
    root = logging.getLogger()
    handlers, root.handlers = root.handlers, []
    yield lambda: logs.configure("test")
    root.handlers = handlers
    logging.captureWarnings(False)


async def test_a_crash_is_one_line_without_the_secrets_that_it_quotes(configured, capsys):
    configured()
    app = create_service("test", lifespan=None, ready=None, credential=None, max_body_bytes=1)
    quoted = ["gwa_" + "a" * 96, "eyJhbGci.eyJzdWIi.c2ln", "p@ss:word"]

    @app.get("/crash")
    async def crash():
        try:
            raise ValueError("{} {}\npostgresql://owner:{}@db/grid".format(*quoted))
        except ValueError:
            logging.getLogger("library").exception("failed")
            raise

    transport = httpx.ASGITransport(app, raise_app_exceptions=False)
    async with httpx.AsyncClient(transport=transport, base_url="http://test") as http:
        response = await http.get("/crash")
    [line] = map(json.loads, capsys.readouterr().err.splitlines())
    assert (response.status_code, response.headers["x-request-id"]) == (500, line["request_id"])
    assert line["message"].endswith("removed] [secret]\npostgresql://[secret]@db/grid")
