"""A sentence or phrase as an id with arguments, which becomes words only when someone reads it."""

from __future__ import annotations

from kabe_rules.text.catalogue import ENGLISH, template_of
from kabe_rules.text.plurals import plural_category

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.text.template import Placeholder, Template


class Message:
    """What is to be said, in no language yet. A message never changes once it is made.

    The id names a template in the `messages.LANGUAGE.toml` files. An argument is a number, a piece of
    a user's text, a key that the template selects by, another message, or a list of these.
    """

    def __init__(self, id: str, /, **arguments: Any) -> None:
        self.id = id
        self.arguments = arguments

    def render(self, language: str = ENGLISH) -> str:
        return _filled(template_of(self.id, language), self.arguments, language)

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        arguments = "".join([f", {name}={value!r}" for name, value in self.arguments.items()])
        return f"Message({self.id!r}{arguments})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and self.id == other.id and self.arguments == other.arguments

    def __hash__(self) -> int:
        return hash(self.id)


def rendered(value: object, language: str = ENGLISH) -> str:
    """The words of a message, or any other value as it stands."""
    return value.render(language) if isinstance(value, Message) else str(value)


def _filled(template: Template, arguments: dict[str, Any], language: str) -> str:
    return "".join(
        [part if isinstance(part, str) else _placeholder_text(part, arguments, language) for part in template]
    )


def _placeholder_text(placeholder: Placeholder, arguments: dict[str, Any], language: str) -> str:
    value, style, branches = arguments[placeholder.name], placeholder.style, placeholder.branches
    if not style:
        return rendered(value, language)
    if style == "capital":
        text = rendered(value, language)
        return text[:1].upper() + text[1:]
    if style == "list":
        return _joined([rendered(item, language) for item in value], placeholder.conjunction, language)
    if style == "plural":
        key = f"={value}" if f"={value}" in branches else plural_category(value, language)
    else:
        key = str(value).lower()
    return _filled(branches[key if key in branches else "other"], arguments, language)


def _joined(items: list[str], conjunction: str, language: str) -> str:
    if len(items) < 2:
        return "".join(items)
    most = Message("list.separator").render(language).join(items[:-1])
    return Message("list.whole", most=most, last=items[-1], conjunction=conjunction).render(language)
