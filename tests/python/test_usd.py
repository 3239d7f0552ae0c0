import struct
import sys
from pathlib import Path

import numpy as np
import pytest
from pxr import Sdf, Usd, UsdUtils
from scenes import errors

import overlap2d as ov


@pytest.fixture(autouse=True)
def _in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def stage(body, header="metersPerUnit = 1", name="a.usda"):
    Path(name).write_text(f"#usda 1.0\n(\n{header}\n)\n{body}")
    return name


def tile(name, more="", x=0.0):
    return f"""def Mesh "{name}" (prepend apiSchemas = ["MaterialBindingAPI"]) {{
        point3f[] points = [({x}, 0, 0), ({x + 1}, 0, 0), ({x + 1}, 1, 0), ({x}, 1, 0)]
        int[] faceVertexCounts = [4]
        int[] faceVertexIndices = [0, 1, 2, 3]
        uniform token subdivisionScheme = "none"
        {more}
    }}
    """


def moved(x, y=0, z=0):
    return f"""double3 xformOp:translate = ({x}, {y}, {z})
        uniform token[] xformOpOrder = ["xformOp:translate"]"""


def paint(name, inputs, nodes=""):
    return f"""def Material "{name}" {{
        token outputs:surface.connect = </{name}/Surface.outputs:surface>
        def Shader "Surface" {{
            uniform token info:id = "UsdPreviewSurface"
            token outputs:surface
            {inputs}
        }}
        {nodes}
    }}
    """


def fights(path, **options):
    return errors(ov.check(path, only="zfight", **options))


def test_units_axes_and_transforms_give_metres_with_y_up():
    body = f'def Xform "Up" {{\n{moved(0, 0, 300)}\n{tile("A")}{tile("B", moved(0.5))}}}'
    (fight,) = fights(stage(body, 'metersPerUnit = 0.1\nupAxis = "Z"'))
    assert fight.area == pytest.approx(0.005)
    assert fight.data["low"] == pytest.approx([0.05, 30, -0.1])
    assert fight.data["high"] == pytest.approx([0.1, 30, 0])
    # A stage that does not say is in centimetres.
    assert fights(stage(body, "", "b.usda"), strict=True)[0].area == pytest.approx(0.00005)


@pytest.mark.parametrize(
    ("more", "count"),
    [
        ("", 1),
        ('token visibility = "invisible"', 0),
        ('uniform token purpose = "proxy"', 0),
        ('uniform token purpose = "guide"', 0),
        ('uniform token purpose = "render"', 1),
    ],
)
def test_only_what_a_render_draws_can_fight(more, count):
    assert len(fights(stage(tile("A") + f'def Xform "Set" {{\n{more}\n{tile("B")}}}'))) == count


@pytest.mark.parametrize(
    ("more", "kinds"),
    [
        ('uniform token orientation = "leftHanded"', []),
        (
            'uniform token orientation = "leftHanded"\nuniform bool doubleSided = 1',
            ["back-to-back"],
        ),
        ("int[] holeIndices = [0]", []),
    ],
)
def test_winding_sides_and_holes(more, kinds):
    assert [each.kind for each in fights(stage(tile("A") + tile("B", more)))] == kinds


def test_instances_share_a_mesh():
    uses = "".join(
        f'def Xform "Use{number}" (instanceable = true\nreferences = </Kit>) {{\n{moved(x)}\n}}\n'
        for number, x in enumerate((0, 5, 5.75))
    )
    path = stage(f'class "Kit" {{\n{tile("Tile")}}}\n{uses}')
    scene = ov.read_usd(Usd.Stage.Open(path))
    assert (len(scene.meshes), len(scene.instances)) == (1, 3)
    assert [each.area for each in fights(path)] == [pytest.approx(0.25)]
    assert fights(path, exclude="Use2") == []


