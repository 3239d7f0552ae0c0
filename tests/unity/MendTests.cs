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
    internal static class MendTests
    {
        private const string Mend = "Mend Z-Fighting";

        // The quads face -z, mirrored or not, so that is the way for a decal to win.
        public static void APosterIsLiftedByItsTransformAndItsChildrenStay()
        {
            foreach (float mirror in new[] { 1, -1 })
            {
                Begin();
                Mesh quad = Imported(Quad());
                Show("Wall", quad, -4, -4).transform.localScale = Vector3.one * 9;
                Transform parent = Empty(), poster = Show("Poster", quad).transform;
                parent.localScale = new Vector3(mirror, 2, 3);
                parent.localRotation = Quaternion.Euler(0, 0, 30);
                poster.SetParent(parent, false);
                Transform lamp = Empty("Lamp", poster);
                Finds("error: zfight");
                Finds("", Mend);
                Says("Mended 1 of 1 error. Moved 1 object. The largest move is 0.");
                That(poster.position.z < 0 && poster.position.z > -0.005, "a small lift");
                Near(0, lamp.position.magnitude, 1e-9);
                Same(0, AssetDatabase.Saved.Count);
                List("Poster Lamp", PrefabUtility.Recorded.Select(one => one.name));
                Undo.PerformUndo();
                Same("(0, 0, 0) (0, 0, 0)", $"{poster.localPosition} {lamp.localPosition}");
            }
        }

        public static void AFaultWithinAMeshGetsOneCopyForAllItsUsersInOneStepOfUndo()
        {
            Begin();
            Mesh sign = Sign();
            byte[] before = sign.BytesOf(0);
            MeshRenderer one = Show("One", sign), two = Show("Two", sign, 20);
            two.sharedMaterials = one.sharedMaterials;
            two.transform.localScale = new Vector3(-1, 1, 1);
            Show("Wall", Imported(Quad()), 50).transform.localScale = Vector3.one * 4;
            Transform poster = Show("Poster", Imported(Quad()), 51, 1).transform;
            Undo.RecordObject(poster, "The user's own move");
            poster.localPosition = new Vector3(52, 1, 0);
            Finds("error: zfight error: zfight error: zfight");
            Finds("", Mend);
            Says("Mended 3 of 3 errors. Moved 1 object. Saved 1 mesh in Assets/Mended Meshes.");
            Mesh copy = MeshOf(one);
            Same("Assets/Mended Meshes/Sign (mended).asset", copy.AssetPath);
            That(MeshOf(two) == copy && !copy.isReadable, "one copy, with no Read/Write");
            That(copy.Submeshes[1].All(i => copy.Positions[i].z < 0), "the decal in front");
            That(copy.bounds.min.z < 0 && copy.bounds.max.x == 99, "bounds that only grow");
            DrawsAlike(sign, copy);
            That(sign.BytesOf(0).SequenceEqual(before), "the original as it was");
            Same(3, PrefabUtility.Recorded.Count);
            Undo.PerformUndo();
            That(MeshOf(one) == sign && MeshOf(two) == sign, "the original again");
            Same("(52, 1, 0)", $"{poster.localPosition}");
            Click("Audit Scene");
            Finds("", Mend);
            Same("Sign (mended) 1", MeshOf(one).name);
            Same(2, AssetDatabase.Saved.Count);
        }

        public static void ASplitVertexKeepsItsAttributesBonesAndBlendShapes()
        {
            Begin();
            Mesh sign = Sign();
            // The decal now shares a corner with the board.
            sign.Submeshes[1] = new[] { 0, 5, 6, 0, 6, 7 };
            sign.Positions[5].x = sign.Positions[7].y = 0;
            sign.VertexNormals = sign.Positions.Select(_ => new Vector3(0, 0, -1)).ToArray();
            sign.Colors = sign.Positions.Select((_, i) => new Color(i / 8f, 0, 0, 1)).ToArray();
            sign.Weights = sign.Positions.Select((_, i) => Enumerable.Range(0, 1 + ((i + 4) % 5))
                .Select(k => new BoneWeight1 { boneIndex = k, weight = 1f / (1 + ((i + 4) % 5)) })
                .ToArray()).ToArray();
            foreach (float weight in new[] { 50, 100 })
            {
                Vector3[] moves =
                    sign.Positions.Select((_, i) => Vector3.one * (i + weight)).ToArray();
                sign.AddBlendShapeFrame("Bulge", weight, moves, sign.Positions, sign.VertexNormals);
            }
            SkinnedMeshRenderer skin = Put<SkinnedMeshRenderer>("Cape", 0, 0);
            Transform bone = Empty("Bone");
            bone.localRotation = Quaternion.Euler(0, 120, 0);
            bone.localScale = Vector3.one * 0.1f;
            skin.bones = Enumerable.Repeat(bone, 5).ToArray();
            sign.bindposes = Enumerable.Repeat(Matrix4x4.identity, 5).ToArray();
            skin.sharedMesh = sign;
            skin.sharedMaterials = new[] { Paint(), Paint() };
            Finds("error: zfight");
            Finds("", Mend);
            Mesh copy = skin.sharedMesh;
            Same(9, copy.vertexCount);
            That(copy.Submeshes[1].All(i => copy.Positions[i].z < 0), "the decal in front");
            // The bone turns the mesh, but the lift is still along the decal's own normal.
            Near(0, copy.Positions[copy.Submeshes[1][0]].x, 1e-5);
            DrawsAlike(sign, copy);
            Same(5, copy.bindposes.Length);
            Same("(0, 0, 0)", $"{skin.transform.localPosition}");
        }

        public static void ADuplicateIsDeletedFromItsOwnSubmesh()
        {
            Begin();
            Click("Strict");
            Mesh mesh = Imported(Quads(new Rect(0, 0, 1, 1), new Rect(0, 0, 1, 1)));
            mesh.Submeshes[0] = new[] { 4, 5, 6 };
            mesh.Submeshes.Add(new[] { 0, 1, 2, 0, 2, 3, 0, 1, 2 });
            mesh.Submeshes.Add(new[] { 4, 6, 7 });
            mesh.name = "../a:b*";
            MeshRenderer twice = Show("Twice", mesh);
            twice.sharedMaterials = new[] { Paint(), Paint() };
            Finds("error: zfight");
            Finds("", Mend);
            List("3 6 3", MeshOf(twice).Submeshes.Select(indices => indices.Length));
            List("4 6 7", MeshOf(twice).Submeshes[2]);
            Same("Assets/Mended Meshes/___a_b_ (mended).asset", MeshOf(twice).AssetPath);
        }

        public static void ARendererInSeveralLevelsOfDetailIsNotMovedAsAWhole()
        {
            Begin();
            Show("Wall", Quad(), -4, -4).transform.localScale = Vector3.one * 9;
            All<Renderer>()[0].hideFlags = HideFlags.NotEditable;
            MeshRenderer poster = Show("Poster", Imported(Quad()));
            var level = new LOD { renderers = new Renderer[] { poster } };
            poster.gameObject.AddComponent<LODGroup>().SetLODs(new[] { level, level });
            Click("Audit Scene");
            Finds("", Mend);
            Says("Saved 1 mesh");
            Same("(0, 0, 0)", $"{poster.transform.localPosition}");
        }

        public static void OnlyTheSelectionChangesAndItKeepsClearOfTheRest()
        {
            Begin();
            Mesh sign = Sign();
            MeshRenderer chosen = Show("Chosen", sign), other = Show("Other", sign, 20);
            other.sharedMaterials = chosen.sharedMaterials;
            Selection.objects = new UnityEngine.Object[] { chosen.gameObject };
            Click("Audit Selection");
            Click(Mend);
            // A pane where that put the decal.
            float lift = MeshOf(chosen).Positions.Min(position => position.z);
            Undo.PerformUndo();
            Transform pane = Show("Pane", Imported(Quad()), 1.5f, 1.5f).transform;
            pane.localPosition += new Vector3(0, 0, lift);
            Click("Audit Selection");
            Selection.objects = Array.Empty<UnityEngine.Object>();
            Finds("", Mend);
            That(MeshOf(other) == sign && pane.position.z == lift, "the others as they were");
            Finds("error: zfight");
            Says("\"Other\"");
        }

        public static void WhatMayNotChangeIsLeftWithItsReason()
        {
            Left("is not editable", one => one.gameObject.hideFlags = HideFlags.NotEditable);
            Left("has a mesh that is not an asset", one => MeshOf(one).AssetPath = null);
            Left("has Cloth or additional", one => one.additionalVertexStreams = Quad());
            Left("has Mesh LODs", one => MeshOf(one).CoarserIndices = 3);
            Left("has pos", one => MeshOf(one).PositionFormat = VertexAttributeFormat.Float16);
        }

        public static void AnAnimatedObjectKeepsItsTransformAndQuadsStayQuads()
        {
            Begin();
            Show("Wall", Quad(), -4, -4).transform.localScale = Vector3.one * 9;
            All<Renderer>()[0].hideFlags = HideFlags.DontSaveInEditor;
            Mesh quad = Imported(Quad());
            quad.Submeshes[0] = new[] { 0, 1, 2, 3 };
            quad.Topology = MeshTopology.Quads;
            MeshRenderer poster = Show("Poster", quad);
            poster.transform.SetParent(Empty().gameObject.AddComponent<Animator>().transform, true);
            Click("Audit Scene");
            Finds("", Mend);
            Same("(0, 0, 0)", $"{poster.transform.localPosition}");
            List("0 1 2 3", MeshOf(poster).Submeshes[0]);
            Same(MeshTopology.Quads, MeshOf(poster).Topology);
        }

        public static void IfOneCopyCannotBeSavedNothingChanges()
        {
            Begin();
            Show("One", Sign());
            Show("Two", Sign(), 20);
            AssetDatabase.Room = 1;
            Click("Audit Scene");
            Finds("error: zfight error: zfight", Mend);
            Says("Nothing was changed: Creating asset at path Assets/Mended Meshes/Sign");
            Same(0, AssetDatabase.Saved.Count + PrefabUtility.Recorded.Count);
        }

        public static void ItIsNotOfferedInPlayModeNorForAssetsAndReadsTheSceneAnew()
        {
            Begin();
            GameObject sign = Show("Sign", Sign()).gameObject;
            Selection.objects = new UnityEngine.Object[] { sign };
            sign.IsAsset = true;
            Finds("error: zfight", "Audit Selection");
            Says("To mend an asset");
            sign.IsAsset = false;
            Player.IsPlaying = true;
            Finds("error: zfight", "Audit Selection");
            That(!GUILayout.Shown.Contains(Mend), "no button");
            Player.IsPlaying = false;
            Player.Destroy(sign);
            Finds("", Mend);
            Says("Nothing was changed.");
        }

        public static void SeededBlockoutsEndClean()
        {
            int rounds = int.TryParse(Environment.GetEnvironmentVariable("OV2_ROUNDS"), out int n)
                ? n : 4;
            for (int round = 0; round < rounds; round++)
            {
                Begin();
                var random = new Random(round);
                Mesh cube = Imported(Cube());
                Material[] paints = { Paint(), Paint(), Paint() };
                Transform level = Empty();
                for (int i = 0; i < 10; i++)
                {
                    MeshRenderer block = Show($"Block {i}", cube, random.Next(6), random.Next(2));
                    block.sharedMaterial = paints[i % 3];
                    block.transform.SetParent(level, false);
                    block.transform.localScale =
                        new Vector3(random.Next(1, 4), random.Next(1, 3), i % 4 == 0 ? -1 : 1);
                }
                level.localPosition = new Vector3(round * 7 % 50, 0, 0);
                level.localRotation = Quaternion.Euler(0, round % 2 * 25, 0);
                Click("Audit Scene");
                Click(Mend);
                Says("10 objects: 0 errors");
            }
        }

        private static void Begin()
        {
            Open();
            Click("Texture UVs");
            Click("Show notes");
        }

        private static void Left(string reason, Action<MeshRenderer> restrain)
        {
            Begin();
            restrain(Show("Sign", Sign()));
            Click("Audit Scene");
            Finds("error: zfight", Mend);
            Says("Nothing was changed.");
            Says($"Not mended: \"Sign\": none of its surfaces may be changed. \"Sign\" {reason}");
        }

        private static Mesh Imported(Mesh mesh)
        {
            mesh.AssetPath = "Assets/Model.fbx";
            return mesh;
        }

        /// <summary>A board of 4 by 4, with a decal in its plane as a second submesh.</summary>
        private static Mesh Sign()
        {
            Mesh mesh = Imported(Quads(new Rect(0, 0, 1, 1), new Rect(0, 0, 0.5f, 0.5f)));
            mesh.name = "Sign";
            mesh.Positions = mesh.Positions
                .Select((p, i) => i < 4 ? p * 4 : p + new Vector3(-0.5f, 1.5f, 0)).ToArray();
            mesh.Submeshes.Add(mesh.Submeshes[0].Skip(6).ToArray());
            mesh.Submeshes[0] = mesh.Submeshes[0].Take(6).ToArray();
            Bounds wide = default(Bounds);
            wide.SetMinMax(default(Vector3), new Vector3(99, 4, 0));
            mesh.bounds = wide;
            return mesh;
        }

        private static Mesh MeshOf(Renderer renderer) =>
            renderer.TryGetComponent(out MeshFilter filter) ? filter.sharedMesh : null;

        /// <summary>Corner by corner, all is the same but for a small move.</summary>
        private static void DrawsAlike(Mesh original, Mesh copy)
        {
            Func<Mesh, int, string> data = (mesh, i) =>
                $"{mesh.Uvs[0][i]} {mesh.VertexNormals?[i]} {mesh.Colors?[i]} " +
                string.Join(" ", mesh.Weights.Skip(i).Take(1).SelectMany(
                    run => run.Select(one => $"{one.boneIndex}:{one.weight}"))) +
                string.Join(" ", mesh.Frames.SelectMany(
                    frame => frame.Deltas.Select(by => $"{frame.Name} {frame.Weight} {by[i]}")));
            Same(original.Submeshes[0].Length, copy.Submeshes[0].Length);
            int[] before = original.triangles, after = copy.triangles;
            Same(before.Length, after.Length);
            for (int i = 0; i < before.Length; i++)
            {
                Same(data(original, before[i]), data(copy, after[i]));
                Near(0, (original.Positions[before[i]] - copy.Positions[after[i]]).magnitude, 0.01);
            }
        }
    }
}
