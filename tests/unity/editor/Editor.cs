// A test double of the parts of UnityEditor that the package uses.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using UnityEngine;
using Object = UnityEngine.Object;

[assembly: InternalsVisibleTo("Overlap2d.Tests")]

namespace UnityEditor
{
    [Flags]
    public enum GizmoType { Selected = 4, NonSelected = 32 }

    [Flags]
    public enum StaticEditorFlags { ContributeGI = 1 }

    public enum MessageType { None, Info, Warning, Error }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class DrawGizmo : Attribute
    {
        public DrawGizmo(GizmoType gizmo) { }
    }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class MenuItem : Attribute
    {
        public MenuItem(string itemName) { }
    }

    public class EditorWindow : ScriptableObject
    {
        internal static EditorWindow Opened;

        public static T GetWindow<T>(string title) where T : EditorWindow
        {
            Opened?.Send("OnDisable");
            Opened = Activator.CreateInstance<T>();
            Opened.Send("OnEnable");
            return (T)Opened;
        }

        public void Repaint() { }
    }

    public class SceneView : EditorWindow
    {
        internal Bounds? Framed;

        public static event Action<SceneView> duringSceneGui;

        public static SceneView lastActiveSceneView { get; internal set; }

        public static void RepaintAll() => duringSceneGui?.Invoke(lastActiveSceneView);

        public bool Frame(Bounds bounds, bool instant = true)
        {
            Framed = bounds;
            return true;
        }
    }

    public static class EditorGUILayout
    {
        public static bool ToggleLeft(string label, bool value) => value ^ GUILayout.Button(label);
        public static void LabelField(string label, string label2) =>
            GUILayout.Shown.Add($"{label}: {label2}");
        public static float FloatField(string label, float value) => value;
        public static void HelpBox(string message, MessageType type) =>
            GUILayout.Shown.Add(message);
        public static Rect BeginHorizontal() => default(Rect);
        public static void EndHorizontal() { }
        public static Vector2 BeginScrollView(Vector2 scrollPosition) => scrollPosition;
        public static void EndScrollView() { }
    }

    public static class EditorStyles
    {
        public static GUIStyle helpBox { get; } = new GUIStyle();
    }

    public static class EditorGUIUtility
    {
        internal static Object Pinged;

        public static void PingObject(Object obj) => Pinged = obj;
    }

    public static class EditorUtility
    {
        public static bool IsPersistent(Object target) =>
            (target as Component)?.gameObject.IsAsset ?? target.AssetPath != null;
        public static void DisplayProgressBar(string title, string info, float progress) { }
        public static void ClearProgressBar() { }
    }

    public static class EditorApplication
    {
        public static double timeSinceStartup { get; internal set; }
        public static bool isPlayingOrWillChangePlaymode => Player.IsPlaying;
    }

    public static class Lightmapping
    {
        internal static LightingSettings Settings;

        public static bool TryGetLightingSettings(out LightingSettings settings) =>
            (settings = Settings) != null;
    }

    public static class Selection
    {
        public static Object[] objects { get; set; }
    }

    public static class GameObjectUtility
    {
        public static bool AreStaticEditorFlagsSet(GameObject go, StaticEditorFlags flags) =>
            go.ContributesGI;
    }

    public static class MeshUtility
    {
        public static Mesh.MeshDataArray AcquireReadOnlyMeshData(Mesh mesh) =>
            new Mesh.MeshDataArray { Source = mesh };
    }
}

namespace UnityEditor.SceneManagement
{
    // Unused, but the package has a Stage too, and must not name it where that is ambiguous.
    public abstract class Stage : ScriptableObject
    {
    }

    public struct StageHandle
    {
        // As in Unity, inactive objects are among them. So are assets, in some versions.
        public T[] FindComponentsOfType<T>() where T : Component =>
            Player.Objects.SelectMany(one => one.Components).OfType<T>().ToArray();
    }

    public static class StageUtility
    {
        public static StageHandle GetCurrentStageHandle() => default(StageHandle);
    }
}
