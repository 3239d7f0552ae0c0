import signal
import struct
import threading
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from scenes import SQUARE, errors, heap, poster_on_wall, wall

import overlap2d as ov


def shifted(x):
    matrix = np.eye(4)
    matrix[0, 3] = x
    return matrix


def test_arrays_get_the_findings_of_the_same_file(tmp_path):
    mesh = heap(40)
    lines = [f"v {x!r} {y!r} {z!r}\nvt {x!r} {y!r}" for x, y, z in mesh.positions.tolist()]
    lines += [f"f {a}/{a} {b}/{b} {c}/{c}" for a, b, c in mesh.faces + 1]
    (tmp_path / "a.obj").write_text("\n".join(["o Heap", *lines]))
    ours, theirs = ov.check(mesh), ov.check(tmp_path / "a.obj")
    assert ours.summary == theirs.summary
    assert ours.summary.zfight_faces == 40
    assert [each.area for each in ours.findings] == [each.area for each in theirs.findings]


def test_arrays_are_not_copied():
    side = 300
    table = np.zeros((side * side, 8), np.float32)
    table[:, :2] = table[:, 6:] = np.indices((side, side)).reshape(2, -1).T / side
    first = np.arange(side * side, dtype=np.int32).reshape(side, side)[:-1, :-1].reshape(-1, 1)
    faces = (first + np.int32([0, side, 1, side, side + 1, 1])).reshape(-1, 3)
    tracemalloc.start()
    report = ov.check(ov.Mesh("Sheet", table[:, :3], faces, uvs=[table[:, 6:]]))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (report.status, report.summary.faces) == ("passed", len(faces))
    assert peak < table[:, 6:].nbytes / 2


def test_names_and_placements_count():
    def check(*names):
        places = [ov.Instance(0, shifted(x), name) for x, name in zip((0, 0.5), names)]
        return ov.check(ov.Scene([wall("Tile", 0, 0, 1, 1)], places), only="zfight")

    (fight,) = errors(check("A", ["Room", "B"]))
    assert fight.area == pytest.approx(0.5)
    assert [(part.instance, part.instance_index) for part in fight.parts] == [("A", 0), ("B", 1)]
    assert check(["Rock_LOD0", "A"], ["Rock_LOD1", "B"]).status == "passed"
    assert check("A", "UCX_A").status == "passed"


def test_faces_keep_their_numbers_when_some_are_excluded():
    square = wall("Stack", 0, 0, 1, 1).positions
    mesh = ov.Mesh("Stack", np.tile(square, (4, 1)), np.arange(16), [4] * 4, excluded=[1, 0, 1, 0])
    (fight,) = errors(ov.check(mesh, only="zfight"))
    assert fight.parts[0].faces.tolist() == [1, 3]


def test_looks_are_evidence():
    scene = poster_on_wall(warnings=["a lamp was left out"])
    assert ov.check(scene).warnings == ("a lamp was left out",)
    scene.materials[1].colour = (1, 1, 1)
    assert ov.check(scene).findings[0].reason == "same-look"
    assert ov.check(scene, strict=True).status == "failed"
    scene.materials[1].finish = "glossy"
    assert ov.check(scene).status == "failed"


def test_an_image_is_loaded_only_if_needed_and_with_its_top_row_first():
    def reason(image, low, **options):
        uvs = np.concatenate([SQUARE * 0.2 + low, SQUARE * 0.2 + low + 0.1])
        positions = np.concatenate([wall("", x, 0, 1, 1).positions for x in (0, 2)])
        mesh = ov.Mesh(
            "Two", positions, np.arange(8).reshape(2, 4), uvs=[ov.PerCorner(uvs)], materials=0
        )
        scene = ov.Scene([mesh], materials=[ov.Material("Paint", textures=[ov.Texture(image)])])
        return ov.check(scene, **options).findings[0].reason

    pixels = np.random.default_rng(1).integers(0, 256, (256, 256, 3), np.uint8)
    pixels[:128] = 99
    tga = struct.pack("<3B9x2H2B", 0, 0, 2, 256, 256, 24, 32) + pixels.tobytes()
    for image in (pixels, tga, lambda: pixels):
        assert [reason(image, 0.1), reason(image, 0.6)] == [None, "palette"]
    assert reason(lambda: 1 / 0, 0.6, strict=True) is None
    with pytest.raises(ZeroDivisionError):
        reason(lambda: 1 / 0, 0.6)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"positions": SQUARE}, "mesh 0 'A': positions must have the shape"),
        ({"faces": [[0, 1, 9]]}, "mesh 0 'A', face 0: a position index is out of range"),
        ({"faces": [[0, 1, -2]]}, "negative"),
        ({"faces": [[0, 1, 2.5]]}, "whole numbers"),
        ({"faces": [0, 1, 2]}, "a row for each face"),
        ({"face_sizes": [3, 3]}, "add up to 6, but faces has 4"),
        ({"uvs": SQUARE}, "a list of UV sets"),
        ({"uvs": [SQUARE[:3]]}, r"uvs\[0\] must have the shape \(4, 2\)"),
        ({"uvs": [ov.PerCorner(SQUARE, [0, 1, 2])]}, "must have 4 numbers, not 3"),
        ({"materials": [0, 0]}, "must have 1 numbers, not 2"),
        ({"materials": 3}, "material"),
        ({"positions": np.full((4, 3), np.nan)}, "finite|NaN"),
    ],
)
def test_bad_arrays_are_named(changes, message):
    with pytest.raises(ov.InputError, match=message):
        ov.check(replace(wall("A", 0, 0, 1, 1), **changes))


