using System.Collections.Generic;
using Overlap2d.Core;
using UnityEngine;

namespace Overlap2d
{
    /// <summary>The enabled colliders and the existing worlds, oldest first.</summary>
    internal static class Registry
    {
        internal static readonly LinkedList<OverlapCollider> Colliders =
            new LinkedList<OverlapCollider>();

        private static readonly List<OverlapWorld> Worlds = new List<OverlapWorld>();
        private static readonly Queue<ContactBook> Unfinished = new Queue<ContactBook>();

        /// <summary>Changes whenever what is above a collider may have.</summary>
        internal static int Version { get; private set; }

        /// <summary>For colliders with no world above them.</summary>
        internal static OverlapWorld Fallback => Preferred(Worlds);

        internal static OverlapWorld Preferred(IReadOnlyList<OverlapWorld> worlds)
        {
            OverlapWorld best = null;
            for (int i = 0; i < worlds.Count; i++)
            {
                if (worlds[i] != null && (best == null || RankOf(worlds[i]) > RankOf(best)))
                {
                    best = worlds[i];
                }
            }
            return best;
        }

        internal static void NoteChange() => Version++;

        internal static void Add(LinkedListNode<OverlapCollider> collider)
        {
            Colliders.AddLast(collider);
            Version++;
            // It is made even if there are other worlds, since they may go with their scene.
            if (!Worlds.Exists(world => world != null && world.IsAutomatic))
            {
                OverlapWorld.MakeAutomatic();
            }
        }

        internal static void Remove(LinkedListNode<OverlapCollider> collider)
        {
            collider.List?.Remove(collider);
            Version++;
        }

        internal static void Add(OverlapWorld world)
        {
            if (!Worlds.Contains(world))
            {
                Worlds.Add(world);
            }
            Version++;
        }

        internal static void Remove(OverlapWorld world)
        {
            Worlds.Remove(world);
            Version++;
        }

        /// <summary>Handlers must not run while a scene is being torn down, so they wait.</summary>
        internal static void FinishLater(ContactBook book) => Unfinished.Enqueue(book);

        internal static void FinishContacts()
        {
            while (Unfinished.Count > 0)
            {
                Unfinished.Dequeue().Announce();
            }
        }

        // A world that stands alone is meant for everything, so disabling it is a pause. One on a
        // menu or a parent is meant for its children, and must not stop others when it is closed.
        private static int RankOf(OverlapWorld world)
        {
            bool alone = !(world.transform is RectTransform) && world.transform.childCount == 0;
            // isActiveAndEnabled waits for OnEnable, and gizmos ask in Edit mode too.
            bool on = world.enabled && world.gameObject.activeInHierarchy;
            return world.IsAutomatic ? 1 : on ? (alone ? 4 : 2) : (alone ? 3 : 0);
        }

        // With domain reload off, statics outlast Play mode. The lists have emptied themselves.
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void ForgetLastPlay()
        {
            while (Unfinished.Count > 0)
            {
                Unfinished.Dequeue().Abandon();
            }
            Version++;
        }
    }
}
