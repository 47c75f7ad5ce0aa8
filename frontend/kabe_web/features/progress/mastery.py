"""How well the player knows each technique, and when it should come back in practice.

The record `learning:KIND` maps a technique's id to the fields of its `Skill`. Times are in milliseconds
since 1970.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_web.platform.storage import Storage


RECORD = "learning"
VERSION = 1
MINUTE = 60_000
DAY = 24 * 60 * MINUTE
INTERVALS = (0, 10 * MINUTE, DAY, 3 * DAY, 10 * DAY, 30 * DAY)
"""How long a technique rests at each level before it is due again."""
MASTERED = len(INTERVALS) - 1
FREE_LEVELS = 2
"""These can be gained in one sitting. Each higher one is gained only when the technique is due."""
MOST_TROUBLE = 5
LATEST_TIME = 8_640_000_000_000_000


class Skill:
    """What is known of the player and one technique. A damaged field is read as if it were missing."""

    def __init__(self, stored: object = None) -> None:
        fields = stored if isinstance(stored, dict) else {}
        self.level = _whole(fields.get("level"), MASTERED)
        self.trouble = _whole(fields.get("trouble"), MOST_TROUBLE)
        """The misses and hints that right answers have not yet made up for."""
        self.due = _whole(fields.get("due"), LATEST_TIME)
        self.changed = _whole(fields.get("changed"), LATEST_TIME)
        self.is_passed = fields.get("passed") is True
        """Whether the player has got through the technique's part of its lesson."""

    def to_dict(self) -> dict[str, Any]:
        times = {"due": self.due, "changed": self.changed}
        return {"level": self.level, "trouble": self.trouble, "passed": self.is_passed, **times}


class Mastery:
    """One kind's skills. They are read from storage at each use, since another tab may have changed them."""

    def __init__(self, storage: Storage, kind: str) -> None:
        self._storage = storage
        self._name = f"{RECORD}:{kind}"

    def skills(self) -> dict[str, Skill]:
        """Return the skill of each technique that the player has met."""
        return _skills_in(self._storage.load(self._name, VERSION))

    def note_answer(self, technique: str, is_right: bool, now: int) -> None:
        """Count an exercise. It is right if it was solved with no false mark and no help."""
        if not is_right:
            self._set_back(technique, 2, now)
            return
        skill = self.skills().get(technique) or Skill()
        skill.trouble = max(0, skill.trouble - 1)
        if skill.level < FREE_LEVELS or skill.due <= now:
            skill.level = min(MASTERED, skill.level + 1)
            skill.due = now + INTERVALS[skill.level]
        self._save(technique, skill, now)

    def note_hint(self, technique: str, now: int) -> None:
        self._set_back(technique, 1, now)

    def note_passed(self, technique: str, now: int) -> None:
        skill = self.skills().get(technique) or Skill()
        skill.is_passed = True
        self._save(technique, skill, now)

    def _set_back(self, technique: str, levels: int, now: int) -> None:
        skill = self.skills().get(technique) or Skill()
        skill.level, skill.due = max(0, skill.level - levels), now
        skill.trouble = min(MOST_TROUBLE, skill.trouble + 1)
        self._save(technique, skill, now)

    def _save(self, technique: str, skill: Skill, now: int) -> None:
        skill.changed = now
        self._storage.save(self._name, _value_of({**self.skills(), technique: skill}), VERSION)


def joined(own: object, other: object) -> dict[str, Any]:
    """Join two records' values. Each technique keeps its later skill, and stays passed if it ever was."""
    skills = _skills_in(own)
    for technique, theirs in _skills_in(other).items():
        ours = skills.get(technique, theirs)
        skills[technique] = theirs if theirs.changed > ours.changed else ours
        skills[technique].is_passed = ours.is_passed or theirs.is_passed
    return _value_of(skills)


def _skills_in(value: object) -> dict[str, Skill]:
    return {name: Skill(fields) for name, fields in value.items()} if isinstance(value, dict) else {}


def _value_of(skills: dict[str, Skill]) -> dict[str, Any]:
    return {technique: skill.to_dict() for technique, skill in skills.items()}


def _whole(value: object, most: int) -> int:
    return int(value) if isinstance(value, (int, float)) and 0 <= value <= most else 0
