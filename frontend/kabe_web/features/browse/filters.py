"""The catalogue's filters and page, as an address holds them: `#/puzzles/KIND?level=hard&page=2`."""

from __future__ import annotations

from kabe_rules.kinds.registry import LEVELS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


SIZES = (("small", 64), ("medium", 144), ("large", 10_000))
"""Each choice of the size filter, with the most cells that it allows."""
CHOICES = {"level": LEVELS, "size": [name for name, _ in SIZES], "progress": ("new", "started", "solved")}


class Filters:
    """A value that an address gives but no filter has is ignored, so that an old link still opens."""

    def __init__(self, query: dict[str, str]) -> None:
        self.values = {name: query[name] if query.get(name) in CHOICES[name] else "" for name in CHOICES}
        for name in ("technique", "collection"):
            self.values[name] = query[name] if query.get(name, "").replace("-", "").isalnum() else ""
        page = query.get("page", "")
        self.page = max(1, int(page)) if page.isascii() and page.isdigit() and len(page) < 6 else 1

    def address(self, kind: str) -> str:
        values = {**self.values, "page": str(self.page) if self.page > 1 else ""}
        query = "&".join([f"{name}={value}" for name, value in values.items() if value])
        return f"#/puzzles/{kind}?{query}".removesuffix("?")

    def allow(self, entry: dict[str, Any]) -> bool:
        """Whether an entry passes all the filters but that of progress, which the entry cannot tell."""
        level, size, technique = [self.values[name] for name in ("level", "size", "technique")]
        cells = entry["puzzle"]["width"] * entry["puzzle"]["height"]
        return (
            level in ("", entry["level"])
            and self.values["collection"] in ("", entry.get("collection"))
            and (not size or size == next(name for name, most in SIZES if cells <= most))
            and (not technique or technique in entry.get("technique_ids", ()))
        )
