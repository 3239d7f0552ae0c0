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

        public T[] ToArray() => Items.ToArray();
        public void Dispose() => Items = null;
    }
}

namespace UnityEngine.Rendering
{
    public enum VertexAttribute { Position = 0, Normal = 1, Color = 3, TexCoord0 = 4 }
    public enum LightProbeUsage { Off, BlendProbes }
    public enum ReflectionProbeUsage { Off, BlendProbes }
    public enum CullMode { Off, Front, Back }
    public enum RenderQueue { Geometry = 2000, AlphaTest = 2450, Transparent = 3000 }
    public enum ShadowCastingMode { Off, On, TwoSided, ShadowsOnly }

    public struct ReflectionProbeBlendInfo
    {
        public ReflectionProbe probe;
        public float weight;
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
    public enum ReceiveGI { Lightmaps = 1, LightProbes = 2 }

    public sealed class Mesh : Object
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

        public uint GetIndexCount(int submesh) => (uint)Submeshes[submesh].Length;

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

    public sealed class ReflectionProbe : Component
    {
    }

    public sealed class LightProbes : Object
    {
        public int count { get; internal set; }
    }

    public static class LightmapSettings
    {
        public static LightProbes lightProbes { get; set; }
    }

    public class Renderer : Component
    {
        internal readonly List<ReflectionProbeBlendInfo> Probes =
            new List<ReflectionProbeBlendInfo>();
        internal bool HasBlock;

        public int lightmapIndex { get; set; } = -1;
        public int realtimeLightmapIndex { get; set; } = -1;
        public uint renderingLayerMask { get; set; } = 1;
        public bool receiveShadows { get; set; } = true;
        public LightProbeUsage lightProbeUsage { get; set; } = LightProbeUsage.BlendProbes;
        public ReflectionProbeUsage reflectionProbeUsage { get; set; }
        public bool enabled { get; set; } = true;
        public bool isPartOfStaticBatch { get; internal set; }
        public ShadowCastingMode shadowCastingMode { get; set; } = ShadowCastingMode.On;
        public Material[] sharedMaterials { get; set; }

        public Material sharedMaterial
        {
            get => sharedMaterials[0];
            set => sharedMaterials = new[] { value };
        }

        public bool HasPropertyBlock() => HasBlock;

        public void GetClosestReflectionProbes(List<ReflectionProbeBlendInfo> result) =>
            result.AddRange(Probes);
    }

    public class MeshRenderer : Renderer
    {
        public Mesh additionalVertexStreams { get; set; }
        public float scaleInLightmap { get; set; } = 1;
        public ReceiveGI receiveGI { get; set; } = ReceiveGI.Lightmaps;
    }

    public class SkinnedMeshRenderer : Renderer
    {
        internal Vector3 BoneMove;

        public Mesh sharedMesh { get; set; }

        public void BakeMesh(Mesh mesh, bool useScale) => mesh.vertices = Array.ConvertAll(
            sharedMesh.Positions, v => (v + BoneMove) * (useScale ? 1 : transform.localScale.x));
    }

    public sealed class MeshFilter : Component
    {
        public Mesh sharedMesh { get; set; }
    }

    public struct LOD
    {
        public Renderer[] renderers;
    }

    public class LODGroup : Component
    {
        private LOD[] levels;

        public LOD[] GetLODs() => levels;
        public void SetLODs(LOD[] lods) => levels = lods;
    }

    public static class Gizmos
    {
        internal static readonly List<Vector3> Starts = new List<Vector3>();

        public static Color color { get; set; }
        public static Matrix4x4 matrix { get; set; }

        public static void DrawLine(Vector3 from, Vector3 to) =>
            Starts.Add(matrix.MultiplyPoint(from));
    }
}
