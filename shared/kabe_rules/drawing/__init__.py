"""Drawing a board as SVG shapes, with the annotations that explain a step.

Each kind adds the shapes of its own marks. A page needs only `painter` to start, so nothing is imported here.
"""
