import gc
import math
import pickle

import numpy as np
import pytest
import shapely
from conftest import ROOT

import overlap2d as ov
from overlap2d import Relation

ELL = [(0, 0), (4, 0), (4, 1), (1, 1), (1, 4), (0, 4)]


def check_case_file(path):
    rows = [line.split("\t") for line in path.read_text().splitlines() if line.strip()]
    a, b, words = zip(*(row[:3] for row in rows))
    assert [str(Relation(code)) for code in ov.relate(a, b)] == list(words)
    assert ov.intersects(a, b).tolist() == [word != "disjoint" for word in words]
    assert ov.interiors_meet(a, b).tolist() == [
        each not in ("disjoint", "touching") for each in words
    ]
    return rows


def test_the_traps():
    check_case_file(ROOT / "tests/data/traps.tsv")


def test_the_cases_of_jts_as_text_and_from_shapely(shared):
    a, b, words = zip(*(row[:3] for row in check_case_file(shared / "relate/jts.tsv")))
    codes = ov.relate(shapely.from_wkt(a), shapely.from_wkt(b))
    assert [str(Relation(code)) for code in codes] == list(words)


@pytest.mark.parametrize("dtype", [np.float32, np.float64, np.int16])
def test_the_kernels_agree_with_shapely(dtype):
    # On a grid, many touch. There are more than one batch holds.
    a, b = np.random.default_rng(1).integers(0, 9, (2, 70_000, 3, 2)).astype(dtype)
    some = slice(None, None, 23)
    hulls = [shapely.convex_hull(shapely.multipoints(each[some])) for each in (a, b)]
    met = shapely.intersects(*hulls)
    assert (ov.intersects(ov.triangles(a), ov.triangles(b))[some] == met).all()
    inside = ov.interiors_meet(ov.triangles(a), ov.triangles(b))[some]
    assert (inside == (met & ~shapely.touches(*hulls))).all()
    ell, dots = shapely.Polygon(ELL), a[:, 0] / 2
    assert (ov.intersects(ell, ov.points(dots)) == shapely.intersects_xy(ell, dots)).all()
    assert (ov.interiors_meet(ov.points(dots), ell) == shapely.contains_xy(ell, dots)).all()


def test_many_polygons_agree_with_shapely():
    a, b = np.add(ELL, np.random.default_rng(1).integers(0, 5, (2, 300, 1, 2))) * [
        [[[1]]],
        [[[-1]]],
    ]
    peers = shapely.polygons(a), shapely.polygons(b + 8)
    ours = ov.polygons(a), ov.polygons(b + 8)
    assert (ov.intersects(*ours) == shapely.intersects(*peers)).all()
    holed = shapely.difference(shapely.box(-1, -1, 9, 9), peers[0])
    assert (ov.relate(holed, peers[0]) == Relation.TOUCHING).all()
    dots = shapely.points(a[:9])
    assert (ov.intersects(dots, ours[1][0]) == shapely.intersects(dots, peers[1][0])).all()
    assert ov.shared_area(*ours) == pytest.approx(shapely.area(shapely.intersection(*peers)))


def test_shapes_broadcast_and_are_indexed_as_arrays_are():
    rings = ov.circles((0, 0), [1, 2, 3])
    dots = ov.points([(0, 0), (2, 0), (0, 9)])
    assert ov.relate(rings[:, None], dots).tolist() == [[3, 0, 0], [3, 1, 0], [3, 3, 0]]
    assert ov.relate(rings[1], dots[1]) is Relation.TOUCHING
    assert ov.intersects(rings[::-1], dots[[2, 1, 0]]).tolist() == [False, True, True]
    assert ov.intersects(dots[:, None], dots).tolist() == np.eye(3, dtype=bool).tolist()
    assert ov.intersects(rings[0], dots[0]) is True
    assert ov.intersects(ov.points([]), rings[0]).shape == (0,)
    assert [each.shape for each in rings] == [(), (), ()]


