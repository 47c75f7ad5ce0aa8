"""The build's one extra step: compiling the solvers' inner loops with mypyc, if that is possible.

With no C compiler, or with KABE_COMPILE=0, the build goes on and Kabe runs from its plain source.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGES = "kabe_engine/kinds/*/solver/compiled"
SETUP = """
import sys
from mypyc.build import mypycify
from setuptools import setup

extensions = mypycify(sys.argv[2:], group_name=sys.argv[1], debug_level="0")
if sys.platform == "linux":  # or the compiler would not inline one function into another
    extensions[0].extra_compile_args.append("-fno-semantic-interposition")
setup(packages=[], ext_modules=extensions, script_args=["--quiet", "build_ext", "--inplace"])
"""


def extensions_in(folder: Path) -> list[Path]:
    return [*folder.glob("*.so"), *folder.glob("*.pyd")]


class CompileHook(BuildHookInterface):  # type: ignore[type-arg]
    """Adds the compiled modules to a wheel, or puts them beside their source for an editable install."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = Path(tempfile.mkdtemp(prefix="kabe-build-"))
        backend = Path(self.root, "backend")
        for source in sorted(backend.glob(PACKAGES)):
            self._add(source, source.relative_to(backend), version, build_data)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self._scratch)

    def _add(self, source: Path, package: Path, version: str, build_data: dict[str, Any]) -> None:
        built = [] if os.environ.get("KABE_COMPILE") == "0" else self._compile(source, package)
        if version == "editable":
            for stale in extensions_in(source):
                stale.unlink()
            for file in built:
                shutil.copy(file, source)
        elif built:
            build_data["force_include"] |= {str(file): (package / file.name).as_posix() for file in built}
            build_data.update(infer_tag=True, pure_python=False)

    def _compile(self, source: Path, package: Path) -> list[Path]:
        """Compile a copy of the package, under empty parents so that mypyc reads nothing else."""
        copy = self._scratch / package
        copy.mkdir(parents=True)
        for folder in (package, *package.parents[:-1]):
            (self._scratch / folder / "__init__.py").touch()
        modules = [file for file in sorted(source.glob("*.py")) if file.name != "__init__.py"]
        for file in modules:
            shutil.copy(file, copy)
        group = ".".join([*package.parts, "shared"])
        command = [sys.executable, "-c", SETUP, group, *[str(package / file.name) for file in modules]]
        done = subprocess.run(command, cwd=self._scratch, capture_output=True, text=True, check=False)
        if done.returncode:
            self.app.display_warning(f"Kabe will run uncompiled, because:\n{done.stdout}{done.stderr}")
            return []
        return extensions_in(copy)
