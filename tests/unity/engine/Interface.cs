using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public enum TextAnchor { MiddleCenter = 4 }

    public sealed class Font : Object
    {
    }

    public sealed class GUIStyle
    {
        public GUIStyle() => richText = true;
        public GUIStyle(GUIStyle other) => richText = other.richText;

        public bool richText { get; set; }
    }

    public enum EventType { Repaint = 7 }

    public sealed class GUISkin
    {
        public GUIStyle button { get; } = new GUIStyle();
    }

    public static class GUI
    {
        public static GUISkin skin { get; } = new GUISkin();
    }

    public sealed class ExitGUIException : Exception
    {
    }

    public static class GUIUtility
    {
        public static int hotControl { get; set; }

        public static void ExitGUI() => throw new ExitGUIException();
    }

    public static class GUILayout
    {
        internal static readonly List<string> Shown = new List<string>();

        /// <summary>The user clicks the first control whose text has this in it.</summary>
        internal static string Click;

        public static bool Toggle(bool value, string text, GUIStyle style) => value ^ Button(text);
        public static bool Button(string text, GUIStyle style) => Button(text);

        public static bool Button(string text)
        {
            Shown.Add(text);
            bool clicked = Click != null && text.Contains(Click);
            Click = clicked ? null : Click;
            return clicked;
        }
    }
}

namespace UnityEngine.UI
{
    public abstract class Graphic : MonoBehaviour
    {
        public Color color { get; set; } = Color.white;
        public bool raycastTarget { get; set; } = true;
        public RectTransform rectTransform => (RectTransform)transform;
    }

    public class Image : Graphic
    {
    }

    public class Text : Graphic
    {
        public string text { get; set; }
        public Font font { get; set; }
        public int fontSize { get; set; }
        public TextAnchor alignment { get; set; }
    }

    public class GraphicRaycaster : MonoBehaviour
    {
    }
}

namespace UnityEngine.EventSystems
{
    public interface IBeginDragHandler
    {
        void OnBeginDrag(PointerEventData eventData);
    }

    public interface IDragHandler
    {
        void OnDrag(PointerEventData eventData);
    }

    public interface IEndDragHandler
    {
        void OnEndDrag(PointerEventData eventData);
    }

    public class PointerEventData
    {
        public Vector2 position { get; set; }
        public Vector2 pressPosition { get; set; }
        public Vector2 delta { get; set; }
    }

    public class EventSystem : MonoBehaviour
    {
        public static EventSystem current =>
            Player.First<EventSystem>(system => system.isActiveAndEnabled);
    }

    public class StandaloneInputModule : MonoBehaviour
    {
    }
}

namespace UnityEngine.InputSystem.UI
{
    public class InputSystemUIInputModule : MonoBehaviour
    {
    }
}
