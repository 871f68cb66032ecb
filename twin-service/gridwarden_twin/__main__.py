from gridwarden_runtime.serving import serve
from gridwarden_twin.app import create_app
from gridwarden_twin.settings import TwinServiceSettings

if __name__ == "__main__":
    serve("twin", TwinServiceSettings, create_app)
