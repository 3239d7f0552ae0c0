using System.Collections.Generic;
using Overlap2d.Core;
using UnityEngine;

namespace Overlap2d
{
    /// <summary>What a query found, in the coordinates of its space.</summary>
    public readonly struct OverlapHit
    {
        private OverlapHit(Sighting seen)
        {
            Collider = OverlapCollider.Of(seen.Actor);
            Point = seen.Point.ToVector2();
            Normal = seen.Normal.ToVector2();
            Distance = (float)seen.Distance;
        }

        public OverlapCollider Collider { get; }

        /// <summary>On that collider.</summary>
        public Vector2 Point { get; }

        /// <summary>A unit vector out of it; zero for a ray or a nearest at no distance.</summary>
        public Vector2 Normal { get; }

        /// <summary>How far away it is. Minus the depth in a contact point; 0 in a slide.</summary>
        public float Distance { get; }

        // With no probe, as when the world is off, nothing was found.
        internal static bool First(Probe probeOrNull, out OverlapHit hit)
        {
            bool found = probeOrNull?.Found.Count > 0;
            hit = found ? new OverlapHit(probeOrNull.Found[0]) : default(OverlapHit);
            return found;
        }

        internal static int Fill(Probe probeOrNull, List<OverlapHit> hits)
        {
            hits.Clear();
            for (int i = 0; i < probeOrNull?.Found.Count; i++)
            {
                hits.Add(new OverlapHit(probeOrNull.Found[i]));
            }
            return hits.Count;
        }

        internal static int Fill(Probe probeOrNull, List<OverlapCollider> colliders)
        {
            colliders.Clear();
            for (int i = 0; i < probeOrNull?.Found.Count; i++)
            {
                colliders.Add(OverlapCollider.Of(probeOrNull.Found[i].Actor));
            }
            return colliders.Count;
        }
    }
}
