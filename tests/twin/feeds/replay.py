"""A local server that stands in for all three sources, and a sync that talks only to it."""

import asyncio
import io
import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import openpyxl
import pandas as pd
import pytest

from gridwarden_twin.feeds.settings import FeedSettings
from gridwarden_twin.feeds.sync import Sync, Wanted
from tests.twin.measurements.documents import acknowledgement

# For tests of what is asked and retried, in which the kind of database plays no part.
on_one_database = pytest.mark.parametrize("new_database", ["sqlite"], indirect=True)

TOKEN = "0b5e-secret-token"
NOW = datetime(2024, 5, 20, 9, 30, tzinfo=UTC)
NO_DATA = acknowledgement("No matching data found for Data item X.")


@dataclass
class Request:
    path: str
    query: dict
    headers: dict

    @property
    def period(self):
        edges = (self.query[edge] + "Z" for edge in ("periodStart", "periodEnd"))
        return [datetime.strptime(edge, "%Y%m%d%H%M%z") for edge in edges]

    @property
    def hours(self):
        start, end = self.period
        return (end - start) // timedelta(hours=1)

    def asks_for(self, document):
        return (self.query.get("documentType"), self.query.get("processType")) == (document, "A16")


@dataclass
class Reply:
    body: str | bytes = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    cut: bool = False  # promises more bytes than it sends


class Replay(ThreadingHTTPServer):
    """`answer` gives a Reply for a Request, or None for the source's way of saying "nothing"."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.requests = []
        self.answer = lambda request: None
        base = f"http://127.0.0.1:{self.server_port}"
        self.settings = {
            "entsoe_url": f"{base}/entsoe",
            "entsoe_token": TOKEN,
            "entsoe_borders": "BG",
            "ipto_url": f"{base}/ipto",
            "open_meteo_url": f"{base}/weather/forecast",
            "open_meteo_archive_url": f"{base}/weather/archive",
        }

    def asked_for(self, document):
        return [request for request in self.requests if request.asks_for(document)]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        request = Request(url.path, dict(parse_qsl(url.query)), dict(self.headers))
        self.server.requests.append(request)
        nothing = {"entsoe": NO_DATA, "ipto": "[]", "weather": weather(request, None)}
        reply = self.server.answer(request) or Reply(nothing[url.path.split("/")[1]])
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        with suppress(ConnectionError):
            self.send_response(reply.status)
            for name, value in {"content-length": len(body) + reply.cut, **reply.headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *args):
        pass


@contextmanager
def serve():
    with Replay() as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()


class Feeds:
    def __init__(self, server, database):
        self.server, self.database = server, database
        self.now, self.waits, self.tallies = NOW, [], []

    def build(self, **settings):
        settings = FeedSettings(**self.server.settings | settings)
        return Sync(settings, self.database, self.tallies.append, lambda: self.now, self.sleep)

    async def sleep(self, seconds):
        self.waits.append(seconds)
        await asyncio.sleep(0)

    async def sync(self, *sources, first=None, last=None, again=False, **settings):
        for record in (self.server.requests, self.waits, self.tallies):
            record.clear()
        return await self.build(**settings).run(sources, Wanted(first, last, again))

    @property
    def failures(self):
        return " ".join(failure for tally in self.tallies for failure in tally.failures)


def weather(request, celsius):
    first, last = (request.query.get(edge, "2024-01-01") for edge in ("start_date", "end_date"))
    hours = pd.date_range(first, f"{last} 23:00", freq="h").strftime("%Y-%m-%dT%H:%M").tolist()
    hourly = {"time": hours, "temperature_2m": [celsius] * len(hours)}
    units = {"time": "iso8601", "temperature_2m": "°C"}
    return json.dumps({"utc_offset_seconds": 0, "hourly_units": units, "hourly": hourly})


def system_load_workbook(day, megawatts):
    workbook, content = openpyxl.Workbook(), io.BytesIO()
    for row in (
        ["REAL TIME LOAD DEMAND (MWh)"],
        ["Date", *range(1, 26)],
        [day, *[megawatts] * 24, 0],
    ):
        workbook.active.append(row)
    workbook.save(content)
    return content.getvalue()
