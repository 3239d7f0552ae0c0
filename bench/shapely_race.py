"""The Python package beside Shapely 2. Both start from arrays of coordinates, on one thread."""

import time
from typing import Any, Callable

import numpy as np
import shapely

import overlap2d

RUNS = 3
random = np.random.default_rng(1)


def race(name: str, ours: Callable[[], Any], *theirs: Callable[[], Any]) -> None:
    """Shapely's best way counts."""
    best = [float("inf")] * (1 + len(theirs))
    for _ in range(RUNS):
        answers = []
        for number, entrant in enumerate((ours, *theirs)):
            start = time.process_time()
            answers.append(entrant())
            best[number] = min(best[number], time.process_time() - start)
    for answer in answers[1:]:
        if not np.allclose(in_order(answers[0]), in_order(answer), rtol=1e-9, atol=1e-12):
            raise SystemExit(f"{name}: the answers differ")
    peer = min(best[1:])
    print(
        f"  {name:54} {best[0] * 1e3:8.1f} ms  Shapely {peer * 1e3:8.1f} ms {peer / best[0]:7.1f}x"
    )


def in_order(answer: Any) -> Any:
    return answer[np.lexsort(answer.T)] if answer.ndim == 2 else answer


def blobs(count: int, corners: int, spread: float) -> Any:
    angles = np.linspace(0, 2 * np.pi, corners, endpoint=False) + random.random((count, 1)) * 7
    radii = 0.5 + 0.1 * np.sin(3 * angles)
    ring = np.stack([radii * np.cos(angles), radii * np.sin(angles)], axis=-1)
    return ring + random.random((count, 1, 2)) * spread


def prepared(geometry: Any) -> Any:
    shapely.prepare(geometry)
    return geometry


def race_pairs(name: str, make: Callable[[Any], Any], a: Any, b: Any) -> None:
    race(
        f"intersects, {name}",
        lambda: overlap2d.intersects(make(a), make(b)),
        lambda: shapely.intersects(shapely.polygons(a), shapely.polygons(b)),
        lambda: shapely.intersects(prepared(shapely.polygons(a)), shapely.polygons(b)),
    )


def race_index(name: str, ours: Callable[[], Any], theirs: Callable[[], Any], *tests: Any) -> None:
    def pairs(test: Any) -> Any:
        geometries = theirs()
        found = shapely.STRtree(geometries).query(geometries, predicate=test)
        return found[:, found[0] < found[1]].T

    entrants = [lambda test=test: pairs(test) for test in tests]
    race(f"all pairs, {name}", lambda: overlap2d.Index(ours()).pairs(), *entrants)


def main() -> None:
    print(f"Shapely {shapely.__version__}, on GEOS {shapely.geos_version_string}")
    a, b = random.random((2, 100_000, 3, 2))
    triangles = overlap2d.triangles
    race_pairs("100,000 pairs of triangles", triangles, a, b)
    race(
        "contains, the same",
        lambda: overlap2d.relate(triangles(a), triangles(b)) == overlap2d.Relation.CONTAINS,
        lambda: shapely.contains(shapely.polygons(a), shapely.polygons(b)),
    )
    race(
        "distance, the same",
        lambda: overlap2d.distance(triangles(a), triangles(b)).length,
        lambda: shapely.distance(shapely.polygons(a), shapely.polygons(b)),
    )
    race(
        "shared area, the same",
        lambda: overlap2d.shared_area(triangles(a), triangles(b)),
        lambda: shapely.area(shapely.intersection(shapely.polygons(a), shapely.polygons(b))),
    )
    race_pairs("20,000 pairs of octagons", overlap2d.polygons, *(blobs(20_000, 8, 2) for _ in "ab"))
    race_pairs("2,000 pairs of 100-gons", overlap2d.polygons, *(blobs(2000, 100, 2) for _ in "ab"))

    ring, dots = blobs(1, 100, 0)[0], random.random((1_000_000, 2)) * 1.2 - 0.6
    race(
        "1,000,000 points in a 100-gon",
        lambda: overlap2d.intersects(overlap2d.polygons(ring), overlap2d.points(dots)),
        lambda: shapely.intersects_xy(prepared(shapely.polygons(ring)), *dots.T),
    )

    centers, sizes = random.random((100_000, 2)) * 400, 0.5 + random.random((100_000, 2))
    ends = np.hstack([centers - sizes / 2, centers + sizes / 2]).T
    # For upright boxes, the tree's own answer is the exact one.
    race_index(
        "100,000 boxes", lambda: overlap2d.boxes(centers, sizes), lambda: shapely.box(*ends), None
    )
    small = centers[:, None] + 2 * a
    race_index(
        "100,000 triangles", lambda: triangles(small), lambda: shapely.polygons(small), "intersects"
    )
    rings = blobs(20_000, 8, 180)
    race_index(
        "20,000 octagons",
        lambda: overlap2d.polygons(rings),
        lambda: shapely.polygons(rings),
        "intersects",
    )
    probes = random.random((100_000, 2)) * 400
    race(
        "100,000 points among 100,000 triangles",
        lambda: overlap2d.Index(triangles(small)).query(overlap2d.points(probes)),
        lambda: (
            shapely.STRtree(shapely.polygons(small)).query(shapely.points(probes), "intersects").T
        ),
    )


main()
