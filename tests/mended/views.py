"""Chooses cameras, and compares what they see before and after."""

import struct
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from renderer import SIDE, Camera, Frame, Model, unit

MOST_CLOSE_UPS = 8
RADII_AWAY = 4
SHARP_DISTANCE = 50  # metres; from much farther, the depth buffer is coarser than the gap
COLOUR_TOLERANCE = 8  # of 255
CORNERS = [(x, y, z) for x in (-1, 1) for y in (-0.7, 0.7) for z in (-1.3, 1.3)]


def is_in_sight(model: Model, point: np.ndarray, back: np.ndarray) -> bool:
    """Whether a ray from the point meets no face that is drawn to an eye at its end."""
    a, b, c = (model.positions - point).transpose(1, 0, 2)
    sides = np.array([np.cross(a, b) @ back, np.cross(b, c) @ back, np.cross(c, a) @ back])
    facing = model.normals @ back
    is_ahead = np.sum(model.normals * a, axis=1) * facing > 1e-3 * facing**2
    is_met = (sides > 0).all(axis=0) | (sides < 0).all(axis=0) & ~model.culled[model.materials]
    return not (is_met & is_ahead).any()


def find_way_in(model: Model, finding: dict) -> np.ndarray:
    """The most direct of some seeded directions from which the finding's point can be seen."""
    normal = np.array(finding["normal"])
    ways = unit(np.random.default_rng(0).normal(size=(60, 3)))
    ways = sorted(ways, key=lambda way: -way @ normal)
    clear = (
        way
        for way in ways
        if abs(way @ normal) > 0.2 and is_in_sight(model, finding["position"], way)
    )
    return next(clear, ways[0])


def choose_cameras(model: Model, findings: list[dict], largest_move: float) -> list[Camera]:
    """They keep their distance, as the audit takes cameras to be outside all solids."""
    points = model.positions.reshape(-1, 3)
    centre = (points.min(axis=0) + points.max(axis=0)) / 2
    radius = np.linalg.norm(points - centre, axis=1).max()

    def aim(target: np.ndarray, back: np.ndarray, half_width: float) -> Camera:
        # A move must be less than a pixel, or the picture is meant to change.
        half_width = max(half_width, SIDE * largest_move)
        distance = min(RADII_AWAY * radius, max(RADII_AWAY * half_width, SHARP_DISTANCE))
        middle = distance + (target - centre) @ back
        near = max(middle - 1.1 * radius, distance / 4)
        return Camera(target, back, distance, near, middle + 1.1 * radius, half_width / distance)

    cameras = [aim(centre, unit(np.array(corner)), radius) for corner in CORNERS]
    for finding in sorted(findings, key=lambda one: -one["visibility"])[:MOST_CLOSE_UPS]:
        size = np.linalg.norm(np.subtract(finding["high"], finding["low"]))
        back = find_way_in(model, finding)
        cameras.append(aim(np.array(finding["position"]), back, min(size, radius)))
    return cameras


def around(image: np.ndarray) -> np.ndarray:
    """Each pixel and its eight neighbours, along a new first axis."""
    padded = np.pad(image, [(1, 1), (1, 1)] + [(0, 0)] * (image.ndim - 2), "edge")
    return np.array([padded[y : y + SIDE, x : x + SIDE] for y in range(3) for x in range(3)])


def is_beyond(values: np.ndarray, known: np.ndarray, tolerance: float) -> np.ndarray:
    return (values < known.min(axis=0) - tolerance) | (values > known.max(axis=0) + tolerance)


@dataclass
class Comparison:
    """Masks of pixels."""

    flicker_before: np.ndarray
    flicker_after: np.ndarray
    changed: np.ndarray


def compare(before: Frame, after: Frame, depth_tolerance: float) -> Comparison:
    """A pixel has changed if it is unlike all that were around it. Where faces tied, any colour
    will do, but not any depth. What is less than two pixels wide is an edge."""
    known = np.concatenate([around(colours.astype(np.int16)) for colours in before.colours])
    recoloured = np.any(
        [is_beyond(one, known, COLOUR_TOLERANCE) for one in after.colours], axis=(0, 3)
    )
    changed = recoloured & ~around(before.ties).any(axis=0)
    changed |= is_beyond(after.depths, around(before.depths), depth_tolerance)
    return Comparison(*(without_lines(mask) for mask in (before.ties, after.ties, changed)))


def without_lines(mask: np.ndarray) -> np.ndarray:
    """Keeps the pixels that are in a block of two by two."""
    blocks = around(mask)[[4, 5, 7, 8]].all(axis=0)
    return around(blocks)[[0, 1, 3, 4]].any(axis=0)


def picture_of(before: Frame, after: Frame, found: Comparison) -> np.ndarray:
    """Before in both orders, and after in both. The last has the flicker that was in green, that
    which is left in red, and what changed in yellow."""
    marked = after.colours[0] // 3
    marked[found.flicker_before] = 0, 200, 0
    marked[found.flicker_after] = 255, 0, 0
    marked[found.changed] = 255, 255, 0
    return np.hstack([*before.colours, *after.colours, marked])[::-1]


def save_png(path: Path, pixels: np.ndarray) -> None:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = struct.pack(">IIBBBBB", pixels.shape[1], pixels.shape[0], 8, 2, 0, 0, 0)
    rows = zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels))
    path.write_bytes(
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) + chunk(b"IDAT" + rows) + chunk(b"IEND")
    )
