using System;
using System.Collections.Generic;
using System.Linq;
using Overlap2d.Core;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;

namespace Overlap2d.Editing
{
    /// <summary>Gathers the meshes that are drawn, in the open scene or the selection.</summary>
    internal sealed class SceneReader
    {
        // This lightmap index, and the next, mean that a renderer has none.
        private const int NoLightmap = 0xFFFE;

        private readonly Dictionary<Mesh, PartMesh> meshes = new Dictionary<Mesh, PartMesh>();
        private readonly Dictionary<Material, PartMaterial> materials =
            new Dictionary<Material, PartMaterial>();
        private readonly Dictionary<Renderer, List<DetailLevel>> levels =
            new Dictionary<Renderer, List<DetailLevel>>();

        private SceneReader(Renderer[] renderers, IEnumerable<Mesh> assets)
        {
            // A group may be above what is selected, or beside it.
            LODGroup[] groups = renderers.Select(renderer => renderer.transform.root).Distinct()
                .SelectMany(root => root.GetComponentsInChildren<LODGroup>(true)).ToArray();
            for (int i = 0; i < groups.Length; i++)
            {
                NoteLevels(groups[i], i + 1);
            }
            foreach (Renderer renderer in renderers.Where(IsDrawn))
            {
                Add(renderer);
            }
            foreach (Mesh mesh in assets)
            {
                Part part = PartFor(mesh, mesh, mesh);
                part.Materials = new PartMaterial[part.Mesh.Submeshes.Length];
            }
        }

        internal List<Part> Parts { get; } = new List<Part>();
        internal List<string> Unread { get; } = new List<string>();

        internal static SceneReader OfScene() =>
            new SceneReader(OpenStage.Find<Renderer>(), Array.Empty<Mesh>());

        /// <summary>
        /// Objects and their children, and models, prefabs and meshes in the project.
        /// </summary>
        internal static SceneReader Of(UnityEngine.Object[] selected) => new SceneReader(
            RenderersIn(selected), selected.OfType<Mesh>().Where(mesh => mesh != null));

        internal static Renderer[] RenderersIn(UnityEngine.Object[] selected) => selected
            .OfType<GameObject>().Where(chosen => chosen != null)
            .SelectMany(chosen => chosen.GetComponentsInChildren<Renderer>(true))
            .Distinct().ToArray();

        /// <summary>Or null.</summary>
        internal static Mesh MeshOf(Renderer renderer) =>
            renderer is SkinnedMeshRenderer skin ? skin.sharedMesh
            : renderer is MeshRenderer && renderer.TryGetComponent(out MeshFilter filter)
                ? filter.sharedMesh : null;

        private static bool IsDrawn(Renderer renderer) => renderer.enabled &&
            renderer.shadowCastingMode != ShadowCastingMode.ShadowsOnly &&
            IsActive(renderer.transform);

        // Nothing in an asset is activeInHierarchy.
        private static bool IsActive(Transform transform) =>
            transform == null || (transform.gameObject.activeSelf && IsActive(transform.parent));

        private static bool IsLightmap(int index) => index >= 0 && index < NoLightmap;

        private static string LightingOf(Renderer renderer, int number)
        {
            // Each renderer samples light probes at a point of its own.
            bool isAlone = renderer.lightProbeUsage != LightProbeUsage.Off &&
                LightmapSettings.lightProbes != null && LightmapSettings.lightProbes.count > 0;
            var probes = new List<ReflectionProbeBlendInfo>();
            renderer.GetClosestReflectionProbes(probes);
            return Wording.Exactly(new double[]
            {
                isAlone ? number : 0,
                renderer.gameObject.layer,
                renderer.renderingLayerMask,
                renderer.receiveShadows ? 1 : 0,
                (int)renderer.reflectionProbeUsage,
            }.Concat(probes.SelectMany(
                one => new double[] { one.probe.GetHashCode(), one.weight })));
        }

        private void NoteLevels(LODGroup group, int number)
        {
            LOD[] lods = group.GetLODs();
            for (int level = 0; level < lods.Length; level++)
            {
                IEnumerable<Renderer> listed = lods[level].renderers.Where(one => one != null);
                foreach (Renderer renderer in listed.Distinct())
                {
                    levels.Obtain(renderer, _ => new List<DetailLevel>())
                        .Add(new DetailLevel(number, level));
                }
            }
        }

        private Part PartFor(UnityEngine.Object source, Mesh mesh, object asset)
        {
            var part = new Part
            {
                Name = source.name,
                Source = source,
                Asset = asset,
                Mesh = meshes.Obtain(mesh, MeshReader.Read),
            };
            Parts.Add(part);
            return part;
        }

        private void Add(Renderer renderer)
        {
            var skin = renderer as SkinnedMeshRenderer;
            var plain = renderer as MeshRenderer;
            Mesh mesh = MeshOf(renderer);
            if (mesh == null)
            {
                return;
            }
            if (renderer.isPartOfStaticBatch)
            {
                Unread.Add($"\"{renderer.name}\": it is in a static batch. Leave Play mode.");
                return;
            }
            bool inAsset = EditorUtility.IsPersistent(renderer);
            Part part = PartFor(renderer, mesh, inAsset ? renderer.transform.root : null);
            part.Transform = renderer.transform.localToWorldMatrix.ToAffine();
            part.Materials = Array.ConvertAll(
                renderer.sharedMaterials,
                one => one != null ? materials.Obtain(one, MaterialReader.Read) : null);
            part.Levels =
                levels.TryGetValue(renderer, out List<DetailLevel> own) ? own : part.Levels;
            if (skin != null)
            {
                MeshReader.Pose(part, skin);
            }
            part.LightmapScale = plain != null ? plain.scaleInLightmap : 0;
            part.WantsLightmap = plain != null && plain.receiveGI == ReceiveGI.Lightmaps &&
                GameObjectUtility.AreStaticEditorFlagsSet(
                    plain.gameObject, StaticEditorFlags.ContributeGI);
            part.HasOverrides = renderer.HasPropertyBlock() ||
                (plain != null && plain.additionalVertexStreams != null);
            part.IsBaked = part.WantsLightmap || IsLightmap(renderer.lightmapIndex) ||
                IsLightmap(renderer.realtimeLightmapIndex);
            part.Lighting = LightingOf(renderer, Parts.Count);
        }
    }
}
