import asyncpg
import pytest

from gridwarden_evaluation.benchmarks import ingest


@pytest.mark.slow
async def test_the_benchmark_runs_and_leaves_the_server_as_it_was(
    new_postgres_database, tmp_path, monkeypatch
):
    monkeypatch.setattr(ingest, "SCALE", 2)
    monkeypatch.setattr(ingest, "QUERIES", 4)
    url = await new_postgres_database()

    figures = [each async for each in ingest.measure(url, tmp_path, None, 1, step_minutes=60)]
    assert [figure.unit for figure in figures] == ["times"] * 3 + ["MiB"] + ["times"] * 2
    assert figures[0].detail.startswith("17,520 samples")

    server = await asyncpg.connect(url)
    left = await server.fetch(
        "SELECT datname FROM pg_database WHERE datname LIKE 'gridwarden_bench%' "
        "UNION SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    )
    await server.close()
    assert left == []
