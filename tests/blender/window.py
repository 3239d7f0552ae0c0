"""Run by Blender in a window: blender --enable-event-simulate --python window.py -- ADD_ON.zip

It goes through what only a window has: modal operators, framing, drawing and the undo key."""

import os
import sys
import traceback
from pathlib import Path

import bpy
import numpy as np
from numpy.testing import assert_allclose

sys.path.insert(0, str(Path(__file__).parent))
from stage import clear, grid, install, paint, selected_faces, tiles

bpy.context.preferences.view.show_splash = False
session = install()
window = bpy.context.window_manager.windows[0]


def area_of(kind):
    return next(area for area in window.screen.areas if area.ui_type == kind)


def press(operator):
    with bpy.context.temp_override(window=window, area=area_of("VIEW_3D")):
        assert operator("INVOKE_DEFAULT", True) == {"RUNNING_MODAL"}
    while session.job:
        yield


def click(row):
    with bpy.context.temp_override(window=window, area=area_of("VIEW_3D")):
        bpy.context.window_manager.overlap2d.chosen = row
    yield from range(4)


def kinds():
    return [each.kind for each in session.report.findings if each.severity == "error"]


def steps():
    bpy.context.preferences.view.smooth_view = 0
    area_of("PROPERTIES").ui_type = "UV"
    view = area_of("VIEW_3D")
    view.spaces.active.show_region_ui = True
    clear()
    tiles("Floor", grid(4), paint("Stone"), at=(20, 0, 0))
    tiles("Rug", [(1.25, 2.25, 0.5, 0.5)], paint("Wool", (1, 0, 0)), at=(20, 0, 0))
    wood = paint("Wood", pixels=np.random.default_rng(1).random((64, 64, 4)))
    islands = [(0.6, 0.6, 0.2, 0.2), (0.7, 0.7, 0.2, 0.2)]
    tiles("Crate", [(0, 0, 1, 1), (2, 0, 1, 1)], wood, islands)
    with bpy.context.temp_override(window=window):
        bpy.ops.ed.undo_push(message="Built")
    yield

    yield from press(bpy.ops.overlap2d.check)
    assert sorted(kinds()) == ["uv-overlap", "zfight"]
    yield from click(kinds().index("uv-overlap"))
    assert selected_faces() == {"Crate": [0, 1]}
    canvas = area_of("UV").regions[-1]
    middle = canvas.view2d.region_to_view(canvas.width / 2, canvas.height / 2)
    assert_allclose(middle, (0.75, 0.75), atol=0.05)
    yield from click(kinds().index("zfight"))
    assert selected_faces() == {"Floor": [9], "Rug": [0]}
    assert_allclose(view.spaces.active.region_3d.view_location, (21.5, 2.5, 0), atol=0.01)
    assert "_batches" in vars(session.outline), "the outline was not drawn"
    assert not session.is_stale

    yield from press(bpy.ops.overlap2d.mend)
    assert (kinds(), session.is_stale) == (["uv-overlap"], False)
    over_view = {"x": view.x + 100, "y": view.y + 100}
    window.event_simulate("MOUSEMOVE", "NOTHING", **over_view)
    for value in ("PRESS", "RELEASE"):
        window.event_simulate("Z", value, ctrl=True, **over_view)
    while not session.is_stale:
        yield
    yield from press(bpy.ops.overlap2d.check)
    assert sorted(kinds()) == ["uv-overlap", "zfight"]

    before = session.report
    pressed = press(bpy.ops.overlap2d.mend)
    next(pressed)
    bpy.ops.overlap2d.cancel()
    yield from pressed
    assert (session.report, session.news) == (before, [("INFO", "Cancelled.")])


def tick(running=steps()):  # noqa: B008
    try:
        next(running)
    except StopIteration:
        print("OK", flush=True)
        os._exit(0)
    except Exception:
        traceback.print_exc()
        os._exit(1)
    return 0.05


bpy.app.timers.register(tick, first_interval=0.2, persistent=True)
