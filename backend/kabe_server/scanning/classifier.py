"""The small convolutional network that says what a glyph is. `training/` makes its weights.

It reads a whole number at once, so digits that touch need not be cut apart. It has three outputs: the
hundreds, the tens, and the last digit or else the kind of mark.
"""

import functools
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from kabe_server.scanning.arrays import Array

WEIGHTS_FILE = Path(__file__).with_name("digits.npz")
QUESTION, MARK, SMUDGE = "?", "mark", "smudge"
"""A mark is a dot, a ring or a cross. A smudge is any other ink that is no clue."""
LEADING = ("", *"123456789", "0")
LAST = (*"0123456789", QUESTION, MARK, SMUDGE)
OUTPUTS = (LEADING, LEADING, LAST)
CONVOLUTIONS = 3
BATCH = 64
GUESSES = 4

Guesses = list[tuple[str, float]]
"""The likeliest labels of a glyph, each with its probability, the best first."""

_NUMBERS = [str(number) for number in range(1, 1000)]
LABELS = (*_NUMBERS, QUESTION, MARK, SMUDGE)


def outputs_of(label: str) -> tuple[int, int, int]:
    """Give the choice that each of the three outputs should make for a label."""
    hundreds, tens, last = ["", "", *(label if label.isdigit() else [label])][-3:]
    return LEADING.index(hundreds), LEADING.index(tens), LAST.index(last)


def classify(glyphs: Sequence[Array]) -> list[Guesses]:
    """Guess the label of each glyph's pixels."""
    guesses = []
    for start in range(0, len(glyphs), BATCH):
        scores = _run_network(np.stack(glyphs[start : start + BATCH])) @ _label_table()
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        for row in chances / chances.sum(axis=1, keepdims=True):
            guesses.append([(LABELS[best], float(row[best])) for best in np.argsort(-row)[:GUESSES]])
    return guesses


def _run_network(glyphs: Array) -> Array:
    weights = _weights()
    layer = glyphs[..., None].astype(np.float32)
    for index in range(CONVOLUTIONS):
        windows = sliding_window_view(np.pad(layer, ((0, 0), (1, 1), (1, 1), (0, 0))), (3, 3), axis=(1, 2))
        layer = np.tensordot(windows, weights[f"kernel{index}"], axes=((3, 4, 5), (1, 2, 3)))
        layer = np.maximum(layer[:, ::2], layer[:, 1::2])
        layer = np.maximum(layer[:, :, ::2], layer[:, :, 1::2])
        layer = np.maximum(layer + weights[f"bias{index}"], 0)
    flat = layer.transpose(0, 3, 1, 2).reshape(len(glyphs), -1)
    hidden = np.maximum(flat @ weights["hidden"].T + weights["hidden_bias"], 0)
    scores: Array = hidden @ weights["output"].T + weights["output_bias"]
    return scores


@functools.cache
def _weights() -> dict[str, Array]:
    with np.load(WEIGHTS_FILE) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}


@functools.cache
def _label_table() -> Array:
    """Make the matrix that adds up the three outputs' scores for each label."""
    table = np.zeros((sum(map(len, OUTPUTS)), len(LABELS)), np.float32)
    starts = np.cumsum([0, len(LEADING), len(LEADING)])
    for column, label in enumerate(LABELS):
        table[starts + outputs_of(label), column] = 1
    return table
