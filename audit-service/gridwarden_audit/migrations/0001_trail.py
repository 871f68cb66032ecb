import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_REFUSAL = "'the audit trail is append-only'"


def upgrade() -> None:
    searchable = ("kind", "session_id", "run_id", "call_id", "user", "tool")
    op.create_table(
        "audit_events",
        sa.Column("seq", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("time", sa.DateTime(timezone=True), nullable=False, index=True),
        *(sa.Column(name, sa.String) for name in searchable),
        sa.Column("key", sa.String, unique=True),
        sa.Column("line", sa.Text, nullable=False),
    )
    for name in ("session_id", "run_id", "call_id"):
        op.create_index(f"ix_audit_events_{name}", "audit_events", [name, "seq"])
    head = op.create_table(
        "audit_head",
        sa.Column("seq", sa.BigInteger, nullable=False),
        sa.Column("hash", sa.String, nullable=False),
    )
    op.bulk_insert(head, [{"seq": 0, "hash": "0" * 64}])

    if op.get_bind().dialect.name == "postgresql":
        op.execute(
            "CREATE FUNCTION audit_refuse() RETURNS trigger LANGUAGE plpgsql AS "
            f"$$ BEGIN RAISE EXCEPTION {_REFUSAL}; END $$"
        )
        op.execute(
            "CREATE TRIGGER audit_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_events "
            "FOR EACH STATEMENT EXECUTE FUNCTION audit_refuse()"
        )
    else:
        for change in ("update", "delete"):
            op.execute(
                f"CREATE TRIGGER audit_no_{change} BEFORE {change} ON audit_events "
                f"BEGIN SELECT RAISE(ABORT, {_REFUSAL}); END"
            )
