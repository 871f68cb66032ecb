import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _session_id() -> sa.Column[str]:
    parent = sa.ForeignKey("governance_sessions.session_id")
    return sa.Column("session_id", sa.String, parent, nullable=False, index=True)


def upgrade() -> None:
    op.create_table(
        "governance_sessions",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("session_id", sa.String, nullable=False, unique=True),
        sa.Column("user", sa.String, nullable=False, index=True),
        sa.Column("title", sa.String),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "governance_turns",
        sa.Column("number", sa.Integer, primary_key=True),
        _session_id(),
        sa.Column("turn", sa.Text, nullable=False),
        sa.Column("reading", sa.Text),
        sa.Column("retry_key", sa.String, unique=True),
        sa.Column("retry_request", sa.String),
    )
    suspension = op.create_table(
        "governance_suspension", sa.Column("suspended", sa.String, primary_key=True)
    )
    op.bulk_insert(suspension, [{"suspended": "nothing"}])
    op.create_table(
        "governance_proposals",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("proposal_id", sa.String, nullable=False, unique=True),
        _session_id(),
        *(
            sa.Column(name, sa.String, nullable=False)
            for name in ("run_id", "call_id", "proposed_by", "planner", "tool", "status")
        ),
        sa.Column("args", sa.JSON, nullable=False),
        sa.Column("description", sa.Text, nullable=False),
        sa.Column("basis", sa.JSON, nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("decided_by", sa.String),
        sa.Column("decided_at", sa.DateTime(timezone=True)),
        sa.Column("decided_in", sa.String),
        sa.Column("end_recorded", sa.Boolean, nullable=False, index=True),
    )
