using System;
using System.Linq;
using Overlap2d.Core;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;

namespace Overlap2d.Editing
{
    internal static class RestraintReader
    {
        private const HideFlags Locks = HideFlags.NotEditable | HideFlags.DontSaveInEditor;

        internal static Restraints Read(Renderer renderer, bool isChosen)
        {
            Transform transform = renderer.transform;
            Mesh mesh = SceneReader.MeshOf(renderer);
            int[] submeshes = Enumerable.Range(0, mesh.subMeshCount).ToArray();
            var skin = renderer as SkinnedMeshRenderer;
            var skinning = new Lazy<Func<int, Affine>>(() => SkinningOf(skin));
            return new Restraints
            {
                IsChosen = isChosen,
                IsLocked = ((renderer.hideFlags | renderer.gameObject.hideFlags) & Locks) != 0,
                IsStatic = renderer.gameObject.isStatic,
                HasAnimator = HasAnimator(transform),
                IsRect = transform is RectTransform,
                HasChildren = transform.childCount > 0,
                Parent = transform.parent != null
                    ? transform.parent.localToWorldMatrix.ToAffine() : Affine.Scaling(1),
                IsGenerated = !EditorUtility.IsPersistent(mesh),
                HasVertexData = Has(transform, "Cloth") ||
                    (renderer is MeshRenderer plain && plain.additionalVertexStreams != null),
                HasMeshLods = submeshes.Any(
                    submesh => mesh.GetSubMesh(submesh).indexCount > mesh.GetIndexCount(submesh)),
                HasQuads = submeshes.Any(
                    submesh => mesh.GetSubMesh(submesh).topology == MeshTopology.Quads),
                HasFloatPositions = mesh.GetVertexAttributes().Any(
                    one => one.attribute == VertexAttribute.Position &&
                        one.format == VertexAttributeFormat.Float32 && one.dimension == 3),
                Skinning = vertex => skinning.Value(vertex),
            };
        }

        // By name, since a project may have turned off the module that has the type.
        private static bool Has(Transform transform, string type) =>
            transform.GetComponent(type) != null;

        private static bool HasAnimator(Transform transform) => transform != null &&
            (Has(transform, "Animator") || Has(transform, "Animation") ||
                HasAnimator(transform.parent));

        private static Func<int, Affine> SkinningOf(SkinnedMeshRenderer skin)
        {
            Mesh mesh = skin.sharedMesh;
            byte[] counts = mesh.GetBonesPerVertex().ToArray();
            BoneWeight1[] weights = mesh.GetAllBoneWeights().ToArray();
            Matrix4x4 toLocal = skin.transform.localToWorldMatrix.inverse;
            Affine[] bones = skin.bones.Zip(mesh.bindposes, (bone, pose) =>
                bone == null ? default(Affine)
                : (toLocal * bone.localToWorldMatrix * pose).ToAffine()).ToArray();
            int[] starts = Runs.StartsOf(counts);
            // With blend shapes alone, there are no bones.
            return vertex => bones.Length == 0 || counts.Length == 0 ? Affine.Scaling(1)
                : new ArraySegment<BoneWeight1>(weights, starts[vertex], counts[vertex]).Aggregate(
                    default(Affine),
                    (sum, one) => sum.Plus(bones.ElementAtOrDefault(one.boneIndex), one.weight));
        }
    }
}
