"""A mypy plugin that reads only those modules of an SDK that the checked code may use.

mypy reads every module that a package's root imports, and an SDK may have hundreds. This turns
those imports off, and gives each file the modules whose names it has after a dot. It can only make
mypy faster: a module that it missed would be reported as missing.
"""

import re
from pathlib import Path

from mypy.nodes import MypyFile
from mypy.options import Options
from mypy.plugin import Plugin, ReportConfigContext

_ATTRIBUTE = re.compile(rb"\.[\s\\]*(\w+)")
_IMPORT_PRIORITY = 10


class ModulesInUse(Plugin):
    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self._packages = {"pentaform"}
        self._on_demand: list[tuple[bytes, str]] = []
        # The daemon reads an SDK once, and does not ask again when a file is edited.
        if options.fine_grained_incremental:
            return
        for folder in options.mypy_path:
            for root in sorted(Path(folder).glob("pentaform_*/__init__.pyi")):
                package = root.parent.name
                self._packages.add(package)
                options.always_true.append(f"_{package}_on_demand")
                names = sorted(stub.parent.name for stub in root.parent.glob("*/__init__.pyi"))
                self._on_demand += [(name.encode(), f"{package}.{name}") for name in names]
        # An editor may have a file's unsaved text checked in its place.
        self._shadows = {Path(file).resolve(): text for file, text in options.shadow_file or ()}

    def get_additional_deps(self, file: MypyFile) -> list[tuple[int, str, int]]:
        if not self._on_demand or not self._may_use_sdks(file.fullname, file.path):
            return []
        path = Path(self._shadows.get(Path(file.path).resolve(), file.path))
        words = set(_ATTRIBUTE.findall(path.read_bytes())) if path.is_file() else None
        used = (module for name, module in self._on_demand if words is None or name in words)
        return [(_IMPORT_PRIORITY, module, -1) for module in used]

    def report_config_data(self, ctx: ReportConfigContext) -> list[str] | None:
        """Makes mypy look at unchanged code again when an SDK gains a module."""
        if not self._may_use_sdks(ctx.id, ctx.path):
            return None
        return [module for _, module in self._on_demand]

    def _may_use_sdks(self, module: str, path: str) -> bool:
        return module.partition(".")[0] not in self._packages and "typeshed" not in Path(path).parts


def plugin(_version: str) -> type[Plugin]:
    return ModulesInUse
