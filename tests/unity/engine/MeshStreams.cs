using System;
using System.Collections.Generic;
using System.Linq;
using Unity.Collections;
using UnityEngine.Rendering;

namespace UnityEngine
{
    public struct BoneWeight1
    {
        public int boneIndex { get; set; }
        public float weight { get; set; }
    }

    // A mesh's raw vertices, bones and blend shapes. Positions and normals are in stream 0, and
    // colours and UVs in stream 1.
    public sealed partial class Mesh
    {
        internal readonly List<BlendFrame> Frames = new List<BlendFrame>();
        internal BoneWeight1[][] Weights = Array.Empty<BoneWeight1[]>();
        internal VertexAttributeFormat PositionFormat;

        public Matrix4x4[] bindposes { get; set; } = Array.Empty<Matrix4x4>();
        public int blendShapeCount => Shapes.Length;

        private BlendFrame[][] Shapes =>
            Frames.GroupBy(frame => frame.Name).Select(shape => shape.ToArray()).ToArray();

        public VertexAttributeDescriptor[] GetVertexAttributes() => new[] { 0, 1 }
            .Concat(Enumerable.Range(3, 9)).Where(attribute => ArrayOf(attribute) != null)
            .Select(attribute => new VertexAttributeDescriptor
            {
                attribute = (VertexAttribute)attribute,
                format = attribute == 0 ? PositionFormat : VertexAttributeFormat.Float32,
                dimension = attribute < 3 ? 3 : attribute == 3 ? 4 : 2,
                stream = attribute < 3 ? 0 : 1,
            }).ToArray();

        public void SetVertexBufferParams(
            int vertexCount, params VertexAttributeDescriptor[] attributes)
        {
            Func<int, bool> has = number => attributes.Any(one => (int)one.attribute == number);
            Positions = new Vector3[vertexCount];
            VertexNormals = has(1) ? new Vector3[vertexCount] : null;
            Colors = has(3) ? new Color[vertexCount] : null;
            for (int set = 0; set < Uvs.Length; set++)
            {
                Uvs[set] = has(4 + set) ? new Vector2[vertexCount] : null;
            }
        }

        public void SetVertexBufferData<T>(
            T[] data, int dataStart, int meshBufferStart, int count, int stream) where T : struct
        {
            Require(dataStart + meshBufferStart == 0 && count == BytesOf(stream).Length, "bytes");
            int next = 0;
            Func<float> read = () => BitConverter.ToSingle((byte[])(object)data, 4 * next++);
            Visit(stream, (array, vertex) => array.SetValue(
                (array is Vector2[]) ? new Vector2(read(), read())
                : (array is Vector3[]) ? new Vector3(read(), read(), read())
                : (object)new Color(read(), read(), read(), read()), vertex));
        }

        public NativeArray<byte> GetBonesPerVertex() =>
            new NativeArray<byte> { Items = Array.ConvertAll(Weights, run => (byte)run.Length) };

        public NativeArray<BoneWeight1> GetAllBoneWeights() =>
            new NativeArray<BoneWeight1> { Items = Weights.SelectMany(run => run).ToArray() };

        public void SetBoneWeights(
            NativeArray<byte> bonesPerVertex, NativeArray<BoneWeight1> weights)
        {
            var left = new Queue<BoneWeight1>(weights.Items);
            Weights = Array.ConvertAll(bonesPerVertex.Items,
                count => Enumerable.Range(0, count).Select(_ => left.Dequeue()).ToArray());
            Require(Weights.Length == vertexCount && left.Count == 0, "weights");
        }

        public string GetBlendShapeName(int shapeIndex) => Shapes[shapeIndex][0].Name;
        public int GetBlendShapeFrameCount(int shapeIndex) => Shapes[shapeIndex].Length;

        public float GetBlendShapeFrameWeight(int shapeIndex, int frameIndex) =>
            Shapes[shapeIndex][frameIndex].Weight;

        public void GetBlendShapeFrameVertices(
            int shapeIndex, int frameIndex, Vector3[] deltaVertices, Vector3[] deltaNormals,
            Vector3[] deltaTangents)
        {
            Vector3[][] deltas = Shapes[shapeIndex][frameIndex].Deltas;
            deltas[0].CopyTo(deltaVertices, 0);
            deltas[1].CopyTo(deltaNormals, 0);
            deltas[2].CopyTo(deltaTangents, 0);
        }

        public void AddBlendShapeFrame(
            string shapeName, float frameWeight, Vector3[] deltaVertices, Vector3[] deltaNormals,
            Vector3[] deltaTangents)
        {
            Vector3[][] deltas = Array.ConvertAll(
                new[] { deltaVertices, deltaNormals, deltaTangents }, given => given.ToArray());
            Require(deltas.All(one => one.Length == vertexCount), "deltas");
            Frames.Add(new BlendFrame { Name = shapeName, Weight = frameWeight, Deltas = deltas });
        }

        internal byte[] BytesOf(int stream)
        {
            var numbers = new List<float>();
            Visit(stream, (array, vertex) => numbers.AddRange(
                array.GetValue(vertex) is Vector2 uv ? new[] { uv.x, uv.y }
                : array.GetValue(vertex) is Vector3 v ? new[] { v.x, v.y, v.z }
                : array.GetValue(vertex) is Color c ? new[] { c.r, c.g, c.b, c.a } : null));
            return numbers.SelectMany(number => BitConverter.GetBytes(number)).ToArray();
        }

        private Array ArrayOf(int attribute) => attribute == 0 ? Positions
            : attribute == 1 ? VertexNormals : attribute == 3 ? (Array)Colors : Uvs[attribute - 4];

        private void Visit(int stream, Action<Array, int> visit)
        {
            Array[] arrays = GetVertexAttributes().Where(one => one.stream == stream)
                .Select(one => ArrayOf((int)one.attribute)).ToArray();
            for (int i = 0; i < vertexCount * arrays.Length; i++)
            {
                visit(arrays[i % arrays.Length], i / arrays.Length);
            }
        }

        internal sealed class BlendFrame
        {
            internal string Name;
            internal float Weight;
            internal Vector3[][] Deltas;
        }
    }
}
