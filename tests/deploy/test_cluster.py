"""The chart and the guide's commands, against a real API server."""

import json
import shutil
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.deploy import chart
from tests.deploy.cluster import control_plane
from tests.deploy.programs import SERVICES, attempt, blocks, new_checkout
from tests.support.servers import wait_until

_, _, MAKE_NAMESPACE, STORE_SECRETS, INSTALL = blocks("deployment", "Kubernetes")
APPLY = ("apply", "--server-side", "--warnings-as-errors", "--dry-run=server", "--filename", "-")

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return new_checkout(tmp_path_factory.mktemp("cluster"))


@pytest.fixture(scope="module")
def cluster(folder, authority):
    with control_plane(folder, authority) as cluster:
        follow(MAKE_NAMESPACE + STORE_SECRETS, cluster, folder)
        wait_until(lambda: cluster.get("serviceaccounts"), "the controllers")
        yield cluster


def follow(commands, cluster, folder):
    done = attempt("bash", "-e", "-o", "pipefail", "-c", commands, env=cluster.env, cwd=folder)
    assert (done.returncode, done.stderr) == (0, "")


def apply(cluster, objects):
    listed = {"apiVersion": "v1", "kind": "List", "items": objects}
    return cluster.kubectl(*APPLY, input=json.dumps(listed))


def as_pod(name, template):
    metadata = {**template["metadata"], "name": name}
    return {**template, "apiVersion": "v1", "kind": "Pod", "metadata": metadata}


@pytest.mark.parametrize("values", [{}, chart.EVERYTHING], ids=["example", "everything"])
def test_a_restricted_namespace_admits_every_object_and_pod_without_a_warning(cluster, values):
    objects = chart.render(values)
    objects += [as_pod(*each) for each in chart.pods(objects).items()]
    done = apply(cluster, objects)
    assert (done.returncode, done.stderr) == (0, "")
    assert len(done.stdout.splitlines()) == len(objects)


def test_that_namespace_objects_to_a_pod_that_may_run_as_root(cluster):
    deployment = chart.of_kind(chart.render(), "Deployment")["twin"]
    del deployment["spec"]["template"]["spec"]["securityContext"]["runAsNonRoot"]
    assert "would violate PodSecurity" in apply(cluster, [deployment]).stderr
    assert "forbidden" in apply(cluster, [as_pod("twin", deployment["spec"]["template"])]).stderr


def components(objects):
    return Counter(each["metadata"]["labels"][chart.COMPONENT] for each in objects)


def release(cluster, folder, while_migrating):
    """Plays the node's part for the migration's pod."""

    def migration():
        assert not helm.done(), helm.result()
        return [
            pod["metadata"]["name"]
            for pod in cluster.get("pods")
            if "migration" in components([pod]) and pod["status"]["phase"] == "Pending"
        ]

    with ThreadPoolExecutor() as background:
        helm = background.submit(follow, INSTALL.replace("30m", "3m"), cluster, folder)
        [name] = wait_until(migration, "the migration's pod")
        seen = while_migrating()
        succeeded = json.dumps({"status": {"phase": "Succeeded"}})
        cluster.kubectl("patch", "pod", name, "--subresource", "status", "--patch", succeeded)
        helm.result()
    return seen


def test_the_guide_installs_and_upgrades_with_the_migration_first(cluster, folder):
    shutil.copy(chart.EXAMPLE, folder / "values.yaml")
    seen = release(cluster, folder, lambda: cluster.get("deployments,networkpolicies"))
    assert components(seen) == {"migration": 1}
    replicas = Counter(SERVICES * 2)
    wait_until(lambda: components(cluster.get("pods")) >= replicas, "the services' pods")
    wait_until(
        lambda: [b["status"]["expectedPods"] for b in cluster.get("pdb")] == [2] * 4, "the budgets"
    )

    with (folder / "values.yaml").open("a") as values:
        values.write(f"policy: {json.dumps(chart.EVERYTHING['policy'])}\n")
    follow(STORE_SECRETS, cluster, folder)
    assert components(release(cluster, folder, lambda: cluster.get("rs"))) == Counter(SERVICES)
    replaced = Counter([*SERVICES, "governance"])
    wait_until(lambda: components(cluster.get("rs")) == replaced, "governance's new pods")

    follow("helm uninstall gridwarden --namespace gridwarden --wait", cluster, folder)
    assert components(cluster.get("deployments,cronjobs,pvc")) == {"witness": 1}
    [claim] = cluster.get("pvc")
    assert "deletionTimestamp" not in claim["metadata"]
    release(cluster, folder, list)
    assert [each["metadata"]["uid"] for each in cluster.get("pvc")] == [claim["metadata"]["uid"]]
