"""Reading a template, which is written in a subset of ICU MessageFormat.

    {name}                                         the argument itself
    {name, capital}                                the same, starting with a capital letter
    {name, list, and}                              a list, joined by "and", "or" or "nor"
    {name, plural, =0 {none} one {# cell} other {# cells}}     `#` stands for the number
    {name, select, gray {white} other {gray}}      True and False select `true` and `false`

There is no escaping: a literal brace must come from an argument.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    Template = list["str | Placeholder"]


class Placeholder:
    """A pair of braces in a template: an argument's name, and how it is to be written."""

    def __init__(self, name: str, style: str = "") -> None:
        self.name = name
        self.style = style
        self.conjunction = ""
        self.branches: dict[str, Template] = {}


def parse_template(text: str, counted: str = "") -> Template:
    """The template's pieces in order. Within a plural, `counted` names the argument that `#` stands for."""
    parts: Template = []
    while "{" in text:
        before, inside, text = _split_at_braces(text)
        parts += [*_literal(before, counted), _placeholder(inside, counted)]
    return parts + _literal(text, counted)


def _literal(text: str, counted: str) -> Template:
    if "}" in text:
        raise ValueError(f"a brace is closed but never opened in {text!r}")
    parts: Template = []
    for index, piece in enumerate(text.split("#") if counted else [text]):
        parts += [Placeholder(counted), piece] if index else [piece]
    return [part for part in parts if part]


def _placeholder(inside: str, counted: str) -> Placeholder:
    name, style, rest = [word.strip() for word in [*inside.split(",", 2), "", ""][:3]]
    placeholder = Placeholder(name, style)
    if style == "list":
        placeholder.conjunction = rest
    elif style in ("plural", "select"):
        while rest:
            key, branch, rest = _split_at_braces(rest)
            placeholder.branches[key.strip()] = parse_template(branch, name if style == "plural" else counted)
        if "other" not in placeholder.branches:
            raise ValueError(f"the {style} of {name} has no branch called other")
    elif style not in ("", "capital"):
        raise ValueError(f"{name} has the unknown style {style!r}")
    return placeholder


def _split_at_braces(text: str) -> tuple[str, str, str]:
    """The text before, inside and after the first pair of braces."""
    start = end = text.find("{")
    while start >= 0 and (end := text.find("}", end + 1)) >= 0:
        inside = text[start + 1 : end]
        if inside.count("{") == inside.count("}"):
            return text[:start], inside, text[end + 1 :]
    raise ValueError(f"a pair of braces is missing or incomplete in {text!r}")
