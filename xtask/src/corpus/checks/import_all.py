"""Imports every module of the packages in the given folders, and gets every name in them."""

import importlib
import sys
from pathlib import Path

# In a package with no more modules than this, each is imported as if it were the first.
FEW = 100


def main() -> int:
    failed = False
    for folder in map(Path, sys.argv[1:]):
        files = sorted(folder.rglob("*.py"))
        for file in files:
            if len(files) <= FEW:
                forget(folder.name)
            try:
                load(file.relative_to(folder.parent))
            except Exception as error:
                print(f"{file}: {error!r}")
                failed = True
    return int(failed)


def forget(package: str) -> None:
    for name in [name for name in sys.modules if name.split(".")[0] == package]:
        del sys.modules[name]


def load(file: Path) -> None:
    path = file.parent if file.stem == "__init__" else file.with_suffix("")
    module = importlib.import_module(".".join(path.parts))
    for name in dir(module):
        getattr(module, name)


sys.exit(main())
