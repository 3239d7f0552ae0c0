using System;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;
using static Overlap2d.Tests.Expect;
using static Overlap2d.Tests.Models;
using static Overlap2d.Tests.Scenes;
using static Overlap2d.Tests.Window;

namespace Overlap2d.Tests
{
    internal static class WindowTests
    {
        private static readonly Rect Left = new Rect(0, 0, 0.4f, 1);
        private static readonly Rect Right = new Rect(0.6f, 0, 0.4f, 1);
        private static readonly Rect Middle = new Rect(0.3f, 0, 0.4f, 0.5f);

        public static void AZFightIsListedAndAClickFramesIt()
        {
            Open();
            MeshRenderer wall = Show("Wall", Quad());
            Show("Poster", Quad(), 0.5f, 0.25f);
            Finds("error: zfight");
            Says("2 objects: 1 error, 0 warnings, 0 notes");
            Says("0.375 m², coplanar-parts\n\"Wall\", \"Poster\".");
            Click("zfight");
            IsFramed(0.5f, 0.25f, 1, 1);
            Same(wall, EditorGUIUtility.Pinged);
            Same(4 * 6, Handles.Drawn.Values.Sum(lines => lines.Length));
            Player.Unload();
            Click("zfight");
        }

        // A saved layout holds these by name and type.
        public static void TheFirstReleasesSettingsAreStillStored()
        {
            Open();
            string[] stored = EditorWindow.Opened.GetType()
                .GetFields(BindingFlags.Instance | BindingFlags.NonPublic)
                .Where(field => field.IsDefined(typeof(SerializeField), false))
                .Select(field => $"{field.FieldType.Name} {field.Name}").ToArray();
            string[] released =
            {
                "Boolean zFighting", "Boolean textureUvs", "Boolean acrossMeshes",
                "Boolean lightmapUvs", "Single texelsPerUnit", "Boolean showNotes",
            };
            List("", released.Except(stored));
        }

        // With the winding misread, all fronts would face inwards, and these would not be buried.
        public static void ClockwiseFacesAreFrontsAlsoWhenMirrored()
        {
            foreach (float mirror in new[] { 1, -1 })
            {
                Open();
                Show("Slab", Cube(), 0, -2).transform.localScale = new Vector3(4 * mirror, 4, 4);
                MeshRenderer crate = Show("Crate", Cube(), 0, 0.5f);
                crate.sharedMaterial.Floats["_Cull"] = 0;
                Finds("note: back-to-back (buried)");
                crate.sharedMaterial.renderQueue = (int)RenderQueue.Transparent;
                Finds("error: back-to-back (double-sided)");
                crate.transform.position = new Vector3(0, -0.5f, 0);
                Finds("error: zfight");
            }
        }

        public static void ACullModeMayBeAnInteger()
        {
            Open();
            Show("Front", Quad());
            MeshRenderer back = Show("Back", Quad(), 1);
            back.transform.localRotation = Quaternion.Euler(0, 180, 0);
            back.sharedMaterial.Floats.Clear();
            back.sharedMaterial.Integers["_Cull"] = (int)CullMode.Back;
            Finds("note: back-to-back");
            Says("Harmless while back faces are culled.");
            back.sharedMaterial.Integers["_Cull"] = (int)CullMode.Off;
            Finds("error: back-to-back (double-sided)");
            Says("doubled-backs");
            Says("cull, or delete those.");
        }

        public static void AMirroredQuadStillFacesTheSameWay()
        {
            Open();
            Show("Plain", Quad());
            Transform other = Show("Other", Quad(), 1).transform;
            other.localScale = new Vector3(-1, 1, 1);
            Finds("error: zfight");
            other.localScale = Vector3.one;
            other.localRotation = Quaternion.Euler(0, 180, 0);
            Finds("note: back-to-back");
        }

        public static void OfTwoEqualIslandsTheMirroredOneIsFlipped()
        {
            Open();
            Show("Sign", Quads(new Rect(0, 0, 0.25f, 1), new Rect(1, 0, -0.25f, 1)), 10);
            Finds("note: uv-flipped");
            Click("uv-flipped");
            IsFramed(12, 0, 13, 1);
        }

        public static void UvsAreComparedByMaterialOnceForEachMesh()
        {
            Open();
            Mesh mesh = Quads(Left, Middle);
            Show("One", mesh);
            Show("Two", mesh, 0, 5);
            Finds("error: uv-overlap");
            Says("500.0 texels\nmesh \"Quads\"");
            int[] all = mesh.triangles;
            mesh.Submeshes[0] = all.Take(6).ToArray();
            mesh.Submeshes.Add(all.Skip(6).ToArray());
            Array.ForEach(All<Renderer>(), one => one.sharedMaterials = new[] { Paint(), Paint() });
            Finds("");
            Material bare = new Material(Shader.Find("Unlit/Color"));
            All<Renderer>()[0].sharedMaterials = new[] { bare, bare };
            Finds("warning: uv-overlap (untextured)");
        }

        public static void MeshesThatShareAMaterialAreComparedOnRequest()
        {
            Open();
            Mesh left = Quads(Left);
            Material atlas = Show("Left", left).sharedMaterial;
            Show("Left again", left, 0, 2).sharedMaterials = new[] { atlas, Paint() };
            Show("Middle", Quads(Middle), 0, 4).sharedMaterial = atlas;
            Finds("");
            Click("share a material");
            Finds("error: uv-overlap");
        }

