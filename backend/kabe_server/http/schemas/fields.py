"""Strict request fields. Each knows its `rule`, the words that a refusal uses."""

from collections.abc import Sequence
from typing import Any

from marshmallow import EXCLUDE, Schema, ValidationError, fields, pre_load, validate

from kabe_rules import BadField
from kabe_rules.text.words import listed, quoted

# No control characters but tabs and line ends, and no half of a surrogate pair: neither is text,
# and databases refuse some of them.
NOT_TEXT = frozenset(map(chr, [*range(32), *range(127, 160), *range(0xD800, 0xE000)])) - set("\t\n\r")


class RequestSchema(Schema):
    """A null is a field left out. Unknown fields pass, so that a reply can be posted back."""

    class Meta:
        unknown = EXCLUDE

    @pre_load
    def _drop_nulls(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        return {name: value for name, value in data.items() if value is not None}

    def handle_error(self, error: ValidationError, data: Any, **_: Any) -> None:
        faults = []
        for name in error.messages_dict:
            rule = self.fields[name].metadata["rule"]
            if data.get(name) is None:
                faults.append(f'"{name}" is missing; it must be {rule}')
            else:
                faults.append(f'"{name}" must be {rule}, not {quoted(data[name])}')
        raise BadField("; ".join(faults))


class _Number(fields.Float):
    def _validated(self, value: Any) -> float:
        if isinstance(value, str):
            raise self.make_error("invalid")
        return super()._validated(value)


class _Count(fields.Integer):
    def _validated(self, value: Any) -> int:
        return super()._validated(int(value) if isinstance(value, bool) else value)


def _options(rule: str, description: str, default: Any, required: bool) -> dict[str, Any]:
    metadata = {"rule": rule, "description": description}
    return {"metadata": metadata, "required": required} | (
        {} if default is None else {"load_default": default}
    )


def whole(
    least: int, most: int, description: str, *, default: int | None = None, required: bool = False
) -> fields.Integer:
    options = _options(f"a whole number from {least} to {most}", description, default, required)
    return fields.Integer(strict=True, validate=validate.Range(least, most), **options)


def count(most: int, description: str) -> fields.Integer:
    """How often something happened. A client that knows only whether it did may say true or false."""
    options = _options(f"a whole number from 0 to {most}", description, 0, False)
    return _Count(strict=True, validate=validate.Range(0, most), **options)


def cell(description: str) -> fields.List[int]:
    index = fields.Integer(strict=True, validate=validate.Range(0))
    options = _options("[row, column], from 0", description, None, False)
    return fields.List(index, validate=validate.Length(equal=2), **options)


def seconds(description: str, *, most: int | None = None) -> fields.Float:
    rule = "a number of seconds " + (f"from 0 to {most}" if most else "above 0")
    within = validate.Range(0, most, min_inclusive=bool(most))
    return _Number(validate=within, **_options(rule, description, None, False))


def flag(description: str) -> fields.Boolean:
    return fields.Boolean(
        truthy={True}, falsy={False}, **_options("true or false", description, False, False)
    )


def choice(choices: Sequence[str], description: str, *, required: bool = False) -> fields.String:
    options = _options(listed(list(choices), "or"), description, None, required)
    return fields.String(validate=validate.OneOf(choices), **options)


def text(least: int, most: int, description: str, *, required: bool = False) -> fields.String:
    options = _options(f"plain text of {least} to {most} characters", description, None, required)
    return fields.String(validate=[validate.Length(least, most), _is_plain], **options)


def unchecked(rule: str, description: str, shapes: list[Any], *, required: bool = False) -> fields.Raw:
    """A value that the rules package checks, since it can name the place of a fault."""
    options = _options(rule, description, None, required)
    options["metadata"]["anyOf"] = shapes
    return fields.Raw(**options)


def _is_plain(value: str) -> None:
    if not NOT_TEXT.isdisjoint(value):
        raise ValidationError("not plain text")
