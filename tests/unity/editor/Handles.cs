using System;
using System.Collections.Generic;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    [AttributeUsage(AttributeTargets.Class)]
    public class CustomEditor : Attribute
    {
        public CustomEditor(Type inspectedType) => Inspected = inspectedType;

        internal Type Inspected { get; }
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class CanEditMultipleObjects : Attribute
    {
    }

    public class Editor : ScriptableObject
    {
        public Object target { get; set; }

        public virtual void OnInspectorGUI() { }
        public bool DrawDefaultInspector() => false;
    }

    public static class Tools
    {
        public static bool hidden { get; set; }
    }

    public static class EditorGUI
    {
        internal static bool Changed;

        public static bool actionKey { get; internal set; }

        public static void BeginChangeCheck() => Changed = false;
        public static bool EndChangeCheck() => Changed;
    }

    public static class HandleUtility
    {
        public static float GetHandleSize(Vector3 position) => 1;
    }

    public static class Handles
    {
        internal static readonly Dictionary<Color, Vector3[]> Drawn =
            new Dictionary<Color, Vector3[]>();

        /// <summary>Where the user presses, and the drag; with none it is a click.</summary>
        internal static Vector3? Press, Drag;

        private static Color Pen;

        public delegate void CapFunction(
            int controlID, Vector3 position, Quaternion rotation, float size, EventType eventType);

        public static void DrawLines(Vector3[] lineSegments) => Drawn[Pen] = lineSegments;

        public static void DotHandleCap(
            int controlID, Vector3 position, Quaternion rotation, float size, EventType eventType)
        {
        }

        public static bool Button(
            Vector3 position, Quaternion direction, float size, float pickSize,
            CapFunction capFunction) => Drag == null && Takes(position);

        public static Vector3 Slider2D(
            Vector3 handlePos, Vector3 handleDir, Vector3 slideDir1, Vector3 slideDir2,
            float handleSize, CapFunction capFunction, Vector2 snap)
        {
            bool dragged = Drag != null && Takes(handlePos);
            EditorGUI.Changed |= dragged;
            return dragged ? handlePos + Along(slideDir1) + Along(slideDir2) : handlePos;
        }

        private static Vector3 Along(Vector3 way) =>
            way * ((Drag.Value.x * way.x) + (Drag.Value.y * way.y) + (Drag.Value.z * way.z));

        private static bool Takes(Vector3 position)
        {
            bool takes = (Press - position)?.magnitude < 0.01f;
            Press = takes ? null : Press;
            return takes;
        }

        public struct DrawingScope : IDisposable
        {
            public DrawingScope(Color color) => Pen = color;

            public void Dispose() { }
        }
    }
}
