"""Putting the page's files together: its markup, stylesheet, scripts, icons and service worker."""

import hashlib
import json

from kabe_rules.text.catalogue import ENGLISH, LANGUAGES
from kabe_rules.text.files import package_folder
from kabe_server.export.site.messages import messages_script
from kabe_server.export.site.modules import browser_modules
from kabe_server.export.site.precompiling import brython_path, precompiled
from kabe_server.export.site.templates import page_templates


def build_site(api_url: str = "", *, precompile: bool = True) -> dict[str, bytes]:
    """Return each file of the page, by its relative path. Those under `assets/` are named for their content.

    The page looks for the API at `api_url`, or else beside itself. Each language has a script, of which a
    visit loads one.
    """
    api_url = api_url.rstrip("/")
    static = package_folder("kabe_web") / "static"
    templates = page_templates(ENGLISH)
    boot = (static / "brython_patches.js").read_bytes() + (static / "boot.js").read_bytes()
    contents = {
        "brython.js": brython_path().read_bytes(),
        "app.js": _app_script(precompile).encode() + boot,
        **{f"messages-{each}.js": _language_script(each, api_url).encode() for each in LANGUAGES},
        "early.js": (static / "early.js").read_bytes(),
        "style.css": templates.get_template("static/styles.css").render().encode(),
        **{path.name: path.read_bytes() for path in sorted((static / "icons").glob("[!.]*.*"))},
    }
    assets = {name: _asset_path(name, content) for name, content in contents.items()}
    site = {assets[name]: content for name, content in contents.items()}
    for name in ("index.html", "manifest.webmanifest"):
        template = templates.get_template(f"static/{name}")
        site[name] = template.render(assets=assets, api_url=api_url).encode()
    release = _digest(b"".join(site.values()))
    site["sw.js"] = templates.get_template("static/sw.js").render(assets=assets, release=release).encode()
    return site


def _language_script(language: str, api_url: str) -> str:
    """Return a language's messages, and its markup unless that is the English of `index.html`."""
    if language == ENGLISH:
        return messages_script(language)
    page = page_templates(language).get_template("static/index.html")
    body = "".join(page.blocks["body"](page.new_context({"api_url": api_url})))
    return f"{messages_script(language)}kabeTranslate({json.dumps(body, ensure_ascii=False)});\n"


def _app_script(precompile: bool) -> str:
    """Return Brython's package of all modules. Any that has no compiled form is compiled when imported."""
    modules = browser_modules()
    compiled = precompiled(modules) if precompile else {}
    package = {
        module.name: [".py", "" if module.name in compiled else module.lean_source(), [], module.is_package]
        for module in modules
    }
    head = f"__BRYTHON__.loadBrythonPackage({json.dumps(package)});\n__BRYTHON__.built = {{}};\n"
    return head + "".join(compiled[name] for name in sorted(compiled))


def _asset_path(name: str, content: bytes) -> str:
    stem, _, suffix = name.rpartition(".")
    return f"assets/{stem}.{_digest(content)}.{suffix}"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