def test_each_kind_is_what_its_text_says():
    made = [
        ov.points((1, 2)),
        ov.segments([(1, 2), (3, 4)]),
        ov.boxes((1, 2), (3, 4), degrees=30),
        ov.boxes((1, 2), (3, 4), degrees=30, radius=1),
        ov.circles((1, 2), 3),
        ov.ellipses((1, 2), (3, 4), degrees=30),
        ov.capsules([(1, 2), (3, 4)], 5),
        ov.polygons([(0, 0), (9, 0), (9, 9), (0, 9)], holes=[[(1, 1), (2, 1), (1, 2)]]).moved(
            (1, 0)
        ),
    ]
    texts = [
        "POINT (1 2)",
        "LINESTRING (1 2, 3 4)",
        "BOX (1 2 3 4 30)",
        "ROUNDEDBOX (1 2 3 4 1 30)",
        "CIRCLE (1 2 3)",
        "ELLIPSE (1 2 3 4 30)",
        "CAPSULE (1 2 3 4 5)",
        "POLYGON ((1 0, 10 0, 10 9, 1 9, 1 0), (2 1, 3 1, 2 2, 2 1))",
    ]
    equal = ov.relate(ov.shapes(made)[:, None], texts) == Relation.EQUAL
    assert equal.tolist() == np.eye(8, dtype=bool).tolist()
    assert ov.shapes(made).bounds[[4, 7]] == pytest.approx(
        np.array([[-2, -1, 4, 5], [1, 0, 10, 9]])
    )


def test_polygons_outlive_the_array_that_made_them():
    kept = ov.shapes([ov.polygons(np.add([ELL, ELL], [[(0, 0)], [(9, 0)]]))[1]]).moved((0, 1))
    gc.collect()
    ov.polygons(np.tile(ELL, (50, 1, 1)))
    assert ov.shared_area(kept, "BOX (9 0 100 100)") == pytest.approx([7])
    with pytest.raises(TypeError, match="cannot be pickled"):
        pickle.dumps(kept)


def test_points_follow_their_array():
    xy = np.zeros((2, 2))
    dots = ov.points(xy)
    assert ov.distance(dots, "POINT (0 0)").length.tolist() == [0, 0]
    xy += (3, 4)
    assert ov.distance(dots, "POINT (0 0)").length.tolist() == [5, 5]


def test_features_are_shapes():
    class Layer:
        @property
        def __geo_interface__(self):
            dots = [{"type": "Point", "coordinates": (x, 0)} for x in (0, 5)]
            features = [{"type": "Feature", "geometry": dot} for dot in dots]
            return {"type": "FeatureCollection", "features": features}

    assert ov.intersects(Layer(), "CIRCLE (5 0 1)").tolist() == [False, True]


def test_measures():
    box = ov.boxes((0, 0), (4, 2))
    apart = ov.distance(box, ov.circles([(5, 5), (0, 0)], 1))
    assert apart.length == pytest.approx([4, 0])
    assert apart.on_a[0] == pytest.approx([2, 1])
    assert apart.on_b[0] == pytest.approx([4.4, 4.2])
    sunk = ov.penetration("BOX (0 1.5 2 2)", box)
    assert (sunk.depth, *sunk.move, *sunk.direction) == pytest.approx((0.5, 0, 0.5, 0, 1))
    assert ov.shared_area("BOX (0 1.5 2 2)", box) == pytest.approx(1)
    touch = ov.contact(["BOX (0 1.5 2 2)", "POINT (9 9)"], box)
    assert touch.count.tolist() == [2, 0]
    assert sorted(touch.on_b[0].tolist()) == [[-1, 1], [1, 1]]
    assert (*touch.depth[0], *touch.normal[0]) == pytest.approx((0.5, 0.5, 0, 1))
    impact = ov.sweep("CIRCLE (-7 0 1)", [(8, 0), (0, 8)], box)
    assert impact.found.tolist() == [True, False]
    assert impact.fraction == pytest.approx([0.5, 1])
    assert (*impact.move[0], *impact.point[0], *impact.normal[0]) == pytest.approx(
        (4, 0, -2, 0, -1, 0)
    )
    hit = ov.cast(box, (1, 4), (0, -9))
    assert hit.found is True
    assert (hit.distance, *hit.point, *hit.normal) == pytest.approx((3, 1, 1, 0, 1))


def test_the_index_agrees_with_a_search_of_every_pair():
    rng = np.random.default_rng(2)
    low = rng.integers(0, 40, (2500, 2))
    high = low + rng.integers(1, 4, (2500, 2))
    high[0] = 50
    boxes = ov.boxes((low + high) / 2, high - low)
    index = ov.Index(boxes)
    for interiors, less in ((False, np.less_equal), (True, np.less)):
        meet = (less(low[:, None], high) & less(low, high[:, None])).all(axis=-1)
        for found, wanted in (
            (index.pairs(interiors=interiors), np.triu(meet, 1)),
            (index.pairs(boxes[:9], interiors=interiors), meet[:, :9]),
            (index.query(boxes[:99], interiors=interiors), meet[:99]),
            (index.query(boxes[100:], interiors=interiors), meet[100:]),
        ):
            assert sorted(found.tolist()) == np.argwhere(wanted).tolist()
        assert (
            sorted(index.query(boxes[7], interiors=interiors)) == np.flatnonzero(meet[7]).tolist()
        )
    assert ov.Index([]).pairs().shape == index.query([]).shape == (0, 2)


