"""Reading a book's plan from TOML. Every fault is found here, before any work, and is given its line."""

import difflib
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from kabe_engine.generator.generate import SEED_LIMIT, checked_spec
from kabe_rules import KINDS, LEVELS, BadField, KabeError
from kabe_rules.formats.descriptor import read_size
from kabe_rules.text.catalogue import LANGUAGES
from kabe_rules.text.message import Message
from kabe_rules.text.words import printable, quoted
from kabe_server.export.book.content import BookSettings
from kabe_server.export.book.fonts import unprintable
from kabe_server.export.book.page_format import read_trim
from kabe_server.export.book.puzzle_pages import MOST_PER_PAGE, check_fit

LARGEST_PLAN = 64 * 1024
MOST_PUZZLES = 2000
LONGEST_NAME = 120
DEFAULT_TRIM = "6x9in"

Check = Callable[[Any], Any]
"""A check returns the value to use, or raises a KabeError that says what is wrong with it."""
KeyPath = tuple[str | int, ...]


@dataclass(frozen=True)
class ChapterPlan:
    """A chapter's words, and where its puzzles come from: a file, a collection or the generator."""

    title: str = ""
    text: str = ""
    file: Path | None = None
    collection: str = ""
    arguments: Mapping[str, Any] = field(default_factory=dict)
    """These are arguments of `generate`. For a file or a collection, they may give the `kind`."""
    count: int | None = None

    @property
    def is_generated(self) -> bool:
        return not (self.file or self.collection)


class Plan(NamedTuple):
    settings: BookSettings
    chapters: list[ChapterPlan]
    seed: int = 0


def printable_text(value: Any, longest: int = LARGEST_PLAN) -> str:
    """Return the value if it is text that a book's fonts can print. Raises BadField."""
    if not isinstance(value, str):
        raise BadField(Message("book.plan.not-text", value=quoted(value)))
    if len(value) > longest:
        raise BadField(Message("book.plan.too-long", most=longest))
    if character := unprintable(value):
        raise BadField(Message("book.unprintable", value=quoted(character), code=f"{ord(character):04X}"))
    return value.strip()


def checked_name(value: Any) -> str:
    return printable_text(value, LONGEST_NAME)


def _number(least: int, most: int) -> Check:
    def check(value: Any) -> Any:
        if type(value) is not int or not least <= value <= most:
            raise BadField(Message("book.plan.not-number", least=least, most=most, value=quoted(value)))
        return value

    return check


def _one_of(choices: tuple[str, ...]) -> Check:
    def check(value: Any) -> str:
        name = "-".join(checked_name(value).lower().split())
        if name not in choices:
            raise BadField(Message("book.plan.not-choice", choices=list(choices), value=quoted(value)))
        return name

    return check


def _flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise BadField(Message("book.plan.not-flag", value=quoted(value)))
    return value


def _site(value: Any) -> str:
    if not re.fullmatch(r"https?://[!$-.0-~][!$-~]*", site := checked_name(value)) or "?" in site:
        raise BadField(Message("book.plan.not-site", value=quoted(value)))
    return site


def _size(value: Any) -> tuple[int, int]:
    if not (size := read_size(checked_name(value))):
        raise BadField(Message("book.plan.not-size", value=quoted(value)))
    return size


BOOK_KEYS: dict[str, Check] = {
    **dict.fromkeys(("title", "subtitle", "author", "publisher"), checked_name),
    **dict.fromkeys(("copyright", "introduction"), printable_text),
    **dict.fromkeys(("large_print", "hints"), _flag),
    "isbn": lambda value: checked_name(str(value) if type(value) is int else value),
    "year": _number(1000, 9999),
    "language": _one_of(LANGUAGES),
    "trim": lambda value: read_trim(checked_name(value)),
    "per_page": _number(1, MOST_PER_PAGE),
    "site": _site,
    "seed": _number(0, SEED_LIMIT - 1),
    "chapter": lambda value: value,
}
CHAPTER_KEYS: dict[str, Check] = {
    "title": checked_name,
    "text": printable_text,
    "count": _number(1, MOST_PUZZLES),
    "file": lambda value: value if isinstance(value, str) else printable_text(value),
    "collection": lambda value: checked_name(value).lower(),
    "kind": _one_of(KINDS),
    "size": _size,
    "level": _one_of(LEVELS),
    "theme": lambda value: value,
}


