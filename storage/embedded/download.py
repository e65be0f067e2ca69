"""Installs conda-forge's Valkey; run as a script, so that the solver's threads and memory do not stay in the bot."""

import asyncio
import os
import sys
from pathlib import Path


async def _download(prefix: Path, cache: Path) -> None:
    from rattler import Gateway, VirtualPackage, install, solve

    records = await solve(
        ["conda-forge"],
        ["valkey-server >=8"],
        gateway=Gateway(cache_dir=cache / "index"),
        virtual_packages=VirtualPackage.detect(),
    )
    await install(
        records,
        prefix,
        cache_dir=cache / "packages",
        execute_link_scripts=False,
        show_progress=False,
        # Patched into OpenSSL, which the server never uses; a long real path would not fit there.
        alternative_target_prefix="/nonexistent",
    )


if __name__ == "__main__":
    asyncio.run(_download(Path(sys.argv[1]), Path(sys.argv[2])))
    os._exit(0)  # the work is done: do not let native threads race the interpreter's shutdown
