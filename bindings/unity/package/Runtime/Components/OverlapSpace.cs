using System;
using System.Collections.Generic;
using Overlap2d.Core;
using UnityEngine;

namespace Overlap2d
{
    /// <summary>
    /// The colliders of a world that are on one plane, or in one canvas's space, sensors too.
    /// </summary>
    public readonly struct OverlapSpace
    {
        private readonly OverlapWorld world;
        private readonly Canvas canvas;
        private readonly OverlapPlane plane;

        internal OverlapSpace(OverlapWorld world, Canvas canvasOrNull, OverlapPlane plane)
        {
            this.world = world;
            canvas = canvasOrNull;
            this.plane = plane;
        }

        /// <summary>Lists those that the point is in or on, and returns how many.</summary>
        public int OverlapPoint(Vector2 point, List<OverlapCollider> results, int layerMask = -1)
        {
            Probe probe = FindProbe();
            probe?.OverlapPoint(point.ToVec2(), unchecked((uint)layerMask));
            return OverlapHit.Fill(
                probe, results ?? throw new ArgumentNullException(nameof(results)));
        }

        /// <summary>Finds the first on a ray, which may be one that it starts in.</summary>
        public bool Raycast(
            Vector2 origin, Vector2 direction, out OverlapHit hit,
            float maxDistance = float.PositiveInfinity, int layerMask = -1)
        {
            Probe probe = FindProbe();
            probe?.Raycast(
                origin.ToVec2(), direction.ToVec2(), maxDistance, unchecked((uint)layerMask));
            return OverlapHit.First(probe, out hit);
        }

        public bool FindNearest(
            Vector2 point, out OverlapHit hit, float maxDistance = float.PositiveInfinity,
            int layerMask = -1)
        {
            Probe probe = FindProbe();
            probe?.Nearest(point.ToVec2(), maxDistance, unchecked((uint)layerMask));
            return OverlapHit.First(probe, out hit);
        }

        private Probe FindProbe()
        {
            bool onCanvas = !ReferenceEquals(canvas, null);
            return world == null || (onCanvas && canvas == null) ? null : world.ProbeOf(
                onCanvas ? Lineage.SpaceOn(canvas) : SpaceKey.Plane(plane == OverlapPlane.XZ));
        }
    }
}
