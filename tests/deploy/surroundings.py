"""What a site provides: a certificate authority, an identity provider, PostgreSQL and Redis."""

import json
import shutil
import socket
import ssl
import subprocess
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import jwt
from cryptography.hazmat.primitives.asymmetric import ec

from tests.deploy.programs import attempt, find, run
from tests.support import servers

AUDIENCE = "gridwarden"


class Authority:
    """Its one server certificate is good for localhost, and not for 127.0.0.1."""

    def __init__(self, folder):
        self.ca, self.certificate, self.key = (folder / n for n in ("ca.crt", "tls.crt", "tls.key"))
        new = "openssl req -x509 -noenc -days 2 -newkey rsa:2048"
        for rest in (
            "-subj /CN=authority -keyout ca.key -out ca.crt -addext keyUsage=keyCertSign",
            "-subj /CN=localhost -keyout tls.key -out tls.crt -CA ca.crt -CAkey ca.key "
            "-addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE",
        ):
            run(*new.split(), *rest.split(), cwd=folder)


class Provider:
    """Only publishes its key, over TLS. Sign-in has tests of its own."""

    def __init__(self, issuer):
        self.issuer, self.key = issuer, ec.generate_private_key(ec.SECP256R1())

    def token(self, role):
        claims = {"iss": self.issuer, "aud": AUDIENCE, "exp": time.time() + 3600}
        return jwt.encode({**claims, "sub": role, "roles": [role]}, self.key, "ES256")


@contextmanager
def identity_provider(folder, authority):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(authority.certificate, authority.key)
        server.socket = context.wrap_socket(server.socket, server_side=True)
        provider = Provider(f"https://localhost:{server.server_port}")
        key = jwt.algorithms.ECAlgorithm.to_jwk(provider.key.public_key(), as_dict=True)
        (folder / "keys").write_text(json.dumps({"keys": [key]}))
        (folder / ".well-known").mkdir()
        discovery = {"issuer": provider.issuer, "jwks_uri": f"{provider.issuer}/keys"}
        (folder / ".well-known/openid-configuration").write_text(json.dumps(discovery))
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield provider
        finally:
            server.shutdown()


@contextmanager
def postgres(password, authority=None):
    """Yields the port of a server that asks for passwords.

    With an authority it is like a managed one: TLS only, and `administrator` is no superuser.
    """
    with servers.postgres() as url:
        psql = partial(run, "psql", "-XAt", "-v", "ON_ERROR_STOP=1", f"{url}/postgres")
        data = Path(psql(input="SHOW data_directory").strip())
        if authority:
            for source, name in (
                (authority.certificate, "server.crt"),
                (authority.key, "server.key"),
            ):
                shutil.chown(shutil.copy(source, data / name), data.owner())
        rule = "hostssl" if authority else "host"
        (data / "pg_hba.conf.new").write_text(f"{rule} all all 127.0.0.1/32 scram-sha-256\n")
        (data / "pg_hba.conf.new").replace(data / "pg_hba.conf")
        psql(
            input=f"""ALTER ROLE postgres PASSWORD '{password}';
            CREATE ROLE administrator LOGIN CREATEDB CREATEROLE PASSWORD '{password}';
            ALTER SYSTEM SET ssl = {bool(authority)}; SELECT pg_reload_conf();"""
        )
        servers.wait_until(
            lambda: attempt("psql", "-Xw", f"{url}/postgres", "-c", "").returncode, "the new rules"
        )
        yield int(url.rpartition(":")[2])


@contextmanager
def redis(password, authority):
    port = servers.free_port()
    command = [find("redis-server"), "--bind", "127.0.0.1", "--port", "0", "--save", ""]
    command += ["--tls-port", str(port), "--tls-auth-clients", "no", "--requirepass", password]
    command += ["--tls-cert-file", authority.certificate, "--tls-key-file", authority.key]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            wait_for_port(port)
            yield port
        finally:
            server.kill()


def wait_for_port(port):
    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    servers.wait_until(listens, f"port {port}")