def test_a_transposed_matrix_is_refused():
    with pytest.raises(ov.InputError, match=r"instance 0: .* transposed"):
        ov.check(ov.Scene([wall("A", 0, 0, 1, 1)], [ov.Instance(0, shifted(1).T)]))


def test_options_that_would_leave_faults_unchecked_are_refused():
    with pytest.raises(ov.InputError, match="unit is for a scene with no instances"):
        ov.check(poster_on_wall(instances=[ov.Instance(0)]), unit="cm")
    with pytest.raises(ov.InputError, match="instances is empty"):
        ov.check(poster_on_wall(instances=[]))


def test_a_report_draws_no_arrays_that_have_changed():
    faces = np.int32([[0, 1, 2, 3]])
    report = ov.check(replace(wall("A", 0, 0, 1, 1), faces=faces))
    assert "<iframe" in report._repr_html_()
    faces += 100_000_000
    assert "<iframe" not in report._repr_html_()
    with pytest.raises(ov.Error, match="arrays have changed"):
        report.render("html")


def test_fix_lifts_a_decal_in_a_copy():
    scene = poster_on_wall()
    repair = ov.fix(scene)
    assert (repair.before.status, repair.status) == ("failed", "passed")
    assert repair.scene.meshes[1].positions[:, 2] == pytest.approx([0.0002] * 4)
    assert not scene.meshes[1].positions[:, 2].any()
    assert repair.scene.meshes[0].positions is scene.meshes[0].positions
    assert ov.fix(repair.scene).edits == ()
    for mesh in scene.meshes:
        mesh.edits = ()
    assert ov.fix(scene).left == {0: "fixed"}


def test_fix_moves_an_instance_that_may_move():
    places = [ov.Instance(0, shifted(0.5)), ov.Instance(0, movable=False)]
    repair = ov.fix(ov.Scene([wall("Tile", 0, 0, 1, 1)], places))
    assert repair.status == "passed"
    assert [(edit.kind, edit.instance_index) for edit in repair.edits] == [("move-instance", 0)]
    assert abs(repair.scene.instances[0].transform[2, 3]) == pytest.approx(0.0002)


def test_fix_keeps_attributes_in_step_with_splits_and_deletions():
    square = wall("", 0, 0, 1, 1).positions
    mesh = ov.Mesh(
        "Thrice",
        square,
        [[0, 1, 2, 3]] * 3,
        uvs=[SQUARE, ov.PerCorner(np.tile(SQUARE, (3, 1)))],
        materials=[0, 0, 1],
    )
    repair = ov.fix(replace(poster_on_wall(), meshes=[mesh]), strict=True)
    assert {edit.kind for edit in repair.edits} == {
        "split-vertices",
        "move-vertices",
        "delete-faces",
    }
    mended = repair.scene.meshes[0]
    assert (repair.status, mended.materials.tolist()) == ("passed", [0, 1])
    for corners in (mended.positions[mended.faces][..., :2], mended.uvs[0][mended.faces]):
        assert corners.tolist() == [SQUARE.tolist()] * 2
    assert mended.uvs[1].values.tolist() == SQUARE.tolist() * 2


def library_threads():
    return [each for each in threading.enumerate() if each.name == "overlap2d"]


def test_progress_comes_on_the_calling_thread_while_the_library_works():
    calls = []
    ov.check(heap(25_000), progress=lambda done: calls.append((done, threading.get_ident())))
    shares, threads = zip(*calls)
    assert set(threads) == {threading.get_ident()}
    assert list(shares) == sorted(shares)
    assert shares[0] < shares[-1] == 1


@pytest.mark.parametrize("work", ["audit", "pairs"])
def test_ctrl_c_stops_the_work(work):
    # Neither would end in the time that this waits.
    mesh = heap(1_000_000) if work == "audit" else None
    ovals = ov.ellipses(np.random.default_rng(1).random((10_000, 2)), (1, 2))
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        ov.check(mesh, jobs=1) if mesh else ov.relate(ovals[:, None], ovals)
    for thread in library_threads():
        thread.join(3)
    assert not library_threads()