class PlanReader:
    """Reads one plan. A `file` in it is found from the plan's own folder."""

    def __init__(self, text: str, path: Path) -> None:
        self._text = text
        self._path = path

    def read(self, overrides: Mapping[str, Any]) -> Plan:
        """`overrides` are settings from the command line, which win. Raises BadField."""
        try:
            data = tomllib.loads(self._text + "\n")  # A fault on the last line then has its number too.
        except tomllib.TOMLDecodeError as error:
            raise BadField(Message("book.plan.not-toml", file=self._name, reason=str(error))) from None
        except RecursionError:
            raise BadField(Message("book.plan.too-deep", file=self._name)) from None
        values = {"trim": read_trim(DEFAULT_TRIM), **self._checked(data, BOOK_KEYS, ()), **overrides}
        tables, seed = values.pop("chapter", None), values.pop("seed", 0)
        with self._at("title"):
            if not values.get("title"):
                raise BadField(Message("book.plan.no-title"))
        with self._at("chapter"):
            if not (tables and isinstance(tables, list) and all(isinstance(each, dict) for each in tables)):
                raise BadField(Message("book.plan.no-chapters"))
        settings, chapters = BookSettings(**values), []
        for index, table in enumerate(tables):
            chapters.append(self._chapter(table, settings, ("chapter", index)))
            with self._at("chapter", index, "count"):
                if sum(chapter.count or 0 for chapter in chapters) > MOST_PUZZLES:
                    raise BadField(Message("book.too-many", most=MOST_PUZZLES))
        return Plan(settings, chapters, seed)

    def _chapter(self, table: dict[str, Any], settings: BookSettings, path: KeyPath) -> ChapterPlan:
        values = self._checked(table, CHAPTER_KEYS, path)
        words = {key: values.pop(key) for key in ("title", "text", "count") if key in values}
        if source := next((key for key in ("file", "collection") if values.get(key)), None):
            for key in values:
                with self._at(*path, key):
                    if key not in (source, "kind"):
                        raise BadField(Message("book.plan.not-for-file"))
            if source == "collection":
                return ChapterPlan(collection=values.pop(source), arguments=values, **words)
            file = self._path.parent / values.pop("file").replace("\\", "/")
            with self._at(*path, "file"):
                if "\0" in str(file) or not file.is_file():
                    raise BadField(Message("book.plan.no-file", file=printable(str(file))))
            return ChapterPlan(file=file, arguments=values, **words)
        with self._at(*path):
            needed = ("kind", "size", "count") if "theme" in values else ("kind", "size", "level", "count")
            if missing := [key for key in needed if key not in table]:
                raise BadField(Message("book.plan.incomplete", missing=missing))
        width, height = values.pop("size")
        values = {key: values[key] for key in ("kind", "level", "theme") if key in values}
        with self._at(*path, "size"):
            checked_spec(values["kind"], width, height, LEVELS[0])
            check_fit(width, height, settings)
        with self._at(*path, "theme" if "theme" in values else "level"):
            checked_spec(width=width, height=height, **values)
        return ChapterPlan(arguments={"width": width, "height": height, **values}, **words)

    def _checked(self, table: dict[str, Any], checks: dict[str, Check], path: KeyPath) -> dict[str, Any]:
        values = {}
        for key, value in table.items():
            with self._at(*path, key):
                if path and key in BOOK_KEYS and key not in checks:
                    raise BadField(Message("book.plan.misplaced"))
                if key not in checks:
                    near = difflib.get_close_matches(key.lower(), checks, 1)
                    raise BadField(Message("book.plan.unknown-key", keys=near or list(checks)))
                values[key] = checks[key](value)
        return values

    @property
    def _name(self) -> str:
        return printable(str(self._path))

    @contextmanager
    def _at(self, *path: str | int) -> Iterator[None]:
        """Put the file, the line and the key in front of any fault within the block."""
        try:
            yield
        except KabeError as error:
            key = printable(next(str(part) for part in reversed(path) if isinstance(part, str)))
            line = self._line_of(path) or 1
            raise BadField(
                Message("book.plan.fault", file=self._name, line=line, key=key, cause=error.cause)
            ) from None

    def _line_of(self, path: KeyPath) -> int | None:
        """Find where a key is given. tomllib keeps no places, so ever longer beginnings are parsed."""
        lines, start = self._text.split("\n"), 1
        for end in range(1, len(lines) + 1):
            with suppress(tomllib.TOMLDecodeError):
                value: Any = tomllib.loads("\n".join(lines[:end]) + "\n")
                with suppress(LookupError):
                    for part in path:
                        value = value[part]
                    return start
                start = end + 1
        return None
