using N = System.Numerics;

namespace UnityEngine
{
    public class Transform : Component
    {
        internal Vector3 Stored;
        internal int Writes;

        public Transform parent { get; private set; }
        public int childCount { get; private set; }
        public Transform root => parent == null ? this : parent.root;
        public Quaternion localRotation { get; set; } = Quaternion.Euler(0, 0, 0);
        public Vector3 localScale { get; set; } = Vector3.one;

        public Vector3 localPosition
        {
            get => Alive(Stored) + Anchor;
            set => Store(value - Anchor);
        }

        public Vector3 position
        {
            get => ParentMatrix.MultiplyPoint(localPosition);
            set => localPosition = ParentMatrix.inverse.MultiplyPoint(value);
        }

        public Matrix4x4 localToWorldMatrix =>
            ParentMatrix * Matrix4x4.TRS(localPosition, localRotation, localScale);

        internal virtual Vector3 Anchor => default(Vector3);

        private Matrix4x4 ParentMatrix => parent?.localToWorldMatrix ?? Matrix4x4.identity;

        public Transform GetChild(int index) =>
            Player.Objects.FindAll(one => one.transform.parent == this)[index].transform;

        public Vector3 TransformPoint(Vector3 position) =>
            localToWorldMatrix.MultiplyPoint(position);

        public void SetParent(Transform parent, bool worldPositionStays)
        {
            Vector3 before = position;
            this.parent?.Count(-1);
            parent?.Count(1);
            this.parent = parent;
            if (worldPositionStays)
            {
                position = before;
            }
            gameObject.Broadcast("OnTransformParentChanged");
        }

        internal void Store(Vector3 value)
        {
            Stored = Alive(value);
            Writes++;
        }

        internal void Count(int children) => childCount += children;
    }

    public sealed class RectTransform : Transform
    {
        public Vector2 anchorMin { get; set; } = Vector2.one * 0.5f;
        public Vector2 anchorMax { get; set; } = Vector2.one * 0.5f;
        public Vector2 pivot { get; set; } = Vector2.one * 0.5f;
        public Vector2 sizeDelta { get; set; } = Vector2.one * 100;
        public Vector3 anchoredPosition3D => Stored;

        public Vector2 anchoredPosition
        {
            get => Stored;
            set => Store(new Vector3(value.x, value.y, Stored.z));
        }

        public Rect rect
        {
            get
            {
                Vector2 size = sizeDelta + Anchors.size;
                return new Rect(size * pivot * -1, size);
            }
        }

        internal override Vector3 Anchor => Anchors.min + (Anchors.size * pivot);

        private Rect Anchors
        {
            get
            {
                Rect whole = (parent as RectTransform)?.rect ?? default(Rect);
                return new Rect(
                    whole.min + (whole.size * anchorMin), whole.size * (anchorMax - anchorMin));
            }
        }
    }

    public enum RenderMode
    {
        ScreenSpaceOverlay,
        ScreenSpaceCamera,
        WorldSpace,
    }

    public sealed class Canvas : Behaviour
    {
        internal static Vector2 Screen = new Vector2(1920, 1080);

        public RenderMode renderMode { get; set; } = RenderMode.WorldSpace;
        public Camera worldCamera { get; set; }
        public float scaleFactor { get; set; } = 1;
        public int targetDisplay { get; set; }
        public Rect pixelRect => HasCamera ? worldCamera.pixelRect : new Rect(Vector2.zero, Screen);

        private bool HasCamera => renderMode == RenderMode.ScreenSpaceCamera && worldCamera != null;

        public static void ForceUpdateCanvases()
        {
            Player.PendingLayout?.Invoke();
            Player.PendingLayout = null;
        }

        // The engine's loop does this. ForceUpdateCanvases only calls the scripts that lay out.
        internal static void FitScreens()
        {
            foreach (GameObject one in Player.Objects)
            {
                if (one.TryGetComponent(out Canvas canvas) &&
                    canvas.renderMode != RenderMode.WorldSpace)
                {
                    canvas.FitScreen();
                }
            }
        }

        private void FitScreen()
        {
            var own = (RectTransform)transform;
            own.sizeDelta = pixelRect.size * (1 / scaleFactor);
            own.localPosition = HasCamera
                ? worldCamera.transform.TransformPoint(new Vector3(0, 0, 100))
                    : (Vector3)pixelRect.center;
            own.localRotation = HasCamera ? worldCamera.transform.localRotation : own.localRotation;
            own.localScale =
                Vector3.one * scaleFactor * (HasCamera ? 115.47f / pixelRect.size.y : 1);
        }
    }

    public sealed class Camera : Behaviour
    {
        internal bool IsTaggedMain;

        public static Camera main =>
            Player.First<Camera>(camera => camera.IsTaggedMain && camera.isActiveAndEnabled);

        public bool orthographic { get; set; }
        public float orthographicSize { get; set; } = 5;
        public Rect rect { get; set; } = new Rect(0, 0, 1, 1);
        public RenderTexture targetTexture { get; set; }
        public int targetDisplay { get; set; }
        public Rect pixelRect => new Rect(rect.min * Canvas.Screen, rect.size * Canvas.Screen);

        // Camera space looks along -z.
        public Matrix4x4 worldToCameraMatrix =>
            Matrix4x4.Of(N.Matrix4x4.CreateScale(1, 1, -1)) * transform.localToWorldMatrix.inverse;

        public Matrix4x4 projectionMatrix => Matrix4x4.Of(orthographic
            ? N.Matrix4x4.CreateOrthographic(
                2 * orthographicSize * Aspect, 2 * orthographicSize, 0.3f, 1000)
            : N.Matrix4x4.CreatePerspectiveFieldOfView(60 / Mathf.Rad2Deg, Aspect, 0.3f, 1000));

        private float Aspect => pixelRect.size.x / pixelRect.size.y;
        private Matrix4x4 Clip => projectionMatrix * worldToCameraMatrix;

        public Vector3 WorldToScreenPoint(Vector3 position) =>
            pixelRect.center + (pixelRect.size * (Vector2)Clip.MultiplyPoint(position) * 0.5f);

        public Ray ScreenPointToRay(Vector3 pos)
        {
            Vector2 off = ((Vector2)pos - pixelRect.center) * 2;
            var near = new Vector3(off.x / pixelRect.size.x, off.y / pixelRect.size.y, 0);
            Vector3 from = Clip.inverse.MultiplyPoint(near);
            Vector3 way = Clip.inverse.MultiplyPoint(near + new Vector3(0, 0, 0.9f)) - from;
            return new Ray { origin = from, direction = way * (1 / way.magnitude) };
        }
    }
}
