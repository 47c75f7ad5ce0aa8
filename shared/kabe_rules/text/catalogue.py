"""The templates of each language, by message id.

CPython reads them from the packages' `messages.LANGUAGE.toml` files when they are first needed. A
browser has no such files, so the page hands its templates to `install` as it starts.
"""

from __future__ import annotations

from kabe_rules.text.template import parse_template

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.text.template import Template

ENGLISH = "en"
LANGUAGES = (ENGLISH, "ja")

_packages = ["kabe_rules"]
_packages_read: dict[str, int] = {}
_sources: dict[str, dict[str, str]] = {}
_parsed: dict[str, dict[str, Template]] = {}


def add_package(package: str) -> None:
    """Look for templates in this package's folders too."""
    if package not in _packages:
        _packages.append(package)


def install(language: str, templates: dict[str, str]) -> None:
    """Take these as all the templates of a language, so that no file is read."""
    _sources[language] = templates
    _packages_read[language] = len(_packages)


def extend(language: str, templates: dict[str, str]) -> None:
    """Add templates to those that were installed."""
    _sources[language].update(templates)


def template_of(message_id: str, language: str) -> Template:
    """The parsed template. Raises KeyError if the language has none with this id."""
    parsed = _parsed.setdefault(language, {})
    template = parsed.get(message_id)
    if template is None:
        template = parsed[message_id] = parse_template(_source_of(message_id, language))
    return template


def _source_of(message_id: str, language: str) -> str:
    sources = _sources.setdefault(language, {})
    while message_id not in sources and (read := _packages_read.get(language, 0)) < len(_packages):
        from kabe_rules.text.files import read_templates

        sources.update(read_templates(_packages[read], language))
        _packages_read[language] = read + 1
    return sources[message_id]
