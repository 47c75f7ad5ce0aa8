"""Putting the page's files together."""

import hashlib
import json
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from kabe_rules.kinds.registry import LEVELS, PUZZLE_TYPES
from kabe_rules.text.files import package_folder
from kabe_server.export.site.modules import browser_modules, browser_templates
from kabe_server.export.site.precompiling import brython_path, precompiled


def build_site(api_url: str = "", *, precompile: bool = True) -> dict[str, bytes]:
    """Each file of the page, by its relative path. Those under `assets/` are named for their content.

    The page looks for the API at `api_url`, or else beside itself.
    """
    static = package_folder("kabe_web") / "static"
    boot = (static / "brython_patches.js").read_bytes() + (static / "boot.js").read_bytes()
    contents = {
        "brython.js": brython_path().read_bytes(),
        "app.js": _app_script(precompile).encode() + boot,
        "early.js": (static / "early.js").read_bytes(),
        "style.css": b"\n".join(path.read_bytes() for path in _files(static / "styles")),
        **{path.name: path.read_bytes() for path in _files(static / "icons")},
    }
    assets = {name: _asset_path(name, content) for name, content in contents.items()}
    site = {assets[name]: content for name, content in contents.items()}
    templates = _templates(static, assets=assets, api_url=api_url.rstrip("/"))
    for name in ("index.html", "manifest.webmanifest"):
        site[name] = templates.get_template(name).render().encode()
    release = _digest(b"".join(site.values()))
    site["sw.js"] = templates.get_template("sw.js").render(release=release).encode()
    return site


def _app_script(precompile: bool) -> str:
    """Brython's package of all modules. Any that has no compiled form is compiled when imported."""
    modules = browser_modules()
    compiled = precompiled(modules) if precompile else {}
    package = {
        module.name: [".py", "" if module.name in compiled else module.lean_source(), [], module.is_package]
        for module in modules
    }
    head = f"__BRYTHON__.loadBrythonPackage({json.dumps(package)});\n__BRYTHON__.built = {{}};\n"
    head += f"window.kabeMessages = {json.dumps(json.dumps(browser_templates('en')))};\n"
    return head + "".join(compiled[name] for name in sorted(compiled))


def _templates(static: Path, **values: object) -> Environment:
    templates = Environment(
        loader=FileSystemLoader(static),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )

    def slot(name: str) -> Markup:
        """What features put at one place in the page: the files of that slot's folder, in order."""
        names = [path.relative_to(static).as_posix() for path in _files(static / "slots" / name)]
        return Markup("\n".join(templates.get_template(part).render() for part in names))

    templates.globals.update(values, slot=slot, kinds=PUZZLE_TYPES, levels=LEVELS)
    templates.globals["ui"] = templates.get_template("parts/macros.html").module
    return templates


def _files(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*.*"))


def _asset_path(name: str, content: bytes) -> str:
    stem, _, suffix = name.rpartition(".")
    return f"assets/{stem}.{_digest(content)}.{suffix}"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
