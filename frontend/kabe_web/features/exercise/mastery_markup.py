"""A technique's mastery as a row of dots."""

from __future__ import annotations

from kabe_rules.text.message import Message
from kabe_web.features.progress.mastery import MASTERED, Skill
from kabe_web.platform import dom


def mastery_dots(skill: Skill | None) -> str:
    level = (skill or Skill()).level
    label = dom.escape(Message("page.exercise.mastery", level=level, most=MASTERED))
    dots = '<span class="done"></span>' * level + "<span></span>" * (MASTERED - level)
    return f'<span class="mastery" role="img" aria-label="{label}" title="{label}">{dots}</span>'
