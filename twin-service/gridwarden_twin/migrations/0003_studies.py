import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "twin_network_in_use",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("settings", sa.JSON, nullable=False),
    )
    op.create_table(
        "twin_studies",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("proposal_id", sa.String, nullable=False, unique=True),
        sa.Column("time", sa.DateTime(timezone=True), nullable=False),
        sa.Column("user", sa.String, nullable=False),
        sa.Column("tool", sa.String, nullable=False),
        sa.Column("args", sa.JSON, nullable=False),
        sa.Column("network_hash", sa.String, nullable=False),
        sa.Column("outcome", sa.JSON, nullable=False),
    )
    op.create_table(
        "twin_notifications",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("fingerprint", sa.String, nullable=False, unique=True),
        sa.Column("study_id", sa.Integer, sa.ForeignKey("twin_studies.id"), nullable=False),
        sa.Column("severity", sa.String, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("time", sa.DateTime(timezone=True), nullable=False),
        sa.Column("element", sa.String),
        sa.Column("message", sa.String, nullable=False),
        sa.Column("acknowledged_by", sa.String),
        sa.Column("acknowledged_at", sa.DateTime(timezone=True)),
    )
