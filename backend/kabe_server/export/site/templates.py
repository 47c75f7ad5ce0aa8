"""The Jinja environment in which the page's markup is written in one language."""

from dataclasses import dataclass

from jinja2 import BytecodeCache, Environment, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup, escape

from kabe_rules import KINDS, LEVELS
from kabe_rules.kinds.registry import kind_name, puzzle_type_of
from kabe_rules.text.catalogue import ENGLISH, LANGUAGES, add_package
from kabe_rules.text.files import package_folder, read_templates
from kabe_rules.text.message import Message


@dataclass(frozen=True)
class PageKind:
    """What the markup needs to know of a kind of puzzle."""

    name: str
    title: str
    flags: list[str]
    """The words for the kind's flags, such as "gray"."""

    @property
    def folder(self) -> str:
        return f"kinds/{self.name.replace('-', '_')}"


class _CompiledTemplates(BytecodeCache):
    """Lets the languages share each compiled template. Jinja compiles it again if its source has changed."""

    def __init__(self) -> None:
        self._code: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._code.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.bytecode_to_string()


_COMPILED = _CompiledTemplates()


def page_templates(language: str) -> Environment:
    """Return the templates under `kabe_web`, by their paths from there."""
    add_package("kabe_web")
    untranslated = read_templates("kabe_web", ENGLISH).keys() - read_templates("kabe_web", language).keys()

    def text(message_id: str, /, **arguments: object) -> str:
        """Return a message's words, which Jinja will escape."""
        return Message(message_id, **arguments).render(ENGLISH if message_id in untranslated else language)

    def rich(message_id: str, /, **arguments: object) -> Markup:
        """Return a message whose template is HTML. Only its arguments are escaped."""
        return Markup(text(message_id, **{name: escape(value) for name, value in arguments.items()}))

    def page_kind(name: str) -> PageKind:
        flags = [text(f"page.flag.{flag}") for flag in puzzle_type_of(name).flags]
        return PageKind(name, kind_name(name).render(language), flags)

    templates = Environment(
        loader=FileSystemLoader(package_folder("kabe_web")),
        bytecode_cache=_COMPILED,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters["capital"] = lambda words: words[:1].upper() + words[1:]
    templates.globals.update(
        t=text,
        rich=rich,
        language=language,
        languages={each: Message("markup.site.language-name").render(each) for each in LANGUAGES},
        kinds=[page_kind(name) for name in KINDS],
        levels={level: text(f"page.level.{level}") for level in LEVELS},
    )
    templates.globals["ui"] = templates.get_template("static/macros.html").module
    return templates
