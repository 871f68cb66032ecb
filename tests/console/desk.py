"""A browser tab at the console, driven by what an operator sees: roles, labels and text."""

import csv
import io
import re

from playwright.async_api import expect

from tests.console.serving import node_package


class Desk:
    def __init__(self, page, client):
        self.page, self.client = page, client
        self.turn = page.get_by_role("article").last
        self.verdict = self.turn.locator(".verdict")
        self.panel = page.get_by_role("complementary")
        self.proposal = page.get_by_role("group", name="Proposal").last

    async def sign_in(self, user="operator"):
        await self.page.goto(f"{self.client.url}/console/#token={self.client.tokens[user]}")
        await expect(self.page.get_by_role("banner")).to_contain_text(user)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def go(self, *links):
        for name in links:
            await (
                self.page.get_by_role("navigation")
                .get_by_role("link", name=re.compile(f"^{name}"))
                .click()
            )

    async def ask(self, message):
        await expect(self.button("Send")).to_be_enabled()
        await self.page.get_by_label("Message").fill(message)
        await self.page.keyboard.press("Enter")

    async def fill(self, **fields):
        for label, text in fields.items():
            await self.page.get_by_label(label.replace("_", " "), exact=True).fill(text)

    async def download(self, table):
        async with self.page.expect_download() as started:
            await self.turn.get_by_role("button", name=f"{table} as CSV").click()
        text = (await (await started.value).path()).read_text("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text)))

    async def kinds(self):
        """Of the events of the session on show."""
        return await self.client.kinds({"session_id": self.page.url.rpartition("/")[2]})

    async def assert_accessible(self):
        """axe finds nothing serious, in either theme."""
        await expect(self.page.locator("[aria-busy=true]")).to_have_count(0)
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(node_package("axe-core/axe.min.js").read_text())
        for scheme, rules in (("light", {}), ("dark", {"runOnly": ["color-contrast"]})):
            await self.page.emulate_media(color_scheme=scheme)
            options = {**rules, "resultTypes": ["violations"], "preload": False}
            found = await self.page.evaluate("o => axe.run(o).then(r => r.violations)", options)
            serious = [
                (rule["id"], [node["html"][:200] for node in rule["nodes"][:3]])
                for rule in found
                if rule["impact"] in ("serious", "critical")
            ]
            assert serious == [], scheme
