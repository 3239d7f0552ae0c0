using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine.Rendering;

namespace UnityEngine.Rendering
{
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
}

namespace UnityEngine
{
    public enum ReceiveGI { Lightmaps = 1, LightProbes = 2 }

    public sealed class ReflectionProbe : Component
    {
    }

    public sealed class LightProbes : Object
    {
        public int count { get; internal set; }
    }

    public sealed class LightingSettings : Object
    {
        public int lightmapMaxSize { get; set; }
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
        public Transform[] bones { get; set; } = Array.Empty<Transform>();
        public Bounds localBounds { get; set; }

        public void BakeMesh(Mesh mesh, bool useScale) => mesh.vertices = sharedMesh.Positions
            .Select((v, i) => (Posed(v, i) + BoneMove) * (useScale ? 1 : transform.localScale.x))
            .ToArray();

        private Vector3 Posed(Vector3 rest, int vertex) => bones.Length == 0 ? rest
            : transform.localToWorldMatrix.inverse.MultiplyPoint(sharedMesh.Weights[vertex]
                .Select(one => bones[one.boneIndex].TransformPoint(
                    sharedMesh.bindposes[one.boneIndex].MultiplyPoint(rest)) * one.weight)
                .Aggregate((a, b) => a + b));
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