def test_a_point_instancer_places_its_shown_points():
    body = f"""def PointInstancer "Field" {{
        {moved(100)}
        rel prototypes = </Kit/Prop>
        int[] protoIndices = [0, 0, 0, 0]
        point3f[] positions.timeSamples = {{1: [(0, 0, 0), (1.5, 0, 0), (0, 0, 0), (9, 0, 0)]}}
        vector3f[] velocities.timeSamples = {{1: [(1, 0, 0), (2, 0, 0), (3, 0, 0), (4, 0, 0)]}}
        float3[] scales = [(2, 1, 1), (1, 1, 1), (1, 1, 1), (1, 1, 1)]
        int64[] invisibleIds = [2]
    }}
    over "Kit" {{
        def Xform "Prop" {{
            {tile("Tile", moved(0, 7))}
        }}
    }}"""
    (fight,) = fights(stage(body))
    assert (fight.data["low"], fight.data["high"]) == ([101.5, 7, 0], [102, 8, 0])


def test_cubes_and_planes_are_checked_and_other_solids_told_of():
    body = f"""def Cube "Box" {{}}
        def Plane "Lid" {{
            double width = 1
            double length = 0.5
            uniform token axis = "Y"
            {moved(0, 1)}
        }}
        def Sphere "Ball" {{}}"""
    report = ov.check(stage(body), only="zfight")
    (fight,) = errors(report)
    assert (fight.kind, fight.data["low"]) == ("zfight", [-0.5, 1, -0.25])
    assert "1 Sphere" in report.warnings[0]


def test_preview_materials_are_evidence():
    def reason(first, second):
        body = paint("P", first) + paint("Q", second)
        body += tile("A", "rel material:binding = </P>") + tile("B", "rel material:binding = </Q>")
        layer = Sdf.Layer.CreateAnonymous(".usda")
        layer.ImportFromString(Path(stage(body)).read_text())
        return ov.check(ov.read_usd(Usd.Stage.Open(layer)), only="zfight").findings[0].reason

    red, blue = (f"color3f inputs:diffuseColor = {each}" for each in ((1, 0, 0), (0, 0, 1)))
    assert reason(red, red) == "same-look"
    assert reason(red, blue) is None
    assert reason(red, f"{red}\nfloat inputs:metallic = 1") is None
    assert reason(*[f"{red}\nfloat inputs:opacity = 0.5"] * 2) is None


def textured(subset):
    """Two islands that share a sixteenth of the texture, in its top half."""
    nodes = """def Shader "Image" {
            uniform token info:id = "UsdUVTexture"
            asset inputs:file = @./map.tga@
            float2 inputs:st.connect = </P/Reader.outputs:result>
            float3 outputs:rgb
        }
        def Shader "Reader" {
            uniform token info:id = "UsdPrimvarReader_float2"
            string inputs:varname = "st"
            float2 outputs:result
        }"""
    return f"""{paint("P", "color3f inputs:diffuseColor.connect = </P/Image.outputs:rgb>", nodes)}
    {paint("Q", "")}
    def Mesh "Two" (prepend apiSchemas = ["MaterialBindingAPI"]) {{
        point3f[] points = [(0,0,0), (1,0,0), (1,1,0), (0,1,0), (2,0,0), (3,0,0), (3,1,0), (2,1,0)]
        int[] faceVertexCounts = [4, 4]
        int[] faceVertexIndices = [0, 1, 2, 3, 4, 5, 6, 7]
        texCoord2f[] primvars:st = [(0.125, 0.625), (0.625, 0.625), (0.625, 0.875), (0.125, 0.875),
            (0.875, 0.875), (0.875, 0.625), (0.375, 0.625), (0.375, 0.875)
        ] (interpolation = "faceVarying")
        int[] primvars:st:indices = [0, 1, 2, 3, 6, 5, 4, 7]
        rel material:binding = </P>
        def GeomSubset "Some" (prepend apiSchemas = ["MaterialBindingAPI"]) {{
            uniform token elementType = "face"
            uniform token familyName = "materialBind"
            int[] indices = {subset}
            rel material:binding = </Q>
        }}
    }}
    """


