using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("UnityEditor")]
[assembly: InternalsVisibleTo("Overlap2d.Tests")]

namespace UnityEngine
{
    [Flags]
    public enum HideFlags { None = 0, DontSaveInEditor = 4, NotEditable = 8 }

    public class UnityException : Exception
    {
        public UnityException(string message) : base(message) { }
    }

    public class Object
    {
        internal bool Destroyed;
        internal string AssetPath;
        private string ownName = "";

        public string name
        {
            get => this is Component ? ((Component)this).gameObject.name : ownName;
            set => ownName = value;
        }

        public HideFlags hideFlags { get; set; }

        // A destroyed object equals null.
        public static bool operator ==(Object x, Object y) => ReferenceEquals(x, y) ||
            ((object)x == null ? y.Destroyed : (object)y == null && x.Destroyed);

        public static bool operator !=(Object x, Object y) => !(x == y);

        public static void DestroyImmediate(Object obj) => Player.Destroy(obj);
        public static void DontDestroyOnLoad(Object target) => ((GameObject)target).Lasting = true;

        public override bool Equals(object obj) => this == obj as Object;
        public override int GetHashCode() => RuntimeHelpers.GetHashCode(this);

        internal T Alive<T>(T value) =>
            Destroyed ? throw new InvalidOperationException("The object has been destroyed")
                : value;

        internal Action Message(string message)
        {
            const BindingFlags own = BindingFlags.Instance | BindingFlags.NonPublic;
            MethodInfo method = null;
            for (Type type = GetType(); type != null && method == null; type = type.BaseType)
            {
                method = type.GetMethod(message, own);
            }
            return (Action)method?.CreateDelegate(typeof(Action), this);
        }

        internal void Send(string message) => Player.Call(Message(message));
    }

    public class ScriptableObject : Object
    {
    }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> Components = new List<Component>();
        internal bool Lasting, IsAsset, ContributesGI;

        public GameObject(string name, params Type[] components)
        {
            this.name = name;
            Attach(
                components.Contains(typeof(RectTransform)) ? new RectTransform() : new Transform());
            Player.Objects.Add(this);
        }

        public int layer { get; set; }
        public bool isStatic { get; set; }
        public Transform transform => Alive((Transform)Components[0]);
        public bool activeSelf { get; private set; } = true;
        public SceneManagement.Scene scene => new SceneManagement.Scene { Valid = !IsAsset };

        public bool activeInHierarchy => activeSelf && !IsAsset &&
            (transform.parent == null || transform.parent.gameObject.activeInHierarchy);

        public void SetActive(bool value)
        {
            activeSelf = value;
            Array.ForEach(GetComponentsInChildren<MonoBehaviour>(true), script => script.Refresh());
        }

        public T AddComponent<T>() where T : Component
        {
            T made = Attach(Activator.CreateInstance<T>());
            (made as MonoBehaviour)?.Refresh();
            if (made is Canvas)
            {
                Broadcast("OnCanvasHierarchyChanged");
            }
            return made;
        }

        public bool TryGetComponent<T>(out T component)
        {
            foreach (object one in Alive(Components))
            {
                if (one is T)
                {
                    component = (T)one;
                    return true;
                }
            }
            component = default(T);
            return false;
        }

        public T[] GetComponentsInChildren<T>(bool includeInactive) => Components.OfType<T>()
            .Concat(Player.Objects.Where(one => one.transform.parent == transform)
                .SelectMany(child => child.GetComponentsInChildren<T>(includeInactive)))
            .Where(_ => includeInactive || activeInHierarchy).ToArray();

        internal void Broadcast(string message) => GetComponentsInChildren<MonoBehaviour>(false)
            .Where(script => script.Running).ToList().ForEach(script => script.Send(message));

        private T Attach<T>(T component) where T : Component
        {
            component.Owner = this;
            Components.Add(component);
            return component;
        }
    }

    public class Component : Object
    {
        internal GameObject Owner;

        public GameObject gameObject => Alive(Owner);
        public Transform transform => gameObject.transform;

        public Component GetComponent(string type) =>
            gameObject.Components.Find(one => one.GetType().Name == type);

        public bool TryGetComponent<T>(out T component) =>
            gameObject.TryGetComponent(out component);

        public T[] GetComponentsInChildren<T>(bool includeInactive) =>
            gameObject.GetComponentsInChildren<T>(includeInactive);
    }

    public class Behaviour : Component
    {
        private bool isEnabled = true;

        public bool enabled
        {
            get => Alive(isEnabled);
            set
            {
                isEnabled = value;
                (this as MonoBehaviour)?.Refresh();
            }
        }

        // A script counts only once it has had OnEnable, which it never has in Edit mode.
        public bool isActiveAndEnabled =>
            (this as MonoBehaviour)?.Running ?? (enabled && gameObject.activeInHierarchy);
    }

    public class Animator : Behaviour
    {
    }

    public class MonoBehaviour : Behaviour
    {
        internal bool Awoken, Running;
        internal Action StartMessage, UpdateMessage, LateUpdateMessage;

        internal int Order => GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0;

        internal void Refresh()
        {
            if (Player.IsPlaying && !Awoken && gameObject.activeInHierarchy)
            {
                Awoken = true;
                StartMessage = Message("Start");
                UpdateMessage = Message("Update");
                LateUpdateMessage = Message("LateUpdate");
                Player.Scripts.Insert(
                    Player.Scripts.FindLastIndex(s => s.Order <= Order) + 1, this);
                Send("Awake");
            }
            if (Awoken && Running != (enabled && gameObject.activeInHierarchy))
            {
                Running = !Running;
                Send(Running ? "OnEnable" : "OnDisable");
            }
        }
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene
    {
        internal bool Valid;

        public bool IsValid() => Valid;
    }
}
