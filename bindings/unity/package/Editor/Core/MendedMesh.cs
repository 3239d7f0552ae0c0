using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

namespace Overlap2d.Core
{
    /// <summary>A mesh with a plan's edits applied, and the parts that are to draw it.</summary>
    internal sealed class MendedMesh
    {
        private const string Suffix = " (mended)";
        private const int LongestName = 80;

        private readonly List<int> origins;
        private readonly List<Vec3> positions;

        internal MendedMesh(List<Part> users, IEnumerable<RepairEdit> edits)
        {
            Users = users;
            PartMesh mesh = users[0].Mesh;
            origins = Enumerable.Range(0, mesh.Positions.Length).ToList();
            positions = mesh.Positions.ToList();
            // The submeshes that the library was given come first, so its numbers hold here.
            int[] indices = mesh.Submeshes.SelectMany(submesh => submesh).ToArray();
            var deleted = new HashSet<int>();
            foreach (RepairEdit edit in edits)
            {
                Split(edit, indices);
                Move(edit, users[0]);
                deleted.UnionWith(edit.Faces);
            }
            Submeshes = new int[mesh.Submeshes.Length][];
            for (int i = 0, first = 0; i < Submeshes.Length; first += mesh.Submeshes[i++].Length)
            {
                Submeshes[i] = Enumerable.Range(first, mesh.Submeshes[i].Length)
                    .Where(corner => !deleted.Contains(corner / 3))
                    .Select(corner => indices[corner]).ToArray();
            }
        }

        internal List<Part> Users { get; }
        internal IReadOnlyList<Vec3> Positions => positions;

        /// <summary>Three indices a triangle. An emptied one keeps its material's slot.</summary>
        internal int[][] Submeshes { get; }

        /// <summary>Fit for a file on any system, whatever the mesh is called.</summary>
        internal string Name
        {
            get
            {
                string name = Regex.Replace(Users[0].Mesh.Name, @" \(mended\)( \d+)?$", "");
                name = name.Substring(0, Math.Min(name.Length, LongestName));
                name = Regex.Replace(name, @"[^\w \-()]", "_").Trim();
                return (name.Length > 0 ? name : "Mesh") + Suffix;
            }
        }

        /// <summary>Takes items for each old vertex, and gives them for each new one.</summary>
        internal T[] Spread<T>(T[] items)
        {
            int width = items.Length / Users[0].Mesh.Positions.Length;
            var spread = new T[width * origins.Count];
            for (int vertex = 0; vertex < origins.Count; vertex++)
            {
                Array.Copy(items, width * origins[vertex], spread, width * vertex, width);
            }
            return spread;
        }

        /// <summary>The same, where each vertex has a count of its own.</summary>
        internal T[] Spread<T>(T[] items, byte[] counts)
        {
            int[] starts = Runs.StartsOf(counts);
            return origins.SelectMany(
                origin => new ArraySegment<T>(items, starts[origin], counts[origin])).ToArray();
        }

        private void Split(RepairEdit edit, int[] indices)
        {
            for (int i = 0; i < edit.Corners.Count; i++)
            {
                int old = indices[edit.Corners[i]];
                if (edit.Vertices[i] == origins.Count)
                {
                    origins.Add(origins[old]);
                    positions.Add(positions[old]);
                }
                indices[edit.Corners[i]] = edit.Vertices[i];
            }
        }

        // A skin is planned as it is posed, so its moves are taken back through its bones.
        private void Move(RepairEdit edit, Part part)
        {
            for (int i = 0; i < edit.Positions.Count; i++)
            {
                int vertex = edit.Vertices[i], origin = origins[vertex];
                if (part.Posed == null)
                {
                    positions[vertex] = edit.Positions[i];
                    continue;
                }
                Affine bones = part.Restraints.Skinning?.Invoke(origin) ?? Affine.Scaling(1);
                if (bones.HasInverse)
                {
                    Vec3 move = edit.Positions[i].Plus(part.Posed[origin].Times(-1));
                    positions[vertex] = positions[vertex].Plus(bones.Unapply(move));
                }
            }
        }
    }
}