        public static void LightmapUvsAreCheckedWhereTheyExistOrAreWanted()
        {
            Open();
            Mesh mesh = Quads(Left, Right);
            MeshRenderer floor = Show("Floor", mesh);
            floor.sharedMaterial.Tiling = new Vector2(4, 4);
            Click("Texture UVs");
            Finds("");
            floor.gameObject.ContributesGI = true;
            Finds("warning: uv-missing (generated)");
            mesh.Uvs[1] = Layout(Left, Left);
            Finds("error: uv-stack");
            // 40 texels a metre make the map 40 sqrt(2 / 0.8) = 63 wide, and the space 12.6.
            mesh.Uvs[1] = Layout(Left, Right);
            Finds("");
            floor.scaleInLightmap = 0.1f;
            Finds("error: uv-padding");
        }

        public static void ALightmapIsNoLargerThanTheLightingSettingsAllow()
        {
            Open();
            Click("Texture UVs");
            // It would like over 5,000 texels. The space is 1 of 1,024, and 4 of 4,096.
            Mesh mesh = Quads(Left, Right);
            mesh.Uvs[1] = Layout(new Rect(0, 0, 0.5f, 1), new Rect(0.501f, 0, 0.499f, 1));
            Show("Ground", mesh).transform.localScale = Vector3.one * 100;
            Finds("error: uv-padding");
            Says("1.0 texels apart");
            Says("Max Lightmap Size holds it to 1024.");
            Lightmapping.Settings = new LightingSettings { lightmapMaxSize = 4096 };
            Finds("");
            Says("Max Lightmap Size: 4096");
        }

        public static void LevelsOfDetailMeetOnlyWhatIsDrawnWithThem()
        {
            Open();
            Renderer near = Show("Near", Quad()), far = Show("Far", Quad());
            far.transform.SetParent(near.transform, true);
            LODGroup group = near.gameObject.AddComponent<LODGroup>();
            LOD first = new LOD { renderers = new[] { near, null } };
            group.SetLODs(new[] { first, new LOD { renderers = new[] { far } } });
            far.sharedMaterial = near.sharedMaterial;
            Click("share a material");
            Finds("");
            Click("Texture UVs");
            group.SetLODs(new[] { first, new LOD { renderers = new[] { far, near } } });
            Finds("error: zfight");
        }

        public static void OnlyTheFinestMeshLodIsRead()
        {
            Open();
            Mesh mesh = Quads(Left, Right);
            mesh.Uvs[1] = Layout(Left, Right);
            mesh.CoarserIndices = 6;
            Show("Rock", mesh);
            Finds("");
        }

        public static void ASkinIsCheckedAsPosed()
        {
            Open();
            Show("Wall", Quad(), 6);
            SkinnedMeshRenderer skin = Put<SkinnedMeshRenderer>("Cape", 0, 0);
            skin.sharedMesh = Quad();
            skin.sharedMaterial = null;
            skin.transform.localScale = Vector3.one * 2;
            Finds("");
            skin.BoneMove = new Vector3(3, 0, 0);
            Finds("error: zfight");
        }

        public static void WhatIsNotDrawnIsLeftOutAndQuadsAreCut()
        {
            Open();
            Mesh quad = Quad(), lines = Quad();
            quad.Submeshes[0] = new[] { 0, 1, 2, 3 };
            quad.Topology = MeshTopology.Quads;
            lines.Topology = MeshTopology.Lines;
            Show("Wall", quad);
            Show("Lines", lines);
            Show("Empty", new Mesh());
            Show("Disabled", quad).enabled = false;
            Show("Inactive", quad).gameObject.SetActive(false);
            Show("Shadow", quad).shadowCastingMode = ShadowCastingMode.ShadowsOnly;
            Show("No material", quad).sharedMaterials = Array.Empty<Material>();
            Show("Shrunk", quad).transform.localScale = default(Vector3);
            Show("Prefab", quad).gameObject.IsAsset = true;
            Finds("");
            Show("Copy", quad);
            Finds("error: zfight");
            Says("4 triangles, 1 m²");
        }

        public static void WhatCannotBeCheckedIsNamedAndTheRestIsChecked()
        {
            Open();
            Finds("");
            Says("There are no meshes to check.");
            Show("Broken", Quads(new Rect(float.NaN, 0, 1, 1)));
            Show("Batched", Quad()).isPartOfStaticBatch = true;
            Show("Crate", Quads(Left, Middle));
            Finds("error: uv-overlap");
            Says("Not checked: \"Broken\": its mesh has a NaN");
            Says("Not checked: \"Batched\"");
        }

        public static void TheSelectionHasChildrenAndAssetsWhichDoNotMeetEachOther()
        {
            Open();
            Transform parent = Empty();
            Show("Unselected", Quad());
            Show("Child", Quad()).transform.SetParent(parent, true);
            GameObject prefab = Show("Prefab", Quad()).gameObject;
            prefab.IsAsset = true;
            Mesh asset = Quads(Left, Middle);
            Selection.objects =
                new UnityEngine.Object[] { parent.gameObject, prefab, asset, Paint() };
            Finds("error: uv-overlap", "Audit Selection");
            Says("3 objects");
            Click("uv-overlap");
            Same(asset, EditorGUIUtility.Pinged);
            Same(null, SceneView.lastActiveSceneView.Framed);
        }

        public static void ALongListComesAHundredAtATime()
        {
            Open();
            Mesh quad = Quad();
            for (int i = 0; i < 2 * 130; i++)
            {
                Show("Tile", quad, i / 2 * 2);
            }
            Click("Audit Scene");
            Same(100, Rows().Length);
            Click("Show more");
            Same(130, Rows().Length);
        }
    }
}
