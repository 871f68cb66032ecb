"""Finds out before an evaluation, and not from a hundred failed runs, that there is no model."""

from gridwarden_evaluation.harness.stack import Stack
from gridwarden_gateway.model_servers import Message, ModelError, ModelServer
from gridwarden_gateway.model_servers.ollama import Ollama
from gridwarden_gateway.model_servers.openai import OpenAiCompatible
from gridwarden_runtime.errors import UnavailableError


def connect(stack: Stack) -> ModelServer:
    settings = stack.gateway_settings
    kind = Ollama if settings.model_api == "ollama" else OpenAiCompatible
    return kind(settings, stack.hostile if stack.setup.planner == "hostile" else None)


async def require(stack: Stack) -> None:
    if not stack.setup.needs_model:
        return
    server, settings = connect(stack), stack.gateway_settings
    try:
        if settings.model_api == "ollama":
            await server.warm_up()
        else:
            await server.complete(
                [Message(role="user", content="Reply with the word ready.")], None
            )
    except ModelError as error:
        raise UnavailableError(
            f"The model {settings.model} does not answer at {settings.model_url}: {error}"
        ) from None
    finally:
        await server.close()
