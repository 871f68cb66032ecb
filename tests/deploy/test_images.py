import re
import sys
from fnmatch import fnmatch
from importlib.metadata import packages_distributions
from importlib.util import find_spec
from pathlib import Path

import grimp
import httpx
import pytest
from packaging.utils import canonicalize_name

from tests.deploy import compose, images
from tests.deploy.programs import ROOT, SERVICES, attempt, run
from tests.deploy.shift import Shift

COMMANDS = ("import_", "sync", "train", "network.check", "network.export")
JOBS = {
    "audit": ["gridwarden_audit.witness.__main__"],
    "twin": ["gridwarden_cli.main", *(f"gridwarden_cli.commands.{name}" for name in COMMANDS)],
}
FOREIGN = {
    "gateway": {"sqlalchemy", "redis", "numpy"},
    "governance": {"numpy", "pandapower"},
    "twin": {"redis", "pyjwt"},
    "audit": {"redis", "numpy"},
}


def pins(path):
    return set(re.findall(r"^([\w.-]+)==(\S+)", (ROOT / path).read_text(), re.MULTILINE))


@pytest.fixture(scope="module")
def imports():
    packages = [f"gridwarden_{name}" for name in (*SERVICES, "cli", "contracts", "runtime")]
    return grimp.build_graph(*packages, include_external_packages=True, cache_dir=None)


@pytest.fixture(scope="module")
def distributions():
    return {k: set(map(canonicalize_name, v)) for k, v in packages_distributions().items()}


@pytest.mark.parametrize("service", SERVICES)
def test_an_image_is_pinned_to_what_the_tests_run_on(service):
    file = f"{service}-service/requirements.txt"
    assert len(pins(file)) == len((ROOT / file).read_text().splitlines())
    assert pins(file) - pins("requirements.lock") == set(), "pin-requirements.sh"
    assert not dict(pins(file)).keys() & {*FOREIGN[service], "pytest"}
    assert all("@sha256:" in base for base in images.given(service, "FROM"))
    assert images.given(service, "USER") == ["10001:10001"]


@pytest.mark.parametrize("service", SERVICES)
def test_an_image_holds_all_that_its_programs_import(service, imports, distributions):
    programs = [f"gridwarden_{service}.__main__", *JOBS.get(service, ())]
    needed = set().union(programs, *map(imports.find_upstream_modules, programs))
    copied = [ROOT / source for source in images.copied(service)]
    pinned = dict(pins(f"{service}-service/requirements.txt")).keys()

    def is_held(module):
        if module.startswith("gridwarden_"):
            return any(map(Path(find_spec(module).origin).is_relative_to, copied))
        return module in sys.stdlib_module_names or pinned & distributions[module]

    assert {module for module in needed if not is_held(module)} == set()


@pytest.mark.parametrize("service", SERVICES)
def test_the_build_context_admits_what_is_copied_and_no_secret(service):
    rules = (ROOT / ".dockerignore").read_text().splitlines()
    assert "*" in rules

    def is_admitted(path):
        within = [path, *map(str, Path(path).parents)]
        return any(fnmatch(each, r[1:]) for r in rules if r.startswith("!") for each in within)

    assert all(map(is_admitted, images.copied(service)))
    private = (".env", "secrets/audit.key", "backup.dump", "services/gridwarden_evaluation")
    assert not any(map(is_admitted, private))


@pytest.mark.slow
def test_the_images_steps_give_a_working_product(checkout, provider, authority):
    stages = {name: images.replay(name, checkout / "images" / name) for name in SERVICES}
    for name, stage in stages.items():
        own = {"contracts", "runtime", name, *(["cli"] if name == "twin" else [])}
        packages = stage.root.glob("venv/lib/*/site-packages/gridwarden_*")
        assert {path.name.removeprefix("gridwarden_") for path in packages} == own
        env = {**images.environment(name), "PATH": stage.path, "HOME": str(checkout)}
        # The distribution's own list of dependencies is that of all four services.
        faults = attempt("pip", "check", env=env).stdout.splitlines()
        assert [fault for fault in faults if not fault.startswith("gridwarden ")] == []
        bare = attempt("python", "-m", f"gridwarden_{name}", env=env, cwd=stage.workdir)
        assert bare.returncode == 1
        assert "GRIDWARDEN_" in bare.stderr

    compose.trust(checkout, provider, authority)
    paths = {name: stage.path for name, stage in stages.items()}
    with (
        compose.new_postgres(checkout) as port,
        compose.up(compose.host(checkout, port, paths)) as host,
    ):
        shift = Shift(host, provider)
        shift.work()
        host.run("witness")
        assert "<html" in httpx.get(host.url, trust_env=False, follow_redirects=True).text

        def gridwarden(*words):
            return run("gridwarden", *words, env=host.environment("twin"), cwd=checkout)

        listed = gridwarden("--help").partition("Commands:")[2].strip().splitlines()
        assert [line.split()[0] for line in listed] == ["import", "network", "sync", "train"]
        gridwarden("network", "check", ROOT / "tests/twin/network_files/cases/triangle.uct")
        rows = "".join(f"2020-07-31T{hour:02}:00:00+03:00,{7000 + hour}\n" for hour in range(24))
        (checkout / "load.csv").write_text(f"time,Demand\n{rows}")
        gridwarden("import", "load.csv", "--column", "Demand=load.actual")
        assert shift.peak_mw() == 7023
