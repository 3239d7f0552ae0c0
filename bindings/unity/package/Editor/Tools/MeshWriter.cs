using System.Linq;
using Overlap2d.Core;
using Unity.Collections;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;

namespace Overlap2d.Editing
{
    internal static class MeshWriter
    {
        /// <summary>
        /// Makes an empty mesh the mended copy of another, which is only read. In Edit mode that
        /// needs no Read/Write.
        /// </summary>
        internal static void Write(Mesh copy, Mesh original, MendedMesh mended)
        {
            CopyVertices(copy, original, mended);
            Vector3[] positions = mended.Positions.Select(Conversions.ToVector3).ToArray();
            copy.vertices = positions;
            CopyIndices(copy, original, mended);
            CopyBones(copy, original, mended);
            CopyBlendShapes(copy, original, mended);
            // They may have been widened by hand, for a shader that moves vertices.
            Bounds bounds = original.bounds;
            foreach (Vector3 position in positions)
            {
                bounds.Encapsulate(position);
            }
            copy.bounds = bounds;
            copy.RecalculateUVDistributionMetrics();
            // Otherwise a player would keep a second copy in memory.
            using (var stored = new SerializedObject(copy))
            {
                stored.FindProperty("m_IsReadable").boolValue = original.isReadable;
                stored.ApplyModifiedPropertiesWithoutUndo();
            }
        }

        // As bytes, so that every attribute keeps its format and its bits.
        private static void CopyVertices(Mesh copy, Mesh original, MendedMesh mended)
        {
            copy.SetVertexBufferParams(mended.Positions.Count, original.GetVertexAttributes());
            using (Mesh.MeshDataArray snapshot = MeshUtility.AcquireReadOnlyMeshData(original))
            {
                foreach (int stream in
                    original.GetVertexAttributes().Select(one => one.stream).Distinct())
                {
                    byte[] bytes = mended.Spread(snapshot[0].GetVertexData<byte>(stream).ToArray());
                    copy.SetVertexBufferData(bytes, 0, 0, bytes.Length, stream);
                }
            }
        }

        private static void CopyIndices(Mesh copy, Mesh original, MendedMesh mended)
        {
            copy.indexFormat = mended.Positions.Count > ushort.MaxValue
                ? IndexFormat.UInt32 : original.indexFormat;
            copy.subMeshCount = mended.Submeshes.Length;
            for (int submesh = 0; submesh < mended.Submeshes.Length; submesh++)
            {
                MeshTopology topology = original.GetSubMesh(submesh).topology;
                int[] indices = topology == MeshTopology.Triangles
                    ? mended.Submeshes[submesh] : original.GetIndices(submesh);
                copy.SetIndices(indices, topology, submesh);
            }
        }

        private static void CopyBones(Mesh copy, Mesh original, MendedMesh mended)
        {
            copy.bindposes = original.bindposes;
            byte[] counts = original.GetBonesPerVertex().ToArray();
            if (counts.Length == 0)
            {
                return;
            }
            BoneWeight1[] weights = mended.Spread(original.GetAllBoneWeights().ToArray(), counts);
            counts = mended.Spread(counts);
            using (var newCounts = new NativeArray<byte>(counts, Allocator.Persistent))
            using (var newWeights = new NativeArray<BoneWeight1>(weights, Allocator.Persistent))
            {
                copy.SetBoneWeights(newCounts, newWeights);
            }
        }

        private static void CopyBlendShapes(Mesh copy, Mesh original, MendedMesh mended)
        {
            int count = original.blendShapeCount > 0 ? original.vertexCount : 0;
            Vector3[] moves = new Vector3[count], normals = new Vector3[count];
            var tangents = new Vector3[count];
            for (int shape = 0; shape < original.blendShapeCount; shape++)
            {
                for (int frame = 0; frame < original.GetBlendShapeFrameCount(shape); frame++)
                {
                    original.GetBlendShapeFrameVertices(shape, frame, moves, normals, tangents);
                    copy.AddBlendShapeFrame(
                        original.GetBlendShapeName(shape),
                        original.GetBlendShapeFrameWeight(shape, frame),
                        mended.Spread(moves), mended.Spread(normals), mended.Spread(tangents));
                }
            }
        }
    }
}
