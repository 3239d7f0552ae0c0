using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public static class AssetDatabase
    {
        internal static readonly List<Object> Saved = new List<Object>();

        /// <summary>How many assets fit on the disk.</summary>
        internal static int Room;

        private static readonly HashSet<string> Folders = new HashSet<string>();

        public static bool IsValidFolder(string path) => Folders.Contains(path);
        public static string GetAssetPath(Object assetObject) => assetObject.AssetPath;
        public static bool DeleteAsset(string path) =>
            Saved.RemoveAll(one => one.AssetPath == path) > 0;

        public static string CreateFolder(string parentFolder, string newFolderName) =>
            Folders.Add($"{parentFolder}/{newFolderName}") ? "guid" : "";

        public static string GenerateUniqueAssetPath(string path) => Enumerable.Range(0, 9999)
            .Select(i => i == 0 ? path : path.Insert(path.LastIndexOf('.'), $" {i}"))
            .First(free => !Saved.Exists(one => one.AssetPath == free));

        public static void CreateAsset(Object asset, string path)
        {
            DeleteAsset(path);
            if (!IsValidFolder(path.Substring(0, path.LastIndexOf('/'))) || Saved.Count == Room)
            {
                throw new UnityException($"Creating asset at path {path} failed.");
            }
            asset.AssetPath = path;
            Saved.Add(asset);
        }

        internal static void Clear()
        {
            Saved.Clear();
            Folders.Clear();
            Room = int.MaxValue;
        }
    }

    public sealed class SerializedProperty
    {
        public bool boolValue { get; set; }
    }

    public sealed class SerializedObject : IDisposable
    {
        private readonly SerializedProperty readable = new SerializedProperty();
        private readonly Mesh mesh;

        public SerializedObject(Object obj) => mesh = (Mesh)obj;

        public SerializedProperty FindProperty(string propertyPath) =>
            propertyPath == "m_IsReadable" ? readable : null;

        public bool ApplyModifiedPropertiesWithoutUndo()
        {
            mesh.Readable = readable.boolValue;
            return true;
        }

        public void Dispose() { }
    }

    public static class Undo
    {
        private static readonly Stack<Tuple<int, Action>> Steps = new Stack<Tuple<int, Action>>();
        private static int Group;

        public static int GetCurrentGroup() => Group;
        public static void IncrementCurrentGroup() => Group++;
        public static void CollapseUndoOperations(int groupIndex) { }

        public static void RecordObject(Object objectToUndo, string name)
        {
            FieldInfo[] fields = StoredFields(objectToUndo);
            object[] values = Array.ConvertAll(fields, field => field.GetValue(objectToUndo));
            Steps.Push(Tuple.Create<int, Action>(Group, () =>
            {
                for (int i = 0; i < fields.Length; i++)
                {
                    fields[i].SetValue(objectToUndo, values[i]);
                }
                objectToUndo.Send("OnValidate");
            }));
        }

        public static void PerformUndo()
        {
            int last = Steps.Peek().Item1;
            while (Steps.Count > 0 && Steps.Peek().Item1 == last)
            {
                Steps.Pop().Item2();
            }
        }

        internal static void Clear()
        {
            Steps.Clear();
            PrefabUtility.Recorded.Clear();
        }

        private static FieldInfo[] StoredFields(Object one) => Array.FindAll(
            one.GetType().GetFields(BindingFlags.Instance | BindingFlags.NonPublic),
            field => !(one is MonoBehaviour) || field.IsDefined(typeof(SerializeField)));
    }

    public static class PrefabUtility
    {
        internal static readonly List<Object> Recorded = new List<Object>();

        public static void RecordPrefabInstancePropertyModifications(Object targetObject) =>
            Recorded.Add(targetObject);
    }
}
