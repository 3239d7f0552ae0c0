using System;
using System.Collections.Generic;
using System.Linq;
using Overlap2d.Core;
using UnityEngine;

namespace Overlap2d
{
    /// <summary>
    /// A wall with no thickness, along a line of points. It is never pushed, whatever Pinned says.
    /// </summary>
    [AddComponentMenu("Overlap2d/Overlap Edge")]
    public sealed class OverlapEdge : OverlapCollider
    {
        [SerializeField]
        private Vector2[] points = { new Vector2(-0.5f, 0), new Vector2(0.5f, 0) };

        [NonSerialized] private Vec2[] corners;

        /// <summary>In order, in the object's coordinates. Setting copies them.</summary>
        public IReadOnlyList<Vector2> Points
        {
            get => Array.AsReadOnly(points);
            set
            {
                points = (value ?? throw new ArgumentNullException(nameof(value))).ToArray();
                corners = null;
            }
        }

        internal override Outline Outline =>
            Outline.Edge(corners ?? (corners = Array.ConvertAll(points, Conversions.ToVec2)));

        private void OnValidate() => corners = null;
    }
}
