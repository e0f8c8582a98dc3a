"""Runs what an asynchronous callback returns."""

import asyncio
import atexit
from collections.abc import Awaitable

# One loop serves every callback, so that they can share clients and tasks.
_runner = asyncio.Runner()
atexit.register(_runner.close)


def complete(pending: Awaitable[object]) -> object:
    async def wait() -> object:
        result: object = pending
        while isinstance(result, Awaitable):
            result = await result
        return result

    return _runner.run(wait())
