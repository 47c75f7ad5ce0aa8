"""Putting the page's files together: its markup, stylesheet, scripts, icons and service worker."""

import hashlib
import json

from jinja2 import Environment

from kabe_rules.text.catalogue import ENGLISH, LANGUAGES
from kabe_rules.text.files import package_folder
from kabe_server.branding import Branding
from kabe_server.export.site.messages import messages_script
from kabe_server.export.site.modules import MAIN, Module, browser_modules, reached_from
from kabe_server.export.site.on_demand import ON_DEMAND, contents_script, feature_of
from kabe_server.export.site.precompiling import brython_path, precompiled
from kabe_server.export.site.templates import page_templates

EMBED = "embed/index.html"
"""The page for a frame, whose address names its puzzle after the `#`."""
DEEP_EMBED = "embed/puzzle/index.html"
"""The same, for the server to give at `/embed/KIND/CODE`."""
PAGE_ROOTS = {"index.html": "", EMBED: "../", DEEP_EMBED: "../../"}
NO_BRANDING = Branding()


def build_site(
    api_url: str = "", *, precompile: bool = True, branding: Branding = NO_BRANDING
) -> dict[str, bytes]:
    """Return each file of the page, by its relative path. Those under `assets/` are named for their content.

    The page looks for the API at `api_url`, or else beside itself. Each language has a script, of which a
    visit loads one.
    """
    api_url = api_url.rstrip("/")
    static = package_folder("kabe_web") / "static"
    by_language = {language: page_templates(language) for language in LANGUAGES}
    logo = {f"logo.{branding.logo.suffix}": branding.logo.content} if branding.logo else {}
    logo_path = "".join(_asset_path(name, content) for name, content in logo.items())
    for each in by_language.values():
        each.globals.update(site=branding, logo=logo_path, api_url=api_url, root="")
    templates = by_language[ENGLISH]
    boot = (static / "brython_patches.js").read_bytes() + (static / "boot.js").read_bytes()
    contents = {
        "brython.js": brython_path().read_bytes(),
        **_scripts(precompile, boot, by_language),
        **{f"messages-{each}.js": _language_script(each, by_language[each]).encode() for each in LANGUAGES},
        **logo,
        "early.js": (static / "early.js").read_bytes(),
        "style.css": templates.get_template("static/styles.css").render().encode(),
        **{path.name: path.read_bytes() for path in sorted((static / "icons").glob("[!.]*.*"))},
    }
    assets = {name: _asset_path(name, content) for name, content in contents.items()}
    site = {assets[name]: content for name, content in contents.items()}
    for name, root in PAGE_ROOTS.items():
        site[name] = templates.get_template("static/index.html").render(assets=assets, root=root).encode()
    manifest = templates.get_template("static/manifest.webmanifest")
    site["manifest.webmanifest"] = manifest.render(assets=assets).encode()
    release = _digest(b"".join(site.values()))
    site["sw.js"] = templates.get_template("static/sw.js").render(assets=assets, release=release).encode()
    return site


def _language_script(language: str, templates: Environment) -> str:
    """Return a language's messages, and its markup unless that is the English of `index.html`."""
    if language == ENGLISH:
        return messages_script(language)
    page = templates.get_template("static/index.html")
    body = "".join(page.blocks["body"](page.new_context()))
    return f"{messages_script(language)}kabeTranslate({json.dumps(body, ensure_ascii=False)});\n"


def _scripts(precompile: bool, boot: bytes, templates: dict[str, Environment]) -> dict[str, bytes]:
    """Return `app.js`, and a script for each feature that is fetched on demand."""
    modules = {module.name: module for module in browser_modules()}
    compiled = precompiled(list(modules.values())) if precompile else {}
    at_start = reached_from([MAIN], {name: each for name, each in modules.items() if not feature_of(name)})
    scripts, features = {}, {}
    # Every feature imports the rules, which can import any reader. It needs only those that it names itself.
    del modules["kabe_rules.formats"]
    for feature in ON_DEMAND:
        reached = reached_from([name for name in modules if feature_of(name) == feature], modules)
        others = [each.name for each in reached if feature_of(each.name) not in ("", feature)]
        elsewhere = {*at_start, *reached_from(others, modules)}
        own = [each for each in reached if each not in elsewhere or feature_of(each.name) == feature]
        name, script = f"{feature}.js", _package(own, compiled) + contents_script(feature, templates)
        scripts[name] = script.encode()
        needs = sorted({feature_of(each.name) for each in reached} - {""})
        features[feature] = {"script": _asset_path(name, scripts[name]), "needs": needs}
    head = "__BRYTHON__.loadBrythonPackage({});\n__BRYTHON__.built = {};\n"
    head += f"window.kabeFeatures = {json.dumps(features)};\n"
    return {"app.js": (head + _package(at_start, compiled)).encode() + boot, **scripts}


def _package(modules: list[Module], compiled: dict[str, str]) -> str:
    """Return a script that gives Brython modules. Any that has no compiled form is compiled when imported."""
    package = {
        module.name: [".py", "" if module.name in compiled else module.lean_source(), [], module.is_package]
        for module in modules
    }
    code = "".join(compiled.get(name, "") for name in package)
    return f"Object.assign(__BRYTHON__.VFS, {json.dumps(package)});\n{code}"


def _asset_path(name: str, content: bytes) -> str:
    stem, _, suffix = name.rpartition(".")
    return f"assets/{stem}.{_digest(content)}.{suffix}"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
