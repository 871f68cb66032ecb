from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from tests.support.stack import PEAK

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


@pytest.fixture
def provider():
    # Imported here, where the mock's deprecation warnings are filtered.
    from tests.console.provider import provider

    with provider() as running:
        yield running


@pytest.fixture
async def entrance(open_desk, provider):
    desk = await open_desk(None, oidc_issuer=provider.issuer, oidc_audience="gridwarden")
    # The mock's own page links to a style sheet on the internet.
    await desk.page.route(lambda url: urlsplit(url).hostname != "127.0.0.1", lambda r: r.abort())
    await desk.page.goto(f"{desk.client.url}/console/#/notifications")
    return desk


async def test_the_code_flow_signs_in_renews_and_signs_out(entrance, provider):
    desk, page = entrance, entrance.page
    await desk.button("Sign in").click()
    await desk.button("desk-1").click()
    await expect(page.get_by_role("banner")).to_contain_text("desk-1")
    assert page.url == f"{desk.client.url}/console/#/notifications"

    await desk.go("Assistant")
    expired = {"status": 401, "json": {"status": 401, "code": "x", "detail": "Expired."}}
    await page.route("**/chat/stream/", lambda route: route.fulfill(**expired), times=1)
    await desk.ask(PEAK)
    await expect(desk.verdict).to_contain_text("9,500 MW")
    assert provider.grants == ["authorization_code", "refresh_token"]

    await desk.button("Sign out").click()
    await page.wait_for_url(f"{provider.issuer}/oauth2/end_session?*")
    await page.goto(f"{desk.client.url}/console/")
    await expect(desk.button("Sign in")).to_be_visible()


@pytest.mark.slow
async def test_a_sign_in_that_fails_says_why(entrance, provider):
    desk, page = entrance, entrance.page
    alert = page.get_by_role("alert")
    for choice, said in (("Deny", "refused the sign-in"), ("visitor", "none of the roles")):
        await desk.button("Sign in").click()
        await desk.button(choice).click()
        await expect(alert).to_contain_text(said)
    await desk.assert_accessible()

    await desk.button("Sign in").click()
    await expect(desk.button("desk-1")).to_be_visible()
    await page.goto(f"{desk.client.url}/console/?code=another&state=another")
    await expect(alert).to_contain_text("was not started in this tab")
    assert provider.grants == ["authorization_code"]

    for name, said in (("code_challenge", "Wrong verifier"), ("nonce", "another sign-in")):
        await desk.button("Sign in").click()
        await expect(desk.button("desk-1")).to_be_visible()
        await page.goto(page.url.replace(f"{name}=", f"{name}=other"))
        await desk.button("desk-1").click()
        await expect(alert).to_contain_text(said)


@pytest.mark.slow
async def test_a_built_in_user_signs_in_with_a_token(open_desk):
    desk = await open_desk(None)
    await desk.page.goto(desk.client.url)
    await desk.fill(Token="not.a.token")
    await desk.button("Sign in").click()
    await expect(desk.page.get_by_role("alert")).to_contain_text("not valid")
    await desk.fill(Token=desk.client.tokens["viewer"])
    await desk.button("Sign in").click()
    await expect(desk.page.get_by_role("banner")).to_contain_text("viewer")
    await desk.button("Sign out").click()
    await expect(desk.page.get_by_label("Token")).to_be_visible()
