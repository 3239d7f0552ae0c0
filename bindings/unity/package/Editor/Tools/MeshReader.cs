using System;
using System.Linq;
using Overlap2d.Core;
using Unity.Collections;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;

namespace Overlap2d.Editing
{
    internal static class MeshReader
    {
        private const int UvChannels = 8;

        /// <summary>
        /// Unlike the Mesh's own arrays, this works without Read/Write, in Play mode too.
        /// </summary>
        internal static PartMesh Read(Mesh mesh)
        {
            using (Mesh.MeshDataArray snapshot = MeshUtility.AcquireReadOnlyMeshData(mesh))
            {
                Mesh.MeshData data = snapshot[0];
                int vertices = CountOf(data, VertexAttribute.Position);
                Vector4[][] uvs = Enumerable.Range(0, UvChannels).Select(channel => Copy<Vector4>(
                    CountOf(data, VertexAttribute.TexCoord0 + channel),
                    to => data.GetUVs(channel, to))).ToArray();
                Color[] colors =
                    Copy<Color>(CountOf(data, VertexAttribute.Color), to => data.GetColors(to));
                Vector3[] normals = Copy<Vector3>(
                    CountOf(data, VertexAttribute.Normal), to => data.GetNormals(to));
                return new PartMesh
                {
                    Name = mesh.name,
                    Positions = Array.ConvertAll(
                        Copy<Vector3>(vertices, to => data.GetVertices(to)), Conversions.ToVec3),
                    TextureUvs = FirstPairs(uvs[0]),
                    LightmapUvs = FirstPairs(uvs[1]),
                    Normals = Array.ConvertAll(normals, Conversions.ToVec3),
                    Colours = Array.ConvertAll(colors, c => new Vec3(c.r, c.g, c.b)),
                    OtherData = PartMesh.Varying(uvs.Skip(2).Select(FirstPairs)
                        .Concat(uvs.Select(set => Array.ConvertAll(set, v => new Vec2(v.z, v.w))))
                        .Append(Array.ConvertAll(colors, c => new Vec2(c.a, 0)))),
                    Submeshes = Enumerable.Range(0, vertices > 0 ? data.subMeshCount : 0)
                        .Select(submesh => TrianglesOf(mesh, data, submesh)).ToArray(),
                };
            }
        }

        /// <summary>
        /// Gives the part its vertices as they are posed now, in the renderer's own coordinates.
        /// </summary>
        internal static void Pose(Part part, SkinnedMeshRenderer skin)
        {
            var baked = new Mesh();
            try
            {
                skin.BakeMesh(baked, true);
                part.Posed = Array.ConvertAll(baked.vertices, Conversions.ToVec3);
                part.PosedNormals = Array.ConvertAll(baked.normals, Conversions.ToVec3);
            }
            finally
            {
                UnityEngine.Object.DestroyImmediate(baked);
            }
        }

        private static int CountOf(Mesh.MeshData data, VertexAttribute attribute) =>
            data.HasVertexAttribute(attribute) ? data.vertexCount : 0;

        private static Vec2[] FirstPairs(Vector4[] uvs) =>
            Array.ConvertAll(uvs, v => new Vec2(v.x, v.y));

        private static int[] TrianglesOf(Mesh mesh, Mesh.MeshData data, int submesh)
        {
            // The submesh's own count takes in every Mesh LOD, but GetIndices gives only the first.
            int count = (int)mesh.GetIndexCount(submesh);
            int[] indices = Copy<int>(count, to => data.GetIndices(to, submesh));
            MeshTopology topology = data.GetSubMesh(submesh).topology;
            return topology == MeshTopology.Triangles ? indices
                : topology == MeshTopology.Quads ? PartMesh.CutQuads(indices)
                : Array.Empty<int>();
        }

        private static T[] Copy<T>(int count, Action<NativeArray<T>> fill) where T : struct
        {
            if (count == 0)
            {
                return Array.Empty<T>();
            }
            using (var buffer = new NativeArray<T>(count, Allocator.Persistent))
            {
                fill(buffer);
                return buffer.ToArray();
            }
        }
    }
}
