"""Choosing the technique of the next position in mixed practice. It needs no browser."""

from __future__ import annotations

from kabe_web.features.progress.mastery import MASTERED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.features.progress.mastery import Skill

FEWEST = 3
"""A mix has at least this many techniques. The course's first ones make up the number."""
TROUBLE_WEIGHT = 3


def next_technique(
    techniques: list[str], skills: dict[str, Skill], last: str, now: int, chance: float
) -> str:
    """Choose among the techniques that the player has met, by a `chance` from 0 up to 1.

    Those that are due come before all others, and the same one never comes twice running. Among equals, a
    technique is likelier the less it is mastered, and far likelier for each miss or hint.
    """
    met = [name for name in techniques if name in skills]
    mix = met + [name for name in techniques if name not in met][: max(0, FEWEST - len(met))]
    mix = [name for name in mix if name != last] or mix
    mix = [name for name in mix if name not in skills or skills[name].due <= now] or mix
    lots = [name for name in mix for _ in range(_weight(skills.get(name)))]
    return lots[int(chance * len(lots))]


def _weight(skill: Skill | None) -> int:
    return 1 if skill is None else 1 + MASTERED - skill.level + TROUBLE_WEIGHT * skill.trouble
