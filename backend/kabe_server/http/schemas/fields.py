"""Strict request fields. Each has a `rule`: the message that says what its value must be."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from marshmallow import EXCLUDE, Schema, ValidationError, fields, post_load, pre_load, validate

from kabe_rules import BadField
from kabe_rules.model.grid import MAX_CELLS
from kabe_rules.text.catalogue import LANGUAGES
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted

# No control characters but tabs and line ends, and no half of a surrogate pair: neither is text,
# and databases refuse some of them.
NOT_TEXT = frozenset(map(chr, [*range(32), *range(127, 160), *range(0xD800, 0xE000)])) - set("\t\n\r")


class RequestSchema(Schema):
    """The base of every request. A null counts as left out.

    Unknown fields are ignored, so that a reply can be posted back as a request.
    """

    class Meta:
        unknown = EXCLUDE

    # The parser has checked and taken this before any other field, so that their errors can be translated.
    lang = fields.String(
        validate=validate.OneOf(LANGUAGES),
        metadata={"description": "The language of the reply's sentences; English by default."},
    )

    @post_load
    def _drop_language(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        return {name: value for name, value in data.items() if name != "lang"}

    @pre_load
    def _drop_nulls(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        return {name: value for name, value in data.items() if value is not None}

    def handle_error(self, error: ValidationError, data: Any, **_: Any) -> None:
        """Raise one BadField that names each bad field with its rule."""
        faults = []
        for name in error.messages_dict:
            rule = self.fields[name].metadata["rule"]
            if data.get(name) is None:
                faults.append(Message("http.field.missing", name=name, rule=rule))
            else:
                faults.append(Message("http.field.bad", name=name, rule=rule, value=quoted(data[name])))
        raise BadField(
            reduce(lambda first, second: Message("http.field.both", first=first, second=second), faults)
        )


class _Number(fields.Float):
    """A number that may not be given as a string, which marshmallow would otherwise accept."""

    def _validated(self, value: Any) -> float:
        if isinstance(value, str):
            raise self.make_error("invalid")
        return super()._validated(value)


class _Count(fields.Integer):
    """A whole number that may also be given as true or false."""

    def _validated(self, value: Any) -> int:
        return super()._validated(int(value) if isinstance(value, bool) else value)


class _List(fields.List[Any]):
    """A list that is refused at its first fault. marshmallow would check every item before the length."""

    def __init__(self, item: fields.Field[Any], length: validate.Length, **options: Any) -> None:
        super().__init__(item, validate=length, **options)
        self._length = length

    def _deserialize(self, value: Any, *_: Any, **options: Any) -> list[Any]:
        if not isinstance(value, list):
            raise self.make_error("invalid")
        return [self.inner.deserialize(item, **options) for item in self._length(value)]


def _options(rule: Message, description: str, default: Any, required: bool) -> dict[str, Any]:
    """Give the keyword arguments that every field takes."""
    metadata = {"rule": rule, "description": description}
    return {"metadata": metadata, "required": required} | (
        {} if default is None else {"load_default": default}
    )


def whole(
    least: int, most: int, description: str, *, default: int | None = None, required: bool = False
) -> fields.Integer:
    options = _options(Message("http.rule.whole", least=least, most=most), description, default, required)
    return fields.Integer(strict=True, validate=validate.Range(least, most), **options)


def count(most: int, description: str) -> fields.Integer:
    """Declare how often something happened. A client that knows only whether may say true or false."""
    options = _options(Message("http.rule.whole", least=0, most=most), description, 0, False)
    return _Count(strict=True, validate=validate.Range(0, most), **options)


def exactly(length: int, item: fields.Field[Any], **options: Any) -> fields.List[Any]:
    """Declare a list of a fixed length."""
    return _List(item, validate.Length(equal=length), **options)


def cell(description: str) -> fields.List[int]:
    index = fields.Integer(strict=True, validate=validate.Range(0))
    options = _options(Message("http.rule.cell"), description, None, False)
    return exactly(2, index, **options)


def cells(description: str) -> fields.List[Any]:
    options = _options(Message("http.rule.cells"), description, None, False)
    return _List(cell("A cell."), validate.Length(max=MAX_CELLS), **options)


def seconds(description: str, *, most: int | None = None) -> fields.Float:
    rule = Message("http.rule.seconds-up-to", most=most) if most else Message("http.rule.seconds")
    within = validate.Range(0, most, min_inclusive=bool(most))
    options = _options(rule, description, None, False)
    if not most:  # apispec would write this range as if it included 0.
        options["metadata"]["exclusiveMinimum"] = 0
    return _Number(validate=within, **options)


def flag(description: str) -> fields.Boolean:
    return fields.Boolean(
        truthy={True}, falsy={False}, **_options(Message("http.rule.flag"), description, False, False)
    )


def choice(choices: Sequence[str], description: str, *, required: bool = False) -> fields.String:
    options = _options(Message("http.rule.choice", choices=list(choices)), description, None, required)
    return fields.String(validate=validate.OneOf(choices), **options)


def text(least: int, most: int, description: str, *, required: bool = False) -> fields.String:
    options = _options(Message("http.rule.text", least=least, most=most), description, None, required)
    return fields.String(
        validate=[validate.Length(least, most), lambda value: _is_plain(value[:most])], **options
    )


def unchecked(
    rule: Message,
    description: str,
    shapes: list[Any],
    *,
    required: bool = False,
    check: Callable[[Any], None] | None = None,
) -> fields.Raw:
    """Declare a value that the rules package checks, since it can name the place of a fault.

    Where that check has no bound of its own, `check` bounds the value's size first.
    """
    options = _options(rule, description, None, required)
    options["metadata"]["anyOf"] = shapes
    return fields.Raw(validate=check, **options)


def _is_plain(value: str) -> None:
    if not NOT_TEXT.isdisjoint(value):
        raise ValidationError("not plain text")