def test_primvars_subsets_and_textures_in_each_encoding():
    pixels = np.random.default_rng(1).integers(0, 256, (256, 256, 3), np.uint8)
    pixels[:128] = 99
    Path("map.tga").write_bytes(
        struct.pack("<3B9x2H2B", 0, 0, 2, 256, 256, 24, 32) + pixels.tobytes()
    )
    path = stage(textured([]))
    Sdf.Layer.FindOrOpen(path).Export("a.usdc")
    UsdUtils.CreateNewUsdzPackage("a.usdc", "a.usdz")
    for name in (path, "a.usdc", "a.usdz"):
        finding = ov.check(name, resolution="texture").findings[0]
        assert (finding.kind, finding.reason, finding.area) == (
            "uv-overlap",
            "palette",
            256**2 / 16,
        )
        assert (finding.parts[0].material, finding.data["uv_set_name"]) == ("P", "st")
        if name == "a.usdc":
            Path("map.tga").unlink()
    assert ov.check(stage(textured([1]), name="b.usda")).summary.uv_overlapping_faces == 0


def test_uvs_of_other_types_and_names_are_checked():
    body = textured([]).replace("0.875)", "0.875, 0)").replace("0.625)", "0.625, 0)")
    variants = {
        "three.usda": body.replace("texCoord2f", "texCoord3f"),
        "named.usda": textured([])
        .replace("texCoord2f", "float2")
        .replace(":st ", ":Skin ")
        .replace(":st:", ":Skin:")
        .replace('"st"', '"Skin"'),
        "odd.usda": textured([]).replace(
            paint("Q", ""), paint("Q", "float inputs:diffuseColor = 1")
        )
        + tile("B", "rel material:binding = </Q>", 9),
    }
    for name, text in variants.items():
        assert ov.check(stage(text, name=name)).summary.uv_overlapping_faces == 2, name
    unmapped = textured([]).replace("6, 5, 4, 7]", "-1, -1, -1, -1]")
    assert ov.check(stage(unmapped)).summary.uv_overlapping_faces == 0


def test_a_payload_must_be_loaded():
    stage(f'def "Set" {{\n{tile("A")}{tile("B")}}}', 'defaultPrim = "Set"', "set.usda")
    path = stage(tile("C", x=5) + 'def "Set" (payload = @./set.usda@) {}')
    assert len(fights(path)) == 1
    with pytest.raises(ov.ReadError, match="/Set: its payload is not loaded"):
        ov.read_usd(Usd.Stage.Open(path, Usd.Stage.LoadNone))


def test_a_baseline_knows_a_stage_from_any_folder(monkeypatch):
    Path("art").mkdir()
    stage(tile("A") + tile("B"), name="art/a.usda")
    assert [each.status for each in ov.check_many("art")] == ["failed"]
    ov.check("art/a.usda", write_baseline="known.jsonl")
    monkeypatch.chdir("art")
    assert ov.check("a.usda", baseline="../known.jsonl").status == "passed"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("def Mesh {", r"a\.usda: .*5"),
        ('def "Set" (references = @./gone.usda@) {}\n' + tile("A"), r"gone\.usda"),
        (tile("A").replace("[4]", "[5]"), "/A: its faceVertexCounts"),
        (tile("A").replace("2, 3]", "2, 4]"), "/A: a faceVertexIndex"),
        (tile("A", 'texCoord2f[] primvars:st = [(0, 0)] (interpolation = "vertex")'), "too few"),
    ],
)
def test_a_damaged_stage_is_refused(body, message):
    with pytest.raises(ov.ReadError, match=message):
        ov.check(stage(body))


def test_without_openusd_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pxr", None)
    with pytest.raises(ov.ReadError, match="pip install usd-core"):
        ov.check("a.usdz")
