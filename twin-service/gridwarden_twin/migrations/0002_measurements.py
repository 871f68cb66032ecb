import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

THIRTY_DAYS_S = 30 * 86400

HISTORY = """
CREATE VIEW twin_sample_history AS
SELECT series.name AS series, sample.start_s, sample.end_s, sample.value, sample.replaced_at_s,
       source.name AS source, source.sha256, source."user", source.time AS stored_at
FROM (
    SELECT series_id, source_id, start_s, end_s, value, replaced_at_s FROM twin_revisions
    UNION ALL
    SELECT series_id, source_id, start_s, end_s, value, NULL FROM twin_samples
) AS sample
JOIN twin_series AS series ON series.id = sample.series_id
JOIN twin_sources AS source ON source.id = sample.source_id
"""


def upgrade() -> None:
    op.create_table(
        "twin_sources",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False, index=True),
        sa.Column("sha256", sa.String),
        sa.Column("user", sa.String),
        sa.Column("time", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "twin_series",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("name", sa.String, nullable=False, unique=True),
        sa.Column("start_s", sa.BigInteger, nullable=False),
        sa.Column("end_s", sa.BigInteger, nullable=False),
        sa.Column("samples", sa.BigInteger, nullable=False),
        sa.Column("covered_s", sa.BigInteger, nullable=False),
        sa.Column("source_id", sa.Integer, nullable=False),
    )
    op.create_table(
        "twin_listings",
        sa.Column("source_id", sa.Integer, primary_key=True),
        sa.Column("series", sa.String, primary_key=True),
        sa.Column("start_s", sa.BigInteger, nullable=False),
        sa.Column("end_s", sa.BigInteger, nullable=False),
        sa.Column("reported", sa.Boolean, nullable=False),
        sa.Column("parts", sa.JSON, nullable=False),
        sa.Column("partial", sa.Boolean, nullable=False),
        sa.Index("twin_listings_by_period", "series", "end_s", "start_s"),
    )
    op.create_table(
        "twin_samples",
        *_sample_columns(),
        sa.PrimaryKeyConstraint("series_id", "start_s"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "twin_revisions",
        *_sample_columns(),
        sa.Column("replaced_at_s", sa.BigInteger, nullable=False),
        sa.Index("twin_revisions_by_time", "series_id", "start_s"),
    )
    if _has_timescale():
        op.execute(
            "SELECT create_hypertable('twin_samples', 'start_s', "
            f"chunk_time_interval => {THIRTY_DAYS_S})"
        )
    op.execute(HISTORY)


def _sample_columns() -> list[sa.Column[int] | sa.Column[float]]:
    return [
        sa.Column("series_id", sa.Integer, nullable=False),
        sa.Column("source_id", sa.Integer, nullable=False),
        sa.Column("start_s", sa.BigInteger, nullable=False),
        sa.Column("end_s", sa.BigInteger, nullable=False),
        sa.Column("value", sa.Double, nullable=False),
    ]


def _has_timescale() -> bool:
    connection = op.get_bind()
    installed = sa.text("SELECT 1 FROM pg_extension WHERE extname = 'timescaledb'")
    return connection.dialect.name == "postgresql" and bool(connection.scalar(installed))
