"""Grids as people type, paste and save them.

No standard says how, so every reading that a text allows is tried, and the most plausible one wins. A reading
is made in steps: `surroundings` finds the grid's lines, `tables` its header and tables, `borders` and
`cutting` a table's cells, and `cells` their meaning. `choice` joins the steps and weighs the results.
"""
