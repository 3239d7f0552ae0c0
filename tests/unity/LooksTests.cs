using System;
using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;
using static Overlap2d.Tests.Expect;
using static Overlap2d.Tests.Models;
using static Overlap2d.Tests.Scenes;
using static Overlap2d.Tests.Window;

namespace Overlap2d.Tests
{
    /// <summary>The window excuses only what is sure not to show.</summary>
    internal static class LooksTests
    {
        private const string Urp = "Universal Render Pipeline/Lit";
        private const string Alike = "warning: zfight (same-look)", Unlike = "error: zfight";

        private static readonly Rect Left = new Rect(0, 0, 0.4f, 1);
        private static readonly Rect Middle = new Rect(0.3f, 0, 0.4f, 0.5f);

        public static void EachPipelinesColourIsCompared()
        {
            foreach (string shader in new[] { "Standard", Urp, "HDRP/Lit" })
            {
                Material other = TwoWalls(shader)[1].sharedMaterial;
                Finds(Alike);
                Click("Strict");
                Finds(Unlike);
                Click("Strict");
                other.Colors[shader == "Standard" ? "_Color" : "_BaseColor"] = Color.green;
                Finds(Unlike);
            }
        }

        public static void AnythingElseThatShowsMakesThemUnlike()
        {
            Action<MeshRenderer>[] changes =
            {
                wall => wall.sharedMaterial.Floats["_Smoothness"] = 0.9f,
                wall => wall.sharedMaterial.shaderKeywords = new[] { "_EMISSION" },
                wall => wall.sharedMaterial.shader.name = "Universal Render Pipeline/Unlit",
                wall => wall.sharedMaterial.Textures["_BumpMap"] = Stripes(0, 255),
                wall => wall.sharedMaterial.renderQueue = (int)RenderQueue.Transparent,
                wall => wall.sharedMaterials = new[] { wall.sharedMaterial, Lit("Standard") },
                wall => wall.HasBlock = true,
                wall => wall.additionalVertexStreams = new Mesh(),
                wall => wall.lightmapIndex = 0,
                wall => wall.gameObject.ContributesGI = true,
                wall => wall.gameObject.layer = 3,
                wall => wall.renderingLayerMask = 2,
                wall => wall.receiveShadows = false,
                wall => LightmapSettings.lightProbes = new LightProbes { count = 4 },
                wall => wall.Probes.Add(
                    new ReflectionProbeBlendInfo { probe = Put<ReflectionProbe>("Probe", 0, 0) }),
                wall => MeshOf(wall).VertexNormals = Fill(new Vector3(0.6f, 0, -0.8f)),
            };
            foreach (Action<MeshRenderer> change in changes)
            {
                MeshRenderer wall = TwoWalls(Urp)[1];
                change(wall);
                Click("Audit Scene");
                Same(Unlike, Rows().Single(), $"after change {Array.IndexOf(changes, change)}");
            }
        }

        public static void StandardShadersIgnoreVertexColoursAndTheBakersCopies()
        {
            MeshRenderer[] walls = TwoWalls(Urp);
            walls[1].sharedMaterial.Colors["_Color"] = Color.green;
            walls[1].lightmapIndex = 0xFFFE;
            MeshOf(walls[1]).Colors = Fill(Color.green);
            Finds(Alike);
            // Red vertices under white paint are white, so unlike red paint.
            MeshOf(walls[1]).Colors = Fill(Color.red);
            walls[1].sharedMaterial.Colors["_BaseColor"] = Color.white;
            Finds(Unlike);
        }

        public static void AnUnknownShaderIsAlikeOnlyInOneRendererWithEqualVertices()
        {
            MeshRenderer[] walls = TwoWalls("Shader Graphs/Moss");
            walls[1].sharedMaterial = walls[0].sharedMaterial;
            Finds(Unlike);

            walls[1].enabled = false;
            Mesh mesh = MeshOf(walls[0]);
            mesh.Positions = mesh.Positions.Concat(mesh.Positions).ToArray();
            mesh.Submeshes[0] = mesh.triangles.Concat(mesh.triangles.Select(i => i + 4)).ToArray();
            mesh.Uvs[0] = Layout(Left, Left);
            Finds(Alike);
            mesh.Uvs[3] = Layout(Left, Middle);
            Finds(Unlike);
            mesh.Uvs[3] = null;
            foreach (Color other in new[] { Color.green, new Color(1, 0, 0, 0) })
            {
                mesh.Colors = Fill(Color.red).Concat(Fill(other)).ToArray();
                Finds(Unlike);
            }
        }

