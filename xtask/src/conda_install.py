"""Installs conda-forge packages into a folder, with no conda or micromamba: PREFIX SPEC..."""

import asyncio
import os
import sys

from rattler import VirtualPackage, install, solve


async def main(prefix: str, specs: list[str]) -> None:
    records = await solve(["conda-forge"], specs, virtual_packages=VirtualPackage.detect())
    await install(records, target_prefix=prefix, show_progress=False)


asyncio.run(main(sys.argv[1], sys.argv[2:]))
# Skips the interpreter's shutdown, as rattler's threads are still running.
os._exit(0)
