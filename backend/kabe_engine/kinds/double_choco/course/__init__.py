"""The Double Choco course: its lessons in order, each with the techniques that it teaches."""

from pathlib import Path

from kabe_engine.logic.technique import Course

LESSONS = {
    "rooms": ("half-complete", "one-partner", "room-complete", "one-way-out"),
    "numbers": ("different-numbers",),
    "walls": ("inside-link", "wall-extends"),
    "space": ("half-fills-space",),
    "twins": ("only-twin",),
    "growing-halves": ("half-one-exit",),
    "too-many": ("too-many-to-join", "field-too-small"),
    "contact": ("keep-contact", "one-door"),
    "bottlenecks": ("half-bottleneck", "must-share"),
    "partners": ("too-small-for-partner",),
    "balance": ("colour-balance",),
    "what-if": ("what-if",),
    "shapes": ("half-shapes",),
    "twin-places": ("twin-places",),
    "cases": ("room-exits", "either-way"),
}

COURSE = Course(LESSONS, Path(__file__).with_name("exercises.jsonl"))
