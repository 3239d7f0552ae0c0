using System;
using System.Collections.Generic;
using System.Linq;
using Unity.Collections;
using UnityEngine.Rendering;

namespace Unity.Collections
{
    public enum Allocator
    {
        Persistent = 4,
    }

    public struct NativeArray<T> : IDisposable where T : struct
    {
        internal T[] Items;

        public NativeArray(int length, Allocator allocator) => Items = new T[length];
        public NativeArray(T[] array, Allocator allocator) => Items = array.ToArray();

        public T[] ToArray() => Items.ToArray();
        public void Dispose() => Items = null;
    }
}

namespace UnityEngine.Rendering
{
    public enum VertexAttribute { Position = 0, Normal = 1, Color = 3, TexCoord0 = 4 }
    public enum VertexAttributeFormat { Float32, Float16 }
    public enum IndexFormat { UInt16, UInt32 }

    public struct VertexAttributeDescriptor
    {
        public VertexAttribute attribute { get; set; }
        public VertexAttributeFormat format { get; set; }
        public int dimension { get; set; }
        public int stream { get; set; }
    }

    public struct SubMeshDescriptor
    {
        public int indexCount { get; set; }
        public MeshTopology topology { get; set; }
    }
}

namespace UnityEngine
{
    public enum MeshTopology { Triangles = 0, Quads = 2, Lines = 3 }

    public sealed partial class Mesh : Object
    {
        internal readonly List<int[]> Submeshes = new List<int[]>();
        internal readonly Vector2[][] Uvs = new Vector2[8][];
        internal MeshTopology Topology = MeshTopology.Triangles;
        internal bool Readable = true;
        internal Vector3[] Positions, VertexNormals;
        internal Color[] Colors;

        /// <summary>How many indices each submesh has in Mesh LODs after the first.</summary>
        internal int CoarserIndices;

        public Vector3[] vertices
        {
            get => Readable ? Positions : throw new InvalidOperationException("Not readable");
            set => Positions = value;
        }

        public Vector3[] normals => VertexNormals ?? Array.Empty<Vector3>();

        public int[] triangles
        {
            get => Submeshes.SelectMany(indices => indices).ToArray();
            set => Submeshes.Add(value);
        }

        public bool isReadable => Readable;
        public int vertexCount => Positions?.Length ?? 0;
        public IndexFormat indexFormat { get; set; }
        public Bounds bounds { get; set; }

        public int subMeshCount
        {
            get => Submeshes.Count;
            set => Submeshes.AddRange(new int[value - Submeshes.Count][]);
        }

        public uint GetIndexCount(int submesh) => (uint)Submeshes[submesh].Length;
        public int[] GetIndices(int submesh) => Submeshes[submesh].ToArray();

        public SubMeshDescriptor GetSubMesh(int index) =>
            new MeshData { Source = this }.GetSubMesh(index);

        public void SetIndices(int[] indices, MeshTopology topology, int submesh)
        {
            int most = indexFormat == IndexFormat.UInt16 ? ushort.MaxValue : int.MaxValue;
            Require(indices.All(index => index < Math.Min(vertexCount, most)), "indices");
            Submeshes[submesh] = indices.ToArray();
            Topology = topology;
        }

        public void RecalculateUVDistributionMetrics() { }

        private static void Require(bool fits, string what)
        {
            if (!fits)
            {
                throw new ArgumentException($"The {what} do not fit the mesh");
            }
        }

        public struct MeshDataArray : IDisposable
        {
            internal Mesh Source;

            public MeshData this[int index] => new MeshData { Source = Source };

            public void Dispose() => Source = null;
        }

        public struct MeshData
        {
            internal Mesh Source;

            public int vertexCount => Source.Positions?.Length ?? 0;
            public int subMeshCount => Source.Submeshes.Count;

            public bool HasVertexAttribute(VertexAttribute attr) =>
                attr == VertexAttribute.Position ? Source.Positions != null
                : attr == VertexAttribute.Normal ? Source.VertexNormals != null
                : attr == VertexAttribute.Color ? Source.Colors != null
                : Source.Uvs[attr - VertexAttribute.TexCoord0] != null;

            public NativeArray<T> GetVertexData<T>(int stream) where T : struct =>
                new NativeArray<T> { Items = (T[])(object)Source.BytesOf(stream) };

            public void GetNormals(NativeArray<Vector3> outNormals) =>
                Source.VertexNormals.CopyTo(outNormals.Items, 0);

            public void GetColors(NativeArray<Color> outColors) =>
                Source.Colors.CopyTo(outColors.Items, 0);

            public void GetVertices(NativeArray<Vector3> outVertices) =>
                Source.Positions.CopyTo(outVertices.Items, 0);

            public void GetUVs(int channel, NativeArray<Vector4> outUVs) =>
                Array.ConvertAll(Source.Uvs[channel], uv => new Vector4 { x = uv.x, y = uv.y })
                    .CopyTo(outUVs.Items, 0);

            public void GetIndices(
                NativeArray<int> outIndices, int submesh, bool applyBaseVertex = true) =>
                Source.Submeshes[submesh].CopyTo(outIndices.Items, 0);

            public SubMeshDescriptor GetSubMesh(int index) => new SubMeshDescriptor
            {
                indexCount = Source.Submeshes[index].Length + Source.CoarserIndices,
                topology = Source.Topology,
            };
        }
    }
}
