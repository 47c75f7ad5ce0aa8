"""Compiling the page's Python ahead of time, with Node, and keeping the result on disk."""

import contextlib
import hashlib
import json
import logging
import os
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from pathlib import Path

from kabe_rules.text.files import package_folder
from kabe_server.export.site.modules import Module

SCRIPT = Path(__file__).with_name("precompile.cjs")
NODE_SECONDS = 300

log = logging.getLogger(__name__)
_running: set[subprocess.Popen[bytes]] = set()
_stopping = threading.Event()


def brython_path() -> Path:
    return package_folder("brython") / "data" / "brython.js"


def precompiled(modules: Sequence[Module]) -> dict[str, str]:
    """Return JavaScript by module name, for as many modules as the cache or Node can give."""
    cache = _Cache()
    found = {module.name: code for module in modules if (code := cache.read(module))}
    missing = [module for module in modules if module.name not in found]
    for module, code in zip(missing, _run_node(missing), strict=False):
        cache.write(module, code)
        found[module.name] = code
    return found


def _run_node(modules: Sequence[Module]) -> list[str]:
    node = shutil.which("node")
    if not modules or node is None:
        return []
    job = json.dumps([[module.name, module.lean_source(), module.is_package] for module in modules])
    errors = b""
    try:
        with _started([node, SCRIPT, brython_path()]) as process:
            output, errors = process.communicate(job.encode(), NODE_SECONDS)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, node)
        return list(json.loads(output))
    except (OSError, ValueError, subprocess.SubprocessError) as error:
        if not _stopping.is_set():
            log.warning("Node failed, so the page runs from source: %s %r", error, errors[-500:])
        return []


def stop_precompiling() -> None:
    """Kill any Node that is at work, and any that starts later, because this process is about to end."""
    _stopping.set()
    for process in list(_running):
        process.kill()


@contextlib.contextmanager
def _started(command: Sequence[str | Path]) -> Iterator[subprocess.Popen[bytes]]:
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as process:
        _running.add(process)
        try:
            if _stopping.is_set():
                process.kill()
            yield process
        finally:
            process.kill()
            _running.remove(process)


class _Cache:
    """The compiled modules, each in a file named for all that went into it. A disk error is ignored."""

    def __init__(self) -> None:
        home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111  (never raises)
        self._folder = Path(os.environ.get("KABE_SITE_CACHE") or Path(home, "kabe", "site"))
        tools = SCRIPT.read_bytes() + Path(__file__).with_name("modules.py").read_bytes()
        self._toolchain = version("brython").encode() + tools

    def read(self, module: Module) -> str | None:
        try:
            return self._path(module).read_text("utf-8")
        except (OSError, UnicodeError):
            return None

    def write(self, module: Module, code: str) -> None:
        with contextlib.suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            for outdated in self._folder.glob(f"{module.name}-*.js"):
                outdated.unlink(missing_ok=True)
            # Another process may be reading, so the file appears whole or not at all.
            with tempfile.TemporaryDirectory(dir=self._folder) as scratch:
                draft = Path(scratch, "draft")
                draft.write_text(code, "utf-8")
                draft.replace(self._path(module))

    def _path(self, module: Module) -> Path:
        key = hashlib.sha256(self._toolchain + repr(module).encode()).hexdigest()[:24]
        return self._folder / f"{module.name}-{key}.js"
