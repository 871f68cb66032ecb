from gridwarden_audit.app import create_app
from gridwarden_audit.settings import AuditSettings
from gridwarden_audit.trail import head, migrate
from gridwarden_runtime.migration_job import AMEND, APPEND, MigrationJob
from gridwarden_runtime.serving import serve

MIGRATION = MigrationJob(migrate, APPEND, {head.name: AMEND})

if __name__ == "__main__":
    serve("audit", AuditSettings, create_app, MIGRATION)
