"""A Kubernetes control plane on loopback. It has no node, so its pods stay pending."""

import json
import secrets
import ssl
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import httpx

from tests.deploy.programs import attempt, find
from tests.support.servers import free_port, wait_until


class Cluster:
    def __init__(self, folder):
        self.env = {"KUBECONFIG": str(folder / "kubeconfig"), "HOME": str(folder)}

    def kubectl(self, *words, **options):
        return attempt("kubectl", "--namespace", "gridwarden", *words, env=self.env, **options)

    def get(self, kind):
        done = self.kubectl("get", kind, "--output", "json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)["items"]


@contextmanager
def _started(folder, program, **flags):
    command = [find(program), *(f"--{k.replace('_', '-')}={v}" for k, v in flags.items())]
    with (
        (folder / f"{program}.log").open("wb") as log,
        subprocess.Popen(command, stdout=log, stderr=log, env={}) as process,
    ):
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def control_plane(folder, authority):
    store, peer = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
    port, token, cluster = free_port(), secrets.token_hex(), Cluster(folder)
    (folder / "tokens.csv").write_text(f"{token},administrator,1,system:masters\n")
    server = {"server": f"https://localhost:{port}", "certificate-authority": str(authority.ca)}
    kubeconfig = {
        "clusters": [{"name": "test", "cluster": server}],
        "users": [{"name": "test", "user": {"token": token}}],
        "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
        "current-context": "test",
    }
    (folder / "kubeconfig").write_text(json.dumps(kubeconfig))
    (folder / "kubeconfig").chmod(0o600)
    with ExitStack() as running:

        def start(program, **flags):
            return running.enter_context(_started(folder, program, **flags))

        start(
            "etcd",
            data_dir=folder / "etcd",
            listen_client_urls=store,
            advertise_client_urls=store,
            listen_peer_urls=peer,
            initial_advertise_peer_urls=peer,
            initial_cluster=f"default={peer}",
        )
        api = start(
            "kube-apiserver",
            etcd_servers=store,
            bind_address="127.0.0.1",
            advertise_address="127.0.0.1",
            endpoint_reconciler_type="none",
            secure_port=port,
            tls_cert_file=authority.certificate,
            tls_private_key_file=authority.key,
            token_auth_file=folder / "tokens.csv",
            authorization_mode="RBAC",
            service_cluster_ip_range="10.96.0.0/24",
            service_account_issuer=server["server"],
            service_account_key_file=authority.key,
            service_account_signing_key_file=authority.key,
        )

        def is_ready():
            assert api.poll() is None, (folder / "kube-apiserver.log").read_text()[-2000:]
            with suppress(httpx.TransportError):
                return http.get(f"{server['server']}/readyz").is_success

        trust = ssl.create_default_context(cafile=authority.ca)
        with httpx.Client(verify=trust, trust_env=False) as http:
            wait_until(is_ready, "the API server", 300)
        start(
            "kube-controller-manager",
            kubeconfig=folder / "kubeconfig",
            controllers="serviceaccount,deployment,replicaset,job,disruption,garbagecollector",
            leader_elect="false",
            secure_port=0,
        )
        yield cluster
