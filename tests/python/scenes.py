"""Meshes whose faults can be worked out by hand."""

import numpy as np

import overlap2d

SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], float)


def wall(name, left, bottom, width, height, z=0.0, **more):
    corners = np.column_stack([SQUARE * (width, height) + (left, bottom), np.full(4, z)])
    return overlap2d.Mesh(name, corners, [[0, 1, 2, 3]], **more)


def poster_on_wall(**more):
    meshes = [wall("Wall", 0, 0, 4, 3, materials=0), wall("Poster", 1, 1, 2, 1, materials=1)]
    paints = [
        overlap2d.Material("Plaster", (1, 1, 1), []),
        overlap2d.Material("Red", (1, 0, 0), []),
    ]
    return overlap2d.Scene(meshes, **{"materials": paints, **more})


def heap(count, seed=1):
    """Large random triangles in one plane, which take long to check."""
    corners = np.random.default_rng(seed).random((3 * count, 3)) * (1, 1, 0)
    return overlap2d.Mesh(
        "Heap", corners, np.arange(3 * count).reshape(-1, 3), uvs=[corners[:, :2]]
    )


def errors(report):
    return [finding for finding in report.findings if finding.severity == "error"]
