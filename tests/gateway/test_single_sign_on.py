"""Bearer tokens from a real OpenID Connect provider on loopback."""

import asyncio
from contextlib import contextmanager
from datetime import timedelta

import httpx
import jwt
import pytest
from oidc_provider_mock import User, run_server_in_thread

from gridwarden_runtime import oidc
from tests.support.servers import free_port
from tests.support.stack import OUTAGE

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")

USERS = [
    User(sub="desk-1", claims={"roles": ["operator", "printing"]}),
    User(sub="desk-2", claims={"realm_access": {"roles": ["auditor"]}}),
]


@contextmanager
def provider(port=0, **options):
    """Each start has a new signing key."""
    with run_server_in_thread(port, user_claims=USERS, **options) as server:
        yield f"http://localhost:{server.server_port}"
    server.server_close()


async def sign_in(issuer, user, audience="gridwarden"):
    client = {"client_id": audience, "redirect_uri": "http://localhost/console/"}
    async with httpx.AsyncClient(base_url=issuer, trust_env=False) as http:
        asked = {**client, "response_type": "code", "scope": "openid profile"}
        granted = await http.post("/oauth2/authorize", params=asked, data={"sub": user})
        code = httpx.URL(granted.headers["location"]).params["code"]
        form = {**client, "client_secret": "any", "grant_type": "authorization_code", "code": code}
        return (await http.post("/oauth2/token", data=form)).json()["id_token"]


async def me(client, token):
    response = await client.http.get("/api/v1/me/", headers={"authorization": f"Bearer {token}"})
    return response.status_code, response.json().get("roles") or response.json()["code"]


def trusting(stack, issuer, **changes):
    return stack.client(oidc_issuer=issuer, oidc_audience="gridwarden", **changes)


@pytest.fixture(scope="module")
def issuer():
    with provider() as url:
        yield url


async def test_the_user_of_the_token_acts_and_is_on_the_trail(stack, rules, issuer):
    async with trusting(stack, issuer) as client:
        assert (await client.http.get("/api/v1/sign_in/")).json()["oidc"]["issuer"] == issuer
        client.tokens = {"operator": await sign_in(issuer, "desk-1")}
        reply = (await client.decide("/approve/", await client.chat(OUTAGE))).json()
    assert reply["type"] == "answer"
    assert {event["user"] for event in await rules.events(reply)} == {"desk-1"}


async def test_roles_come_from_the_configured_claim(stack, issuer):
    first, second = await sign_in(issuer, "desk-1"), await sign_in(issuer, "desk-2")
    async with trusting(stack, issuer) as client:
        assert await me(client, first) == (200, ["operator"])
        assert await me(client, second) == (403, "no_role")
    async with trusting(stack, issuer, oidc_roles_claim="realm_access.roles") as client:
        assert await me(client, second) == (200, ["auditor"])


async def test_any_other_token_is_refused(stack, issuer):
    sound = await sign_in(issuer, "desk-1")
    claims = jwt.decode(sound, options={"verify_signature": False})
    with provider() as stranger:
        of_a_stranger = await sign_in(stranger, "desk-1")
    others = {
        "another audience": await sign_in(issuer, "desk-1", audience="payroll"),
        "the same key as another issuer": await sign_in(
            issuer.replace("localhost", "127.0.0.1"), "desk-1"
        ),
        "another provider": of_a_stranger,
        "a built-in user": stack.tokens["operator"],
        "unsigned": jwt.encode(claims, None, "none"),
        "a shared secret": jwt.encode(claims, "k" * 32, "HS256"),
    }
    async with trusting(stack, issuer) as client:
        for fault, token in others.items():
            assert await me(client, token) == (401, "unauthenticated"), fault


async def test_an_expired_token_is_refused(stack):
    with provider(access_token_max_age=timedelta(minutes=-5)) as issuer:
        async with trusting(stack, issuer) as client:
            assert await me(client, await sign_in(issuer, "desk-1")) == (401, "unauthenticated")


async def test_a_new_key_is_taken_up_and_the_withdrawn_one_stops_working(stack):
    port = free_port()
    async with trusting(stack, f"http://localhost:{port}") as client:
        with provider(port) as issuer:
            old = await sign_in(issuer, "desk-1")
            assert (await me(client, old))[0] == 200
        assert (await me(client, old))[0] == 200
        await asyncio.sleep(oidc.REFETCH_INTERVAL_S)
        with provider(port) as issuer:
            assert (await me(client, await sign_in(issuer, "desk-1")))[0] == 200
            assert (await me(client, old))[0] == 401


async def test_without_the_providers_keys_nobody_gets_in(stack):
    with provider() as issuer:
        token = await sign_in(issuer, "desk-1")
    async with trusting(stack, issuer) as client:
        assert await me(client, token) == (503, "identity_unavailable")
