from gridwarden_gateway.app import create_app
from gridwarden_gateway.settings import GatewaySettings
from gridwarden_runtime.serving import serve

serve("gateway", GatewaySettings, create_app)
