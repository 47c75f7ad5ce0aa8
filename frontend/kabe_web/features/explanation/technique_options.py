"""The techniques of the guide as the options of a `<select>`."""

from __future__ import annotations

from kabe_rules.kinds.registry import LEVELS
from kabe_web.model.phrases import level_name
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.text.message import Message


def technique_options(any_label: Message, techniques: list[dict[str, Any]]) -> str:
    """Offer no technique at all, and then each one under the level at which it comes in."""
    groups = [_option_group(tier, techniques) for tier in sorted({each["tier"] for each in techniques})]
    return f'<option value="">{dom.escape(any_label)}</option>{"".join(groups)}'


def _option_group(tier: int, techniques: list[dict[str, Any]]) -> str:
    options = [
        f'<option value="{dom.escape(each["technique"])}">{dom.escape(each["name"])}</option>'
        for each in techniques
        if each["tier"] == tier
    ]
    label = dom.escape(level_name(LEVELS[min(tier, len(LEVELS)) - 1]))
    return f'<optgroup label="{label}">{"".join(options)}</optgroup>'
