"""The measurement tables. Times that end in `_s` are seconds since 1970, UTC.

They have no foreign keys, whose checks would slow a bulk load severalfold. One function writes
them all, under one lock.
"""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, Integer, String, Table

from gridwarden_runtime.database import UtcDateTime
from gridwarden_twin.store import metadata

# Each file, feed reply or push that changed something.
sources = Table(
    "twin_sources",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("kind", String, nullable=False),
    Column("name", String, nullable=False),
    Column("sha256", String),
    Column("user", String),
    Column("time", UtcDateTime, nullable=False),
)

# Running totals, so that listing the series never scans their samples.
series = Table(
    "twin_series",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("name", String, nullable=False, unique=True),
    Column("start_s", BigInteger, nullable=False),
    Column("end_s", BigInteger, nullable=False),
    Column("samples", BigInteger, nullable=False),
    Column("covered_s", BigInteger, nullable=False),
    Column("source_id", Integer, nullable=False),  # of the newest sample
)

# What a source said about a series as a whole. It tells a gap from an unreported period.
listings = Table(
    "twin_listings",
    metadata,
    Column("source_id", Integer, primary_key=True),
    Column("series", String, primary_key=True),
    Column("start_s", BigInteger, nullable=False),
    Column("end_s", BigInteger, nullable=False),
    Column("reported", Boolean, nullable=False),
    Column("parts", JSON, nullable=False),
    Column("partial", Boolean, nullable=False),
)

# The samples of one series never overlap.
samples = Table(
    "twin_samples",
    metadata,
    Column("series_id", Integer, primary_key=True),
    Column("source_id", Integer, nullable=False),
    Column("start_s", BigInteger, primary_key=True),
    Column("end_s", BigInteger, nullable=False),
    Column("value", Double, nullable=False),
)

revisions = Table(
    "twin_revisions",
    metadata,
    Column("series_id", Integer, nullable=False),
    Column("source_id", Integer, nullable=False),
    Column("start_s", BigInteger, nullable=False),
    Column("end_s", BigInteger, nullable=False),
    Column("value", Double, nullable=False),
    Column("replaced_at_s", BigInteger, nullable=False),
)
