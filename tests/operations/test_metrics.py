import re
import shutil
import subprocess
import time
from datetime import datetime
from pathlib import Path

import httpx
import pytest
from prometheus_client import generate_latest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.servers import absent, wait_until
from tests.support.stack import OUTAGE, PEAK, PEAK_ARGS, call, final

ALERTS = Path(__file__).parents[2] / "deploy" / "alerts.yaml"


def parsed(text):
    return {
        (sample.name.removeprefix("gridwarden_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


def scrape(product, service):
    return parsed(httpx.get(product.metrics_urls[service], trust_env=False).text)


async def test_what_governance_did_is_counted(stack, model):
    before = parsed(generate_latest().decode())
    stack.model.write(call("rm_rf"), call("get_timeseries", **PEAK_ARGS), final("It was 9,999."))
    reply = await model.chat(PEAK)
    after = parsed(generate_latest().decode())
    for component, ms in reply["timings_ms"].items():
        key = ("reply_seconds_sum", component)
        assert after[key] - before.get(key, 0) == pytest.approx(ms / 1000)
    for key in (
        ("calls_blocked_total", "is_whitelisted"),
        ("answers_withheld_total",),
        ("calls_total", "executed", "get_timeseries"),
        ("replies_total", "model", "answer"),
    ):
        assert after[key] - before[key] == 1, key


def test_approvals_are_counted_by_outcome(product):
    before = scrape(product, "governance")
    for route in ("/approve/", "/reject/"):
        proposal = product.chat(OUTAGE)
        decision = {"session_id": proposal["session_id"], "token": proposal["approval"]["token"]}
        product.post(route, decision)
    product.request("POST", "/approve/", json=decision)
    after = scrape(product, "governance")
    rises = {key[1]: after[key] - before[key] for key in after if key[0] == "approvals_total"}
    assert rises == {
        "proposed": 2,
        "approved": 1,
        "rejected": 1,
        "refused": 1,
        "expired": 0,
        "stale": 0,
    }


def test_feed_age_is_the_time_since_the_newest_sample_ended(product):
    key = ("feed_age_seconds", "load.actual")
    age_s = wait_until(lambda: scrape(product, "twin").get(key), "the feed's age")
    end = datetime.fromisoformat("2020-08-01T00:00+03:00")
    assert age_s == pytest.approx(time.time() - end.timestamp(), abs=60)


def test_only_the_metrics_port_serves_them_and_no_caller_names_a_label(product):
    assert httpx.get(f"{product.local.url}/metrics", trust_env=False).status_code == 404
    for method, path in (("GET", "/made-up/"), ("GET", "/results/made-up/"), ("PATCH", "/me/")):
        product.request(method, path)
    product.chat(PEAK)
    keys = [key for key in scrape(product, "gateway") if key[0] == "http_request_seconds_count"]
    routes = {key[1] for key in keys}
    assert {"other", "GET /results/{call_id}/"} <= routes
    assert not [route for route in routes if "made-up" in route or "PATCH" in route]
    assert ("http_request_seconds_count", "POST /events", "204") in scrape(product, "audit")


def test_every_metric_of_an_alert_is_served(product):
    import gridwarden_audit.witness.__main__  # noqa: F401

    product.chat(PEAK)
    served = {key[0] for service in product.metrics_urls for key in scrape(product, service)}
    served |= {key[0] for key in parsed(generate_latest().decode()) if "witness" in key[0]}
    assert set(re.findall(r"gridwarden_(\w+)", ALERTS.read_text())) <= served


@pytest.mark.slow
def test_the_alerts_fire_when_they_should():
    promtool = shutil.which("promtool") or absent("promtool")
    cases = Path(__file__).with_name("alert_cases.yaml")
    done = subprocess.run([promtool, "test", "rules", cases], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
