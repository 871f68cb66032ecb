from gridwarden_governance.app import create_app
from gridwarden_governance.settings import GovernanceSettings
from gridwarden_governance.tables import migrate, turns
from gridwarden_runtime.migration_job import APPEND, APPEND_AND_AMEND, MigrationJob
from gridwarden_runtime.serving import serve

MIGRATION = MigrationJob(migrate, APPEND_AND_AMEND, {turns.name: APPEND})

if __name__ == "__main__":
    serve("governance", GovernanceSettings, create_app, MIGRATION)
