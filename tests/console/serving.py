"""The in-process stack behind a real port, for a browser and for other programs."""

import asyncio
import socket
from contextlib import asynccontextmanager, nullcontext

import uvicorn

from tests.console.api_types import NODE_MODULES
from tests.support.servers import absent


class _Server(uvicorn.Server):
    capture_signals = nullcontext


@asynccontextmanager
async def served(stack, **changes):
    """Yields the stack's client, with the gateway's address as `url`."""
    async with stack.client(**changes) as client:
        config = uvicorn.Config(client.gateway, lifespan="off", ws="none", log_config=None)
        server, listener = _Server(config), socket.create_server(("127.0.0.1", 0))
        client.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        serving = asyncio.create_task(server.serve([listener]))
        try:
            yield client
        finally:
            server.should_exit = True
            await serving


def node_package(path):
    return found if (found := NODE_MODULES / path).exists() else absent(f"{path} (npm ci)")


async def run(*command, **options):
    """Runs a program while this process keeps serving, and gives its output."""
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT}
    process = await asyncio.create_subprocess_exec(*command, **pipes, **options)
    try:
        output, _ = await asyncio.wait_for(process.communicate(), 1800)
    finally:
        if process.returncode is None:
            process.kill()
    assert process.returncode == 0, output.decode()
    return output.decode()
