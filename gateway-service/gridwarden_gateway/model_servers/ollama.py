"""Ollama's own API. Its OpenAI-style route ignores the context size."""

from typing import Any

from pydantic import BaseModel

from gridwarden_gateway.model_servers import Completion, Message, ModelServer, Written

# By default Ollama unloads a model after five idle minutes, and a control room is often idle.
KEEP_ALIVE = "24h"


class _Chat(BaseModel):
    message: Written
    done_reason: str | None = None


class _Loaded(BaseModel):
    pass


class Ollama(ModelServer):
    async def complete(self, messages: list[Message], schema: dict[str, Any] | None) -> Completion:
        body = {**self._options(), "messages": messages, **({"format": schema} if schema else {})}
        chat = await self._post("/api/chat", body, _Chat)
        return Completion(chat.message.content or "", chat.done_reason == "length")

    async def warm_up(self) -> None:
        await self._post("/api/generate", self._options(), _Loaded)

    def _options(self) -> dict[str, Any]:
        options = {
            "temperature": self._settings.model_temperature,
            "num_ctx": self._settings.model_context_tokens,
            "num_predict": self._settings.model_output_tokens,
        }
        return {"stream": False, "keep_alive": KEEP_ALIVE, "options": options}
