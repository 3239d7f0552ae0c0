"""Run by Blender with no window: blender -b --python scripted.py -- ADD_ON.zip"""

import sys
import unittest
from pathlib import Path

import bpy
import numpy as np
from numpy.testing import assert_allclose

sys.path.insert(0, str(Path(__file__).parent))
from stage import clear, grid, install, paint, place, selected_faces, tiles

session = install()


def check():
    bpy.ops.overlap2d.check()
    return [finding for finding in session.report.findings if finding.severity == "error"]


def click(row):
    bpy.context.window_manager.overlap2d.chosen = row
    return selected_faces()


def rows():
    return [row.name for row in bpy.context.window_manager.overlap2d.rows]


def geometry():
    bpy.context.view_layer.update()
    return {
        each.name: [
            [tuple(each.matrix_world @ each.data.vertices[at].co) for at in face.vertices]
            for face in each.data.polygons
        ]
        for each in bpy.data.objects
        if each.type == "MESH"
    }


def heights(name):
    return sorted({round(corner[2], 6) for face in geometry()[name] for corner in face})


def floor_and_rug():
    floor = tiles("Floor", grid(4), paint("Stone"))
    return floor, tiles("Rug", [(1.5, 2.25, 1, 0.5)], paint("Wool", (1, 0, 0)))


