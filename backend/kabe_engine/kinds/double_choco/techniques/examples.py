"""For each technique, a small position on which it is the first that applies."""

from kabe_engine.logic.technique import Example


def _example(puzzle: str, right: str = "--- --- ---", down: str = "---- ----") -> Example:
    """Make an example from the API's rows of marks, with spaces between. The default is a blank 4x3 board."""
    return Example(puzzle, {"right": right.split(), "down": down.split()})


EXAMPLES = {
    "different-numbers": _example("4x3:d.b3a.b2a:c.c.c"),
    "room-complete": _example("4x3:b2a.2c.d:c.c.c", right="... --- ---"),
    "half-complete": _example("4x3:d.c1.d:8.3.7"),
    "one-partner": _example("4x3:d.4c.d:3.1.b", down="---- #---"),
    "inside-link": _example("4x3:3c.b3a.d:f.1.4", right="-.- -.- ---", down="--.- ----"),
    "wall-extends": _example("4x3:d.3c.d:0.e.7", right="--- .-- .--", down="---- #---"),
    "one-way-out": _example("4x3:d.2c.d:0.7.7", right="--- --- --#"),
    "half-fills-space": _example("4x3:a4b.d.d:8.e.a"),
    "only-twin": _example("4x3:d.c2.d:c.e.1", right="--# --- ---", down="---. ----"),
    "half-one-exit": _example("4x3:d.a4b.d:f.a.0"),
    "too-many-to-join": _example("4x3:d.c2.d:1.1.f", right="--- --- --."),
    "field-too-small": _example("4x3:a3b.d.d:6.4.e"),
    "keep-contact": _example("4x3:b1a.d.1c:1.3.7", right="-#- --- .#-", down="---- ##--"),
    "one-door": _example("4x3:4a1a.4c.1c:3.1.7", right="--# --- .#-", down="---. ##--"),
    "must-share": _example("4x3:c4.d.b4a:3.1.7"),
    "half-bottleneck": _example("4x3:d.d.a4b:0.3.f"),
    "too-small-for-partner": _example("4x3:d.d.a3b:c.c.9", "-.. --# -.#", "--## --.."),
    "colour-balance": _example("4x3:a1b.c2.d:7.3.4", right="-#- --- -#."),
    "what-if": _example("4x3:c3.b3a.d:7.1.3", "--- -.- ---", "-#-- ----"),
    "twin-places": _example("6x4:f.f.f.b2c:a0.80.f0.f4", "----- ---.- --.## -#..#", "--#--- ----## --##.."),
    "half-shapes": _example("5x4:e.e.a3c.b3b:38.38.18.18", "..-- ---- #--- ----", "##--- .#--- .----"),
    "room-exits": _example("6x4:4e.f.b4c.e4:f8.f8.10.10", "-.--. --#.- --#-- ----#", "-#--#- ...-.. -----."),
    "either-way": _example("5x4:e.2d.a3c.e:f0.30.30.30", ".--- ---- -.-- ----", "---#- -#--- -----"),
}
