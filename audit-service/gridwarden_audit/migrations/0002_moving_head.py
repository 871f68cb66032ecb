"""The database moves the head with each event, and refuses an event that does not follow it.

An append then needs one statement. A line ends in "prev":"…","hash":"…"}, so both hashes are at a
fixed distance from its end.
"""

from alembic import op

revision = "0002"
down_revision = "0001"

_POSTGRES = (
    """
    CREATE OR REPLACE FUNCTION audit_extend() RETURNS trigger LANGUAGE plpgsql AS $$
    DECLARE tail text := right(NEW.line, 140);
    BEGIN
        UPDATE audit_head SET seq = NEW.seq, hash = substr(tail, 75, 64)
        WHERE seq = NEW.seq - 1 AND hash = left(tail, 64);
        IF NOT FOUND THEN
            RAISE check_violation USING MESSAGE = 'the event does not follow the head';
        END IF;
        RETURN NEW;
    END $$""",
    """
    CREATE OR REPLACE TRIGGER audit_extend BEFORE INSERT ON audit_events
    FOR EACH ROW EXECUTE FUNCTION audit_extend()""",
)
_SQLITE = (
    """
    CREATE TRIGGER IF NOT EXISTS audit_extend BEFORE INSERT ON audit_events BEGIN
        SELECT RAISE(ABORT, 'the event does not follow the head') WHERE NOT EXISTS (
            SELECT 1 FROM audit_head WHERE seq = NEW.seq - 1 AND hash = substr(NEW.line, -140, 64)
        );
        UPDATE audit_head SET seq = NEW.seq, hash = substr(NEW.line, -66, 64);
    END""",
)


def upgrade() -> None:
    for statement in _POSTGRES if op.get_bind().dialect.name == "postgresql" else _SQLITE:
        op.execute(statement)
