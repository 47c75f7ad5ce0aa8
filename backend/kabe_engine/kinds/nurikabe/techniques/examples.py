"""For each technique, a small position on which it is the first that applies."""

from kabe_engine.logic.technique import Example


def _example(puzzle: str, rows: str) -> Example:
    return Example(puzzle, {"cells": rows.split()})


EXAMPLES = {
    "clue-one": _example("5x5:e.b2a2.2d.e.a2a1a", "----- --.-. .---- ----- -.-.-"),
    "between-clues": _example("5x5:e.d2.b3b.d2.a2c", "----- ----. --.-- ----. -.---"),
    "island-complete": _example("5x5:1d.b4b.d4.e.d2", ".#--- #-.-- ----. ----# ---.."),
    "island-one-exit": _example("5x5:b2a2.e.e.3a2b.e", "--.#. ----- ----- .#.-- -----"),
    "between-islands": _example("5x5:a4c.e.d1.e.3b3a", "-.--- ----# ---#. ---## .-..-"),
    "no-pool": _example("5x5:b3b.2d.e.c3a.a1c", "--.-- .---# -#--- ##-.- #.#--"),
    "walled-in": _example("5x5:1b2a.e.1a1b.d2.a2c", ".#-.- #-#-- .#.#- #-#-. -.---"),
    "sea-one-exit": _example("5x5:3d.e.a2b2.e.1a2b", ".---- ----- -.--. #---- .#.--"),
    "stray-one-exit": _example("5x4:3d.e.b2b.2c3", ".--## ---#. -#.-- .---."),
    "island-corner": _example("5x5:b2b.3d.c2a.e.2d", "--.-- .---- ---.- ----- .----"),
    "too-big-to-join": _example("5x5:1c3.e.1c4.e.b2b", ".#... ##### .#.-. #---- --.--"),
    "out-of-reach": _example("5x5:c3a.a4c.e.a4c.c3a", "---.- -.--- -#--- -.--- ---.-"),
    "island-fills-space": _example("6x5:3e.b2c.f.6e.d6a", ".----- --.--- ------ .----- ----.-"),
    "cut-off-from-sea": _example("5x4:e.b3b.2d.c6a", "#---- --.-- .---. ---.-"),
    "sea-bridge": _example("5x5:b4b.e.d1.b4b.e", "--.-- ----# ---#. --.-# -----"),
    "island-bottleneck": _example("5x5:e.e.2a4a3.e.c3a", "#---- ----- .#.#. ----- #--.-"),
    "stray-route": _example("5x5:a3a1a.e.e.1d.c4a", "-.#.# --### #--.# .#--- ##-.-"),
    "stray-not-yours": _example("6x6:2c1a.f.c3b.f.f.a5b9a", ".-##.# -#--## ---.-- ------ ---.-- -.--.-"),
    "island-squeeze": _example("5x5:e.e.2a4a3.e.c3a", "#---- ----. .#.#. ----- #--.-"),
    "stray-errand": _example("5x5:c4a.e.1c4.e.1d", "---.- #---- .#--. ##.-- .##--"),
    "pool-rescue": _example("5x5:b4b.e.d1.b4b.e", "--.-- ---## ---#. --.-# -----"),
    "pool-errand": _example("5x4:a3c.d2.e.b2b", "-.--- ----. #--#- #-.-#"),
    "two-duties": _example("6x5:c3b.f.a3d.d2a.f", "#--.-- #----# -.---# ----.- #-##-#"),
    "shared-space": _example("5x4:4b3a.e.e.4d", ".--.- -.--- --#-# .---#"),
    "what-if": _example("5x4:c4a.4d.d3.e", "---.- .---- ----. --#--"),
    "land-exits": _example("6x5:f.b3c.3e.f.d5a", "---### --.-.# .--#-# ----.# ----.-"),
    "sea-exits": _example("6x5:c2b.b3c.d4a.f.a3d", "###..# #..### #---.- -##--- -.---#"),
    "square-land": _example("5x5:4d.e.c4a.2d.b2b", "..--- --#-- #--.- .#### .#..#"),
    "island-shapes": _example("5x4:a3c.d4.a5c.e", "-.--- -##-. -.--- -----"),
    "either-way": _example("6x5:e2.a5d.d4a.f.c2b", "---#.. -.-### ----.- ---#-- ##-.--"),
}
