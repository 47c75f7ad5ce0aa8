"""Install Kabe outside the checkout, from a wheel and from a git URL, and use it there.

The wheel is built with the C compiler, and the git URL is installed as if there were none.
`make check-install` runs this. It needs a package index, so it is not part of `make test`.
"""

import os
import re
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path

from tests.live_server import PATIENCE, free_port, wait_for

PROJECT = Path(__file__).parent.parent
LOCK = ["--constraint", PROJECT / "requirements.lock"]
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
LIST_MESSAGES = """
from kabe_rules.text.files import package_folder
for package in ("kabe_rules", "kabe_engine", "kabe_server", "kabe_web"):
    folder = package_folder(package)
    print(package, sorted(str(path.relative_to(folder)) for path in folder.rglob("messages.*.toml")))
"""
"""An installation must have the same files of messages as the checkout."""
ASK_IF_COMPILED = "from kabe_engine.kinds.nurikabe.solver.compiled import IS_COMPILED; print(IS_COMPILED)"


def fetch(url, body=None):
    with DIRECT.open(url, body, timeout=PATIENCE) as reply:
        return reply.read().decode(errors="replace")


def is_up(server, url):
    assert server.poll() is None, "the server exited"
    try:
        return fetch(f"{url}/healthz")
    except OSError:
        return False


def use(folder, is_compiled):
    answer = subprocess.check_output([folder / "venv/bin/python", "-c", ASK_IF_COMPILED], text=True)
    assert answer.strip() == str(is_compiled), f"expected IS_COMPILED to be {is_compiled}"
    kabe = folder / "venv/bin/kabe"
    assert b"unique" in subprocess.check_output([kabe, "solve", "4x2:2c.b11:d.1"], cwd=folder)
    listing = [folder / "venv/bin/python", "-c", LIST_MESSAGES]
    assert subprocess.check_output(listing, cwd=folder) == subprocess.check_output(
        [sys.executable, *listing[1:]]
    )
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    command = ["env", "KABE_DAILY_AHEAD=0", "KABE_WORKERS=1", kabe, "serve", "--port", str(port)]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as server:
        try:
            wait_for(lambda: is_up(server, url), "the server")
            for page in ("/", "/docs"):
                files = re.findall(r'<(?:script|link)[^>]* (?:src|href)="([^"]+)"', fetch(url + page))
                assert files
                assert all(fetch(f"{url}/{name.lstrip('/')}") for name in files)
            assert '"unique"' in fetch(f"{url}/solve", b"2x2:4c")
            assert '"puzzle"' in fetch(f"{url}/puzzles/double-choco/1")
            assert '"puzzle"' in fetch(f"{url}/daily/nurikabe")
            assert fetch(f"{url}/puzzles/nurikabe/1/ratings")
        finally:
            server.terminate()


def main():
    with tempfile.TemporaryDirectory(prefix="kabe-install-") as name:
        folder = Path(name)
        build = ["wheel", "--quiet", "--no-deps", "--wheel-dir", folder, PROJECT]
        subprocess.run([sys.executable, "-m", "pip", *build], check=True)
        venv.create(folder / "venv", with_pip=True)
        pip = [folder / "venv/bin/python", "-m", "pip", "--quiet"]
        wheel, no_compiler = next(folder.glob("kabe-*.whl")), os.environ | {"CC": str(folder / "missing-cc")}
        for source in (wheel, f"git+{PROJECT.resolve().as_uri()}"):
            subprocess.run([*pip, "install", *LOCK, source], check=True, cwd=folder, env=no_compiler)
            use(folder, is_compiled=source is wheel)
            subprocess.run([*pip, "uninstall", "--yes", "kabe"], check=True, cwd=folder)
            print(f"Installed and used: {Path(source).name if isinstance(source, Path) else 'the git URL'}")


if __name__ == "__main__":
    main()
