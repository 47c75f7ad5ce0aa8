"""Reading templates from a package's `messages.LANGUAGE.toml` files.

This is the one module of the rules that uses the standard library. The page's bundle leaves it out.
"""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any


def read_templates(package: str, language: str) -> dict[str, str]:
    """The templates in all of the package's folders. A key in a table gets the id `table.key`."""
    templates: dict[str, str] = {}
    for path in sorted(package_folder(package).rglob(f"messages.{language}.toml")):
        for message_id, template in _parsed(path.read_text("utf-8")):
            if message_id in templates:
                raise ValueError(f"{path} defines the message {message_id} a second time")
            templates[message_id] = template
    return templates


def package_folder(package: str) -> Path:
    """Where a package lies, found without importing it."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"the package {package} is not installed")
    return Path(spec.origin).parent


@cache
def _parsed(text: str) -> list[tuple[str, str]]:
    """Parse a file once, since the page's build reads every file for each feature."""
    return list(_flattened(tomllib.loads(text)))


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