class Addon(unittest.TestCase):
    def setUp(self):
        clear()

    def test_planted_faults_are_found_selected_mended_and_undone(self):
        floor_and_rug()
        tiles("Twice", [*grid(2), (1, 0, 1, 1)], at=(9, 0, 0))
        noise = np.random.default_rng(1).random((256, 256, 4))
        islands = [(0, 0, 0.2, 0.2), (0.4, 0.4, 0.3, 0.3), (0.5, 0.5, 0.4, 0.4)]
        tiles(
            "Crate",
            [(0, 0, 1, 1), (2, 0, 1, 1), (4, 0, 1, 1)],
            paint("Wood", pixels=noise),
            islands,
            (0, 9, 0),
        )
        before = geometry()
        bpy.ops.ed.undo_push(message="Built")

        found = check()
        assert sorted(finding.kind for finding in found) == ["uv-overlap", "zfight", "zfight"]
        chosen = [click(row) for row in range(3)]
        for faces in ({"Floor": [9, 10], "Rug": [0]}, {"Twice": [1, 4]}, {"Crate": [1, 2]}):
            assert faces in chosen, chosen
        assert not session.is_stale

        bpy.ops.overlap2d.mend("EXEC_DEFAULT", True)
        assert [finding.kind for finding in check()] == ["uv-overlap"]
        assert heights("Rug") == [0.0002]
        assert geometry()["Floor"] == before["Floor"]
        bpy.ops.ed.undo()
        assert geometry() == before
        assert session.is_stale
        assert len(check()) == 3, session.report

    def test_places_are_in_blenders_own_axes_and_units(self):
        bpy.context.scene.unit_settings.scale_length = 0.5
        for each in floor_and_rug():
            each.location = (10, 20, 30)
        (finding,) = check()
        assert_allclose(finding.area, 0.5 * 0.5**2)
        click(0)
        assert_allclose(session.outline.lines.min(axis=0), (11.5, 22.25, 30))
        assert_allclose(session.outline.lines.max(axis=0), (12.5, 22.75, 30))
        bpy.ops.overlap2d.mend()
        assert not check()
        assert_allclose(heights("Rug"), [30.0004], atol=1e-5)

    def test_a_modifiers_faces_are_outlined_and_left(self):
        array = tiles("Planks", [(0, 0, 1, 1)]).modifiers.new("Array", "ARRAY")
        array.relative_offset_displace = (0.75, 0, 0)
        assert_allclose([finding.area for finding in check()], [0.25])
        assert click(0) == {}
        assert [each.name for each in bpy.context.selected_objects] == ["Planks"]
        assert_allclose(session.outline.lines.min(axis=0), (0.75, 0, 0))
        before = geometry()
        assert bpy.ops.overlap2d.mend() == {"CANCELLED"}
        assert "made by a modifier" in session.news[1][1]
        assert geometry() == before
        array.show_viewport = False
        assert not check()

    def test_an_object_with_a_modifier_moves_whole(self):
        _, rug = floor_and_rug()
        rug.modifiers.new("Cut", "TRIANGULATE")
        child = place("Tassel", None, (0, 0, 1))
        child.parent = rug
        bpy.ops.overlap2d.mend()
        assert not check()
        assert_allclose(rug.location, (0, 0, 0.0002), atol=1e-7)
        assert_allclose(child.matrix_world.translation, (0, 0, 1), atol=1e-7)

    def test_instances_are_checked_and_stay_instances(self):
        first = tiles("Tile", [(0, 0, 1, 1)])
        place("Twin", first.data, (0.5, 0, 0))
        kit = bpy.data.collections.new("Kit")
        place("Slab", first.data.copy(), collection=kit)
        for name, x in (("Left", 5), ("Right", 5.75)):
            empty = place(name, None, (x, 0, 0))
            empty.instance_type, empty.instance_collection = "COLLECTION", kit
        assert_allclose([finding.area for finding in check()], [0.5, 0.25])
        click(1)
        assert sorted(each.name for each in bpy.context.selected_objects) == ["Left", "Right"]
        bpy.ops.overlap2d.mend()
        assert_allclose([finding.area for finding in check()], [])
        assert first.data.users == 2

    def test_only_what_is_drawn_or_selected_is_checked(self):
        floor, rug = floor_and_rug()
        rug.hide_set(True)
        assert not check()
        rug.hide_set(False)
        bpy.context.scene.overlap2d.objects = "SELECTED"
        with self.assertRaisesRegex(RuntimeError, "Nothing with faces is selected"):  # noqa: PT027
            check()
        floor.select_set(True)
        assert not check()
        rug.select_set(True)
        assert len(check()) == 1

    def test_materials_are_evidence_only_when_their_looks_are_known(self):
        floor, rug = floor_and_rug()
        rug.data.materials[0] = paint("Also stone")
        assert not check()
        assert session.report.findings[0].reason == "same-look"
        stone = rug.data.materials[0] = floor.active_material
        tree = stone.node_tree
        noise = tree.nodes.new("ShaderNodeTexNoise")
        tree.links.new(noise.outputs["Color"], tree.nodes["Principled BSDF"].inputs["Base Color"])
        assert len(check()) == 1

    def test_an_images_pixels_are_read_the_right_way_up(self):
        pixels = np.random.default_rng(1).random((256, 256, 4))
        pixels[128:] = 1
        material = paint("Swatches", pixels=pixels)
        for low, reason in ((0.1, None), (0.6, "palette")):
            uvs = [(low, low, 0.2, 0.2), (low + 0.1, low + 0.1, 0.2, 0.2)]
            made = tiles("Two", [(0, 0, 1, 1), (2, 0, 1, 1)], material, uvs)
            check()
            assert session.report.findings[0].reason == reason
            bpy.data.objects.remove(made)

    def test_a_split_keeps_uvs_groups_and_face_order(self):
        uvs = [(0, 0, 0.25, 0.25), (0.5, 0.5, 0.25, 0.25), (0.5, 0, 0.25, 0.25)]
        made = tiles("Layers", [(0, 0, 1, 1), (0, 0, 1, 1), (5, 0, 1, 1)], paint("Under"), uvs)
        made.data.materials.append(paint("Over", (0, 1, 0)))
        made.data.polygons[1].material_index = 1
        made.vertex_groups.new().add(range(8), 0.5, "REPLACE")
        before = [tuple(corner.uv) for corner in made.data.uv_layers[0].data]
        bpy.ops.overlap2d.mend()
        assert not check()
        assert [tuple(corner.uv) for corner in made.data.uv_layers[0].data] == before
        assert [face.material_index for face in made.data.polygons] == [0, 1, 0]
        assert [vertex.groups[0].weight for vertex in made.data.vertices] == [0.5] * 12
        assert not made.data.validate()

    def test_a_duplicate_that_shows_nothing_is_deleted(self):
        made = tiles("Twice", [*grid(2), (1, 0, 1, 1)], paint("Stone"))
        bpy.context.scene.overlap2d.strict = True
        bpy.ops.overlap2d.mend()
        assert (len(made.data.polygons), heights("Twice"), check()) == (4, [0], [])

    def test_shape_keys_move_along(self):
        _, rug = floor_and_rug()
        rug.lock_location = (True,) * 3
        rug.shape_key_add()
        curled = rug.shape_key_add()
        curled.data[0].co.z, curled.value = 1, 0
        bpy.ops.overlap2d.mend()
        assert not check()
        assert_allclose([point.co.z for point in curled.data], [1.0002] + [0.0002] * 3, atol=1e-6)

    def test_faces_are_found_again_after_an_edit_elsewhere(self):
        floor, _ = floor_and_rug()
        check()
        click(0)
        bpy.ops.mesh.select_all(action="DESELECT")
        bpy.ops.object.mode_set(mode="OBJECT")
        floor.data.polygons[0].select = True
        bpy.ops.object.mode_set(mode="EDIT")
        bpy.ops.mesh.delete(type="FACE")
        assert click(0) == {"Floor": [8, 9], "Rug": [0]}
        assert session.is_stale
        bpy.ops.mesh.delete(type="FACE")
        click(0)
        assert "have changed" in session.news[0][1]

    def test_edits_that_are_still_open_are_checked(self):
        floor_and_rug()
        check()
        click(0)
        bpy.ops.mesh.delete(type="FACE")
        assert (check(), rows(), bpy.context.mode) == ([], [], "EDIT_MESH")

    def test_a_mesh_that_others_rely_on_keeps_its_vertices(self):
        made = tiles("Twice", [(0, 0, 1, 1), (0, 0, 1, 1), (5, 0, 1, 1)], paint("Stone"))
        child = place("Lamp", None)
        child.parent, child.parent_type = made, "VERTEX"
        bpy.context.scene.overlap2d.strict = True
        bpy.ops.overlap2d.mend()
        assert (len(made.data.vertices), len(made.data.polygons)) == (8, 3)

    def test_custom_normals_survive_while_they_are_off(self):
        mesh = tiles("Two", [(0, 0, 4, 4), (1, 1, 1, 1)]).data
        mesh.use_auto_smooth = True
        mesh.normals_split_custom_set([(0, 0.6, 0.8)] * 8)
        mesh.use_auto_smooth = False
        bpy.ops.overlap2d.mend()
        assert (check(), mesh.use_auto_smooth) == ([], False)
        mesh.use_auto_smooth = True
        mesh.calc_normals_split()
        assert_allclose([corner.normal for corner in mesh.loops], [(0, 0.6, 0.8)] * 8, atol=1e-3)

    def test_a_click_does_not_narrow_what_is_checked(self):
        twice = tiles("Twice", [(0, 0, 3, 3)] * 2, at=(9, 0, 0))
        for each in (*floor_and_rug(), twice):
            each.select_set(True)
        bpy.context.scene.overlap2d.objects = "SELECTED"
        check()
        assert click(0) == {"Twice": [0, 1]}
        assert len(check()) == 2
        bpy.ops.overlap2d.mend()
        assert heights("Rug") == [0.0002]

    def test_uv_maps_are_known_by_name_and_for_lightmaps_by_place(self):
        material = paint("Wood", pixels=np.random.default_rng(1).random((256, 256, 4)))
        tree = material.node_tree
        node = tree.nodes.new("ShaderNodeUVMap")
        node.uv_map = "Paint"
        tree.links.new(node.outputs[0], tree.nodes["Image Texture"].inputs[0])
        tiles("A", [(9, 0, 1, 1)], material, [(0, 0.9, 0.1, 0.1)]).data.uv_layers[0].name = "Paint"
        islands = [(0.1, 0.1, 0.3, 0.3), (0.2, 0.2, 0.3, 0.3)]
        maps = tiles("B", [(0, 0, 1, 1), (2, 0, 1, 1)], material, islands).data.uv_layers
        maps.new(name="Paint")
        for corner in maps[0].data[4:]:
            corner.uv.x += 0.4
        assert [finding.kind for finding in check()] == ["uv-overlap"]
        maps["Paint"].active_render = True
        bpy.context.scene.overlap2d.profile = "lightmap"
        assert "uv-overlap" in [finding.kind for finding in check()]

    def test_unhiding_outdates_the_findings(self):
        floor, rug = floor_and_rug()
        rug.hide_set(True)
        check()
        floor.select_set(True)
        bpy.context.view_layer.update()
        assert not session.is_stale
        rug.hide_set(False)
        bpy.context.view_layer.update()
        assert session.is_stale

    def test_the_add_on_can_be_turned_off_and_on(self):
        bpy.ops.preferences.addon_disable(module="overlap2d_blender")
        assert not hasattr(bpy.context.scene, "overlap2d")
        bpy.ops.preferences.addon_enable(module="overlap2d_blender")
        floor_and_rug()
        assert len(check()) == 1

    def test_the_versions_agree(self):
        addon = sys.modules["overlap2d_blender"]
        version = addon.overlap2d.__version__
        assert ".".join(map(str, addon.bl_info["version"])) == version
        manifest = Path(addon.__file__).with_name("blender_manifest.toml").read_text()
        assert f'\nversion = "{version}"' in manifest


unittest.main(argv=["scripted"])