        public static void MapsThatAreNotOnTheFirstChannelAreNotTrusted()
        {
            Material[] paints = TwoWalls("HDRP/Lit").Select(wall => wall.sharedMaterial).ToArray();
            Array.ForEach(paints, paint => paint.Floats["_UVBase"] = 4);
            Finds(Unlike);
            paints = TwoWalls(Urp).Select(wall => wall.sharedMaterial).ToArray();
            Texture detail = Stripes(0, 255);
            Array.ForEach(paints, paint => paint.Textures["_DetailAlbedoMap"] = detail);
            Finds(Unlike);
        }

        public static void TexelsAreReadBackOnlyWhenTheyDecide()
        {
            MeshRenderer[] walls = TwoWalls(Urp);
            Texture2D palette = Stripes(0, 255, 0, 128);
            foreach (MeshRenderer wall in walls)
            {
                wall.sharedMaterial.Textures["_BaseMap"] = palette;
                MeshOf(wall).Uvs[0] = Layout(new Rect(0.1f, 0.4f, 0.05f, 0.2f));
            }
            RenderTexture before = RenderTexture.active = new RenderTexture();
            Graphics.Blits = 0;
            walls[1].sharedMaterial.Offset = new Vector2(0.5f, 0);
            walls[1].enabled = false;
            Finds("");
            Same(0, Graphics.Blits);

            walls[1].enabled = true;
            Finds(Alike);
            Same(1, Graphics.Blits);
            Same(0, RenderTexture.Temporaries);
            Same(before, RenderTexture.active);
            SystemInfo.graphicsDeviceType = GraphicsDeviceType.Null;
            Finds(Unlike);
            SystemInfo.graphicsDeviceType = GraphicsDeviceType.Vulkan;
            walls[1].sharedMaterial.Offset = new Vector2(0.25f, 0);
            Finds(Unlike);
        }

        public static void WrapModesAndTangentsCount()
        {
            MeshRenderer[] walls = TwoWalls(Urp);
            Texture2D map = Stripes(0, 255);
            foreach (MeshRenderer wall in walls)
            {
                wall.sharedMaterial.Textures["_BaseMap"] = map;
                MeshOf(wall).Uvs[0] = Layout(new Rect(0.1f, 0.4f, 0.05f, 0.2f));
            }
            walls[1].sharedMaterial.Offset = new Vector2(1, 0);
            Finds(Alike);
            map.wrapModeU = TextureWrapMode.Clamp;
            Finds(Unlike);
            map.wrapModeU = TextureWrapMode.Repeat;
            Texture2D tilted = Stripes(200);
            Array.ForEach(walls, wall => wall.sharedMaterial.Textures["_BumpMap"] = tilted);
            Finds(Alike);
            MeshOf(walls[1]).Uvs[0] = Layout(new Rect(0.15f, 0.4f, -0.05f, 0.2f));
            Finds(Unlike);
        }

        public static void ACutOutThatCutsNothingIsOpaque()
        {
            MeshRenderer[] walls = TwoWalls(Urp);
            walls[1].transform.position = default(Vector3);
            Material paint = walls[1].sharedMaterial = walls[0].sharedMaterial;
            paint.shaderKeywords = new[] { "_ALPHATEST_ON" };
            paint.renderQueue = (int)RenderQueue.AlphaTest;
            paint.Floats["_Cutoff"] = 0.5f;
            Finds(Alike);
            Texture2D leaves = Stripes(200, 200);
            paint.Textures["_BaseMap"] = leaves;
            Finds(Alike);
            leaves.OnGpu[3] = 100;
            Finds(Unlike);
        }

        public static void OneRenderersFlatColourDoesNotExcuseAnothersTexture()
        {
            Open();
            Mesh mesh = Quads(Left, Middle);
            Material flat = Show("Flat", mesh).sharedMaterial = Lit(Urp);
            flat.Textures["_BaseMap"] = Stripes(90, 90);
            Finds("warning: uv-overlap (palette)");
            Show("Painted", mesh, 0, 5);
            Finds("error: uv-overlap");
        }

