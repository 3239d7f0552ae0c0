using System;
using System.Collections.Generic;
using System.IO;
using Overlap2d.Core;
using UnityEditor;
using UnityEngine;

namespace Overlap2d.Editing
{
    /// <summary>Applies a mend to the open scenes or prefab, as one step of undo.</summary>
    internal static class Mender
    {
        internal const string Folder = "Assets/" + FolderName;

        private const string FolderName = "Mended Meshes";
        private const string UndoName = "Mend Z-Fighting";

        /// <summary>Reads the scene as it is now. With null, all of it is chosen.</summary>
        internal static Mending Mend(Renderer[] chosenOrNull, InspectionSettings settings)
        {
            var chosen = new HashSet<Renderer>(chosenOrNull ?? OpenStage.Find<Renderer>());
            List<Part> parts = SceneReader.OfScene().Parts;
            foreach (Part part in parts)
            {
                var renderer = (Renderer)part.Source;
                part.Restraints = RestraintReader.Read(renderer, chosen.Contains(renderer));
            }
            var mending = new Mending(parts, settings);
            List<Mesh> copies = Save(mending.Meshes);
            Undo.IncrementCurrentGroup();
            int group = Undo.GetCurrentGroup();
            for (int i = 0; i < copies.Count; i++)
            {
                foreach (Part user in mending.Meshes[i].Users)
                {
                    Assign((Renderer)user.Source, copies[i]);
                }
            }
            Move(mending.Moves);
            Undo.CollapseUndoOperations(group);
            return mending;
        }

        /// <summary>Saves all or none, before the scene is touched.</summary>
        private static List<Mesh> Save(List<MendedMesh> meshes)
        {
            var copies = new List<Mesh>();
            try
            {
                foreach (MendedMesh mended in meshes)
                {
                    var copy = new Mesh();
                    copies.Add(copy);
                    Mesh original = SceneReader.MeshOf((Renderer)mended.Users[0].Source);
                    MeshWriter.Write(copy, original, mended);
                    SaveAs(copy, mended.Name);
                }
                return copies;
            }
            catch
            {
                copies.ForEach(Discard);
                throw;
            }
        }

        private static void SaveAs(Mesh copy, string name)
        {
            if (!AssetDatabase.IsValidFolder(Folder))
            {
                AssetDatabase.CreateFolder("Assets", FolderName);
            }
            string path = AssetDatabase.GenerateUniqueAssetPath($"{Folder}/{name}.asset");
            copy.name = Path.GetFileNameWithoutExtension(path);
            AssetDatabase.CreateAsset(copy, path);
            if (!EditorUtility.IsPersistent(copy))
            {
                throw new IOException($"{path} could not be saved");
            }
        }

        private static void Discard(Mesh copy)
        {
            if (EditorUtility.IsPersistent(copy))
            {
                AssetDatabase.DeleteAsset(AssetDatabase.GetAssetPath(copy));
            }
            else
            {
                UnityEngine.Object.DestroyImmediate(copy);
            }
        }

        // A MeshCollider keeps the original, in which no deleted face has left a hole.
        private static void Assign(Renderer renderer, Mesh copy)
        {
            if (renderer is SkinnedMeshRenderer skin)
            {
                Bounds bounds = skin.localBounds;
                Change(skin, () =>
                {
                    skin.sharedMesh = copy;
                    skin.localBounds = bounds;
                });
            }
            else if (renderer.TryGetComponent(out MeshFilter filter))
            {
                Change(filter, () => filter.sharedMesh = copy);
            }
        }

        private static void Move(Dictionary<Part, Vec3> moves)
        {
            var shifts = new Dictionary<Transform, Vec3>();
            Action<Transform, Vec3> add = (transform, by) =>
                shifts[transform] = shifts.Obtain(transform, _ => default(Vec3)).Plus(by);
            foreach (KeyValuePair<Part, Vec3> move in moves)
            {
                Transform moved = ((Renderer)move.Key.Source).transform;
                add(moved, move.Key.Restraints.Parent.Unapply(move.Value));
                for (int i = 0; i < moved.childCount; i++)
                {
                    add(moved.GetChild(i), move.Key.Transform.Unapply(move.Value).Times(-1));
                }
            }
            foreach (Transform transform in shifts.Keys)
            {
                Vector3 to = transform.localPosition.ToVec3().Plus(shifts[transform]).ToVector3();
                Change(transform, () => transform.localPosition = to);
            }
        }

        private static void Change(Component component, Action change)
        {
            Undo.RecordObject(component, UndoName);
            change();
            PrefabUtility.RecordPrefabInstancePropertyModifications(component);
        }
    }
}
