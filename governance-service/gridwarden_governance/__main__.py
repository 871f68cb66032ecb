from gridwarden_governance.app import create_app
from gridwarden_governance.settings import GovernanceSettings
from gridwarden_runtime.serving import serve

serve("governance", GovernanceSettings, create_app)
