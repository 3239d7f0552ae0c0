using System.Collections.Generic;
using System.Linq;
using Overlap2d.Core;
using UnityEditor;
using UnityEngine;

namespace Overlap2d.Editing
{
    /// <summary>Outlines colliders: white if apart, red if they meet, yellow if invalid.</summary>
    internal static class ColliderGizmos
    {
        private static readonly Dictionary<OverlapCollider, Color> Colors =
            new Dictionary<OverlapCollider, Color>();
        private static readonly HashSet<OverlapCollider> Drawn = new HashSet<OverlapCollider>();

        private static double surveyedAt;

        [DrawGizmo(GizmoType.Selected | GizmoType.NonSelected)]
        private static void Draw(OverlapCollider collider, GizmoType type)
        {
            if (!collider.enabled)
            {
                return;
            }
            // One survey serves a repaint: the next has begun when a collider is drawn again,
            // or after a while.
            if (Drawn.Contains(collider) || EditorApplication.timeSinceStartup > surveyedAt + 0.05)
            {
                Survey();
            }
            Gizmos.color = Colors.TryGetValue(collider, out Color color) ? color : Color.white;
            Drawn.Add(collider);
            Gizmos.matrix = collider.transform.localToWorldMatrix;
            Reading reading = collider.Read(new Lineage(collider.transform));
            Vector3[] ring = reading.Outline.Trace(reading.Across, reading.Up)
                .Select(p => reading.OutlineUsesZ ? new Vec3(p.X, 0, p.Y) : new Vec3(p.X, p.Y, 0))
                .Select(Conversions.ToVector3).ToArray();
            for (int i = 0; i < ring.Length - (reading.Outline.IsOpen ? 1 : 0); i++)
            {
                Gizmos.DrawLine(ring[i], ring[(i + 1) % ring.Length]);
            }
            Gizmos.matrix = Matrix4x4.identity;
        }

        // It keeps nothing from the running worlds, so it is the same in Edit and Play mode.
        private static void Survey()
        {
            OverlapWorld fallback = Registry.Preferred(OpenStage.Find<OverlapWorld>());
            OverlapCollider[] colliders = OpenStage.Find<OverlapCollider>();
            Colors.Clear();
            Drawn.Clear();
            using (var preview = new Preview())
            {
                foreach (OverlapCollider collider in colliders)
                {
                    var lineage = new Lineage(collider.transform);
                    if (collider.enabled && !lineage.IsHidden)
                    {
                        preview.See(
                            collider.WorldOr(fallback, lineage), collider.Actor,
                            collider.Read(lineage));
                    }
                }
                preview.Finish();
                foreach (OverlapCollider collider in colliders)
                {
                    Actor standIn = preview.StandInFor(collider.Actor);
                    Colors[collider] = standIn.Fault != null ? Color.yellow
                        : standIn.ContactCount > 0 ? Color.red : Color.white;
                }
            }
            surveyedAt = EditorApplication.timeSinceStartup;
        }
    }
}