def test_separating_shares_a_move_by_weight():
    result = ov.separate(ov.boxes([(0, 0), (1, 0)], (4, 9)), gap=1, weight=[3, 1])
    assert result.moves == pytest.approx(np.array([[-1, 0], [3, 0]]), abs=1e-3)
    assert ov.distance(*result.shapes).length >= 1
    stuck = ov.separate(["CAPSULE (0 0 4 0 1)", "BOX (2 0 1 1)"], pinned=[True, False], reach=0.5)
    assert stuck.unplaced.tolist() == [False, True]
    assert not stuck.moves.any()
    stacked = ov.separate([ov.polygons(ELL), "TRIANGLE ((0 0, 2 0, 0 2, 0 0))"], axis="+y")
    assert not ov.interiors_meet(*stacked.shapes)
    assert not stacked.moves[:, 0].any()
    assert (stacked.moves >= 0).all()


def test_separating_gives_the_commands_places(command):
    path = ROOT / "examples/labels.csv"
    table = np.loadtxt(path, delimiter=",", skiprows=1, usecols=range(1, 7))
    printed = command("separate", path, "--gap", 2, "--bounds", "0,0,500,400").stdout.splitlines()
    boxes = ov.boxes(table[:, :2], table[:, 2:4])
    result = ov.separate(
        boxes, gap=2, bounds=(0, 0, 500, 400), pinned=table[:, 4], weight=table[:, 5]
    )
    places = np.loadtxt(printed, delimiter=",", skiprows=1, usecols=(1, 2))
    assert (ov.relate(result.shapes, ov.boxes(places, table[:, 2:4])) == Relation.EQUAL).all()


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: ov.points([1, 2, 3]), r"xy must have the shape \(\.\.\., 2\), not \(3,\)"),
        (lambda: ov.points([["a", "b"]]), "must be real numbers"),
        (lambda: ov.relate(ov.points(np.ones((2, 2))), ov.points(np.ones((3, 2)))), "broadcast"),
        (lambda: ov.relate("POINT (0 0)", ov.points([(0, 0), (math.nan, 0)])), r"^b\[1\]: "),
        (lambda: ov.relate(ov.circles((0, 0), [[1], [-1]]), ["POINT (0 0)"] * 3), r"^a\[1, 0\]: "),
        (
            lambda: ov.polygons([ELL[:4], [(0, 0), (1, 1), (1, 0), (0, 1)]]),
            r"corners\[1\]: .*cross",
        ),
        (lambda: ov.shapes(["POINT (0 0)", "BOX (1 2)"]), r"geometry\[1\]: "),
        (lambda: ov.shapes(shapely.MultiPoint([(0, 0)])), "is a MultiPoint"),
        (lambda: ov.shapes(shapely.Point(1, 2, 3)), "must have the shape"),
        (lambda: ov.shapes(shapely.Polygon()), "is empty"),
        (lambda: ov.shapes("POINT (0 0)\0"), "NUL"),
        (lambda: ov.cast("POINT (0 0)", (1, 1), [(1, 0), (0, 0)]), r"direction\[1\] has no length"),
        (lambda: ov.Index(ov.circles((0, 0), [1, -1])), "1"),
        (lambda: ov.Index([]).query(ov.circles((0, 0), [1, -1])), r"shapes\[1\]"),
        (lambda: ov.separate(["BOX (0 0 1 1)", "POINT (0 0)"]), r"shapes\[1\]: .*area"),
        (lambda: ov.separate(["BOX (0 0 1 1)"], gap=-1), "gap"),
        (lambda: ov.separate(["BOX (0 0 1 1)"], weight=[1, 2]), "weight must be one value or 1"),
    ],
)
def test_bad_input_is_named(attempt, message):
    with pytest.raises(ov.InputError, match=message):
        attempt()


def test_bare_numbers_are_no_shape():
    with pytest.raises(TypeError, match=r"a\[0\] is a int, not a shape"):
        ov.relate([1, 2], "POINT (0 0)")