        public static void TheRenderProfileFailsOnlyUvsUnderOcclusion()
        {
            Open();
            Material paint = Show("Crate", Quads(Left, Middle)).sharedMaterial = Lit(Urp);
            paint.Textures["_BaseMap"] = new Texture { width = 1024, height = 1024 };
            Finds("error: uv-overlap");
            Click("Render profile");
            Click("Audit Scene");
            Says("0 errors, 1 warning");
            paint.Textures["_OcclusionMap"] = new Texture { width = 1024, height = 1024 };
            Click("Audit Scene");
            Says("1 error, 0 warnings");
        }

        public static void MeshesUnderOneOcclusionMapAreComparedOnRequest()
        {
            Open();
            var occlusion = new Texture { width = 1024, height = 1024 };
            foreach (MeshRenderer prop in
                new[] { Show("Left", Quads(Left)), Show("Middle", Quads(Middle), 0, 4) })
            {
                prop.sharedMaterial = Lit(Urp);
                prop.sharedMaterial.Textures["_OcclusionMap"] = occlusion;
            }
            Finds("");
            Click("share a material");
            Click("Audit Scene");
            Says("1 error");
        }

        public static void ADecalIsTheSideToChange()
        {
            Open();
            Show("Wall", Quad()).transform.localScale = Vector3.one * 4;
            Show("Poster", Quad(), 1, 1);
            Finds(Unlike);
            Says("1 m², decal\n\"Wall\", \"Poster\". To change: 2 triangles of \"Poster\".");
            Click("zfight");
            Same(2, Handles.Drawn[Color.red].Max(corner => corner.x));
            Same(4, Handles.Drawn[Color.yellow].Max(corner => corner.x));
        }

        public static void TheGroundAndBacksAreCheckedOnRequest()
        {
            Open();
            Show("Rug", Quad()).transform.localRotation = Quaternion.Euler(90, 0, 0);
            Finds("");
            Click("endless ground");
            Finds(Unlike);
            Says("ground\n\"Rug\" and the ground.");

            Open();
            Show("Front", Quad());
            Show("Back", Quad(), 1).transform.localRotation = Quaternion.Euler(0, 180, 0);
            Finds("note: back-to-back");
            Click("double-sided");
            Finds("error: back-to-back (double-sided)");
        }

        public static void ASelectedCeilingIsNoUnderside()
        {
            Open();
            Renderer[] panels = { Show("Ceiling", Quad(), 0, 3), Show("Lamp", Quad(), 0.5f, 3) };
            Array.ForEach(panels, one => one.transform.localRotation = Quaternion.Euler(-90, 0, 0));
            Show("Roof", Cube(), 0, 5);
            Finds("warning: zfight (underside)");
            Selection.objects = All<Renderer>().Select(one => (UnityEngine.Object)one.gameObject)
                .ToArray();
            Finds(Unlike, "Audit Selection");
        }

        /// <summary>Red, with half of each on the other. Only z-fights are listed.</summary>
        private static MeshRenderer[] TwoWalls(string shader)
        {
            Open();
            Click("Texture UVs");
            Click("Lightmap UVs");
            MeshRenderer[] walls = { Show("One", Quad()), Show("Two", Quad(), 0.5f) };
            Array.ForEach(walls, wall => wall.sharedMaterial = Lit(shader));
            return walls;
        }

        private static Material Lit(string shader)
        {
            var paint = new Material(Shader.Find(shader));
            paint.Colors["_Color"] = Color.red;
            paint.Textures["_MainTex"] = null;
            paint.Floats["_Smoothness"] = 0.5f;
            if (shader != "Standard")
            {
                paint.Colors["_BaseColor"] = Color.red;
                paint.Textures[shader == "HDRP/Lit" ? "_BaseColorMap" : "_BaseMap"] = null;
            }
            return paint;
        }

        /// <summary>Opaque, with upright stripes of these greys.</summary>
        private static Texture2D Stripes(params byte[] greys)
        {
            const int Side = 128;
            return new Texture2D(Side, Side, TextureFormat.RGBA32, false)
            {
                OnGpu = Enumerable.Range(0, 4 * Side * Side).Select(i => i % 4 == 3
                    ? byte.MaxValue : greys[i / 4 % Side * greys.Length / Side]).ToArray(),
            };
        }

        private static Mesh MeshOf(Renderer renderer) =>
            renderer.TryGetComponent(out MeshFilter filter) ? filter.sharedMesh : null;

        private static T[] Fill<T>(T value) => Enumerable.Repeat(value, 4).ToArray();
    }
}
