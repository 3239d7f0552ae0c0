using System;
using System.Collections.Generic;
using Overlap2d.Core;
using UnityEngine;

namespace Overlap2d
{
    // Each query reads this collider anew, and finds only those that it can meet, its own children
    // aside. One that takes no part in a world finds nothing.
    public abstract partial class OverlapCollider
    {
        /// <summary>
        /// Moves at once, sliding along the colliders in its way, which it lists in order. It
        /// passes through sensors only. Returns the move that it made.
        /// </summary>
        public Vector2 MoveAndSlide(Vector2 move, List<OverlapHit> hits = null)
        {
            Probe probe = Refresh(out Member own);
            Vec2 made = probe?.Slide(own, move.ToVec2()) ?? default(Vec2);
            if (hits != null)
            {
                OverlapHit.Fill(probe, hits);
            }
            return made.ToVector2();
        }

        /// <summary>Finds the first that would block a move, which no sensor does.</summary>
        public bool Sweep(Vector2 move, out OverlapHit hit, int layerMask = -1)
        {
            Probe probe = Refresh(out Member own);
            probe?.Sweep(own, move.ToVec2(), unchecked((uint)layerMask));
            return OverlapHit.First(probe, out hit);
        }

        /// <summary>Finds the nearest, by the distance between their outlines.</summary>
        public bool FindNearest(
            out OverlapHit hit, float maxDistance = float.PositiveInfinity, int layerMask = -1)
        {
            Probe probe = Refresh(out Member own);
            probe?.Nearest(own, maxDistance, unchecked((uint)layerMask));
            return OverlapHit.First(probe, out hit);
        }

        /// <summary>Lists those that it overlaps, and returns how many.</summary>
        public int GetOverlaps(List<OverlapCollider> results, int layerMask = -1)
        {
            Probe probe = Refresh(out Member own);
            probe?.Overlaps(own, unchecked((uint)layerMask));
            return OverlapHit.Fill(
                probe, results ?? throw new ArgumentNullException(nameof(results)));
        }

        /// <summary>The one that it shares most area with, as a drop target; or null.</summary>
        public OverlapCollider FindMostCovered(int layerMask = -1)
        {
            Actor found = Refresh(out Member own)?.MostCovered(own, unchecked((uint)layerMask));
            return found == null ? null : Of(found);
        }

        /// <summary>With another collider of its world and space, on any layer.</summary>
        public float GetSharedArea(OverlapCollider other) =>
            (float)(RefreshWith(other, out Member own, out Member its)?.SharedArea(own, its) ?? 0);

        /// <summary>
        /// Lists up to two points where it touches or overlaps another, whatever their layers, the
        /// deeper first. Returns how many.
        /// </summary>
        public int GetContactPoints(OverlapCollider other, List<OverlapHit> results)
        {
            Probe probe = RefreshWith(other, out Member own, out Member its);
            probe?.ContactPoints(own, its);
            return OverlapHit.Fill(
                probe, results ?? throw new ArgumentNullException(nameof(results)));
        }

        private Probe Refresh(out Member member)
        {
            member = null;
            OverlapWorld own = entry.List == null || CurrentLineage.IsHidden ? null : World;
            return own == null ? null : own.ProbeFor(this, out member);
        }

        private Probe RefreshWith(OverlapCollider other, out Member own, out Member its)
        {
            own = its = null;
            Probe probe = other == null || other == this ? null : other.Refresh(out its);
            return probe != null && Refresh(out own) == probe ? probe : null;
        }
    }
}
