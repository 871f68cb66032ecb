from gridwarden_audit.app import create_app
from gridwarden_audit.settings import AuditSettings
from gridwarden_runtime.serving import serve

serve("audit", AuditSettings, create_app)
