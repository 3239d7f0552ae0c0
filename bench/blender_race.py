"""The add-on's UV check beside uv.select_overlap, on a million triangles with one planted fold.

blender --background --factory-startup --python blender_race.py -- ADD_ON.zip
"""

import sys
import time
from typing import Any, Callable

import bpy
import numpy as np

SIDE = 708
RUNS = 3


def seconds(work: Callable[[], Any]) -> tuple[float, float]:
    """The least by the clock, and the least of CPU time on all threads."""
    times = []
    for _ in range(RUNS):
        start = time.perf_counter(), time.process_time()
        work()
        times.append((time.perf_counter() - start[0], time.process_time() - start[1]))
    return min(wall for wall, _ in times), min(cpu for _, cpu in times)


def build(order: str) -> Any:
    bpy.data.batch_remove(list(bpy.data.objects))
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=SIDE, y_subdivisions=SIDE)
    sheet = bpy.context.object
    if order == "modifier":
        # It puts the second half of every quad after all the first halves.
        sheet.modifiers.new("Cut", "TRIANGULATE")
        bpy.ops.object.modifier_apply(modifier="Cut")
    elif order == "export":
        quads = sheet.data
        quads.calc_loop_triangles()
        sheet.data = bpy.data.meshes.new("Triangles")
        faces = [each.vertices[:] for each in quads.loop_triangles]
        sheet.data.from_pydata([each.co[:] for each in quads.vertices], [], faces)
        sheet.data.uv_layers.new()
    # The grid's own UVs are rounded face by face, so some neighbours overlap by a hair.
    points = np.empty((len(sheet.data.vertices), 3), np.float32)
    sheet.data.vertices.foreach_get("co", points.ravel())
    corners = np.empty(len(sheet.data.loops), np.int32)
    sheet.data.loops.foreach_get("vertex_index", corners)
    sheet.data.uv_layers[0].data.foreach_set("uv", (points[corners, :2] / 2 + 0.5).ravel())
    middle = sheet.data.polygons[len(sheet.data.polygons) // 2 + SIDE // 2]
    for corner in middle.loop_indices:
        sheet.data.uv_layers[0].data[corner].uv.x += 2.4 / SIDE
    return sheet


def race(name: str, sheet: Any) -> None:
    ours = seconds(bpy.ops.overlap2d.check)
    findings = sys.modules["overlap2d_blender.session"].session.report.findings
    found = {int(face) for each in findings for part in each.parts for face in part.faces}
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")
    theirs = seconds(bpy.ops.uv.select_overlap)
    editing = seconds(bpy.ops.overlap2d.check)
    bpy.ops.object.mode_set(mode="OBJECT")
    chosen = np.zeros(len(sheet.data.loops), bool)
    sheet.data.uv_layers[0].data.foreach_get("select", chosen)
    selected = np.flatnonzero(chosen.reshape(len(sheet.data.polygons), -1).all(axis=1))
    if not found or found != set(selected.tolist()):
        raise SystemExit(f"the answers differ: {len(found)} faces and {len(selected)}")
    print(f"  {name}: uv.select_overlap {theirs[0]:.2f} s by the clock, {theirs[1]:.2f} s of CPU")
    for mode, (wall, cpu) in (("Object", ours), ("Edit", editing)):
        gains = f"{theirs[0] / wall:.1f}x and {theirs[1] / cpu:.1f}x"
        print(f"    Check in {mode} mode {wall:.2f} s and {cpu:.2f} s: {gains}")


bpy.ops.preferences.addon_install(filepath=sys.argv[sys.argv.index("--") + 1])
bpy.ops.preferences.addon_enable(module="overlap2d_blender")
bpy.context.scene.overlap2d.zfight = False
race("1,002,528 triangles, in an exporter's order", build("export"))
race("the same, in the Triangulate modifier's order", build("modifier"))
race("the same, as 501,264 quads", build("quads"))
