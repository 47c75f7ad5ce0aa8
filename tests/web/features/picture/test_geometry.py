import cv2
import numpy as np
import pytest

from kabe_web.features.picture.geometry import crossings_within, first_corners, is_convex, straightening

TILTED = [[30, 20], [410, 60], [350, 380], [70, 250]]


def test_the_crossings_are_those_of_opencvs_perspective():
    homography = cv2.getPerspectiveTransform(np.float32([[0, 0], [5, 0], [5, 3], [0, 3]]), np.float32(TILTED))
    places = np.float32([[[column, row] for column in range(6)] for row in range(4)])
    assert np.allclose(crossings_within(TILTED, 5, 3), cv2.perspectiveTransform(places, homography))


def test_a_slanted_cell_is_taken_to_its_square():
    cell = [[10, 10], [30, 15], [26, 45], [6, 40]]
    a, b, c, d, e, f = straightening(cell, 80, 40, 40)
    moved = [(a * x + c * y + e, b * x + d * y + f) for x, y in cell]
    assert np.allclose(moved, [(80, 40), (120, 40), (120, 80), (80, 80)])


@pytest.mark.parametrize("order", [(0, 3, 2, 1), (0, 2, 1, 3), (0, 0, 2, 3)])
def test_corners_must_go_clockwise(order):
    assert is_convex(TILTED)
    assert is_convex(first_corners(300, 200))
    assert not is_convex([TILTED[index] for index in order])
