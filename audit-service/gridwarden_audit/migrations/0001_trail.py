from itertools import product

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_APPEND_ONLY = ("audit_events", "audit_checkpoints")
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
    for name in searchable:
        op.create_index(f"ix_audit_events_{name}", "audit_events", [name, "seq"])
    head = op.create_table(
        "audit_head",
        sa.Column("seq", sa.BigInteger, nullable=False),
        sa.Column("hash", sa.String, nullable=False),
    )
    op.bulk_insert(head, [{"seq": 0, "hash": "0" * 64}])
    op.create_table(
        "audit_checkpoints",
        sa.Column("seq", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("hash", sa.String, nullable=False),
        sa.Column("time", sa.String, nullable=False),
        sa.Column("signature", sa.String, nullable=False),
    )

    if op.get_bind().dialect.name == "postgresql":
        op.execute(
            "CREATE FUNCTION audit_refuse() RETURNS trigger LANGUAGE plpgsql AS "
            f"$$ BEGIN RAISE EXCEPTION {_REFUSAL}; END $$"
        )
        for table in _APPEND_ONLY:
            op.execute(
                f"CREATE TRIGGER audit_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON {table} "
                "FOR EACH STATEMENT EXECUTE FUNCTION audit_refuse()"
            )
    else:
        for table, change in product(_APPEND_ONLY, ("update", "delete")):
            op.execute(
                f"CREATE TRIGGER {table}_no_{change} BEFORE {change} ON {table} "
                f"BEGIN SELECT RAISE(ABORT, {_REFUSAL}); END"
            )
