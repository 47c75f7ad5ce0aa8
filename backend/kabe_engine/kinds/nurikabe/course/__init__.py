"""The Nurikabe course: its lessons in order, each with the techniques that it teaches."""

from pathlib import Path

from kabe_engine.logic.technique import Course

LESSONS = {
    "islands": ("clue-one", "island-complete", "island-one-exit", "walled-in"),
    "islands-apart": ("between-clues", "between-islands"),
    "pools": ("no-pool",),
    "one-sea": ("sea-one-exit",),
    "unclued-land": ("stray-one-exit", "too-big-to-join"),
    "corners": ("island-corner",),
    "reach": ("out-of-reach", "island-fills-space"),
    "whole-sea": ("cut-off-from-sea", "sea-bridge"),
    "room-to-grow": ("island-bottleneck", "island-squeeze"),
    "whose-land": ("stray-route", "stray-not-yours", "stray-errand"),
    "pools-ahead": ("pool-rescue", "pool-errand"),
    "two-islands": ("two-duties", "shared-space"),
    "what-if": ("what-if",),
    "shapes": ("island-shapes",),
    "exits": ("land-exits", "sea-exits", "square-land"),
    "either-way": ("either-way",),
}

COURSE = Course(LESSONS, Path(__file__).with_name("exercises.jsonl"))
