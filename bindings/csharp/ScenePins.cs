using System;
using System.Collections.Generic;

namespace Overlap2d
{
    /// <summary>Describes a scene to C, and holds its arrays still until disposed.</summary>
    internal sealed unsafe class ScenePins : IDisposable
    {
        private readonly List<Pin> pins = new List<Pin>();

        public void Dispose() => pins.ForEach(pin => pin.Dispose());

        internal NativeScene Lock(AuditScene scene) => new NativeScene
        {
            Size = (IntPtr)sizeof(NativeScene),
            Meshes = LockEach(scene.Meshes, "mesh", Describe),
            MeshCount = (IntPtr)scene.Meshes.Count,
            Materials = LockEach(scene.Materials, "material", Describe),
            MaterialCount = (IntPtr)scene.Materials.Count,
            Instances = LockEach(
                scene.Instances, "instance", (one, name) => Describe(one, scene.Meshes, name)),
            InstanceCount = (IntPtr)scene.Instances.Count,
        };

        /// <summary>C takes the number of corners on trust, so it is checked here.</summary>
        private static int CountFaces(AuditMesh mesh, string name)
        {
            int corners = mesh.Indices?.Length ?? mesh.Positions.Count;
            int faces = mesh.FaceSizes?.Length ?? (corners / 3);
            long needed = 0;
            for (int face = 0; face < faces; face++)
            {
                int size = mesh.FaceSizes?[face] ?? 3;
                if (size < 3)
                {
                    throw new ArgumentException($"{name}, face {face}: only {size} corners.");
                }
                needed += size;
            }
            Require.Length(corners, needed, $"{name}, corners of its faces");
            Require.Length(mesh.FaceMaterials?.Length ?? faces, faces, $"{name}, FaceMaterials");
            return faces;
        }

        /// <summary>For each corner that C is given, its place in the caller's mesh.</summary>
        internal static int[] ReversedCorners(AuditMesh mesh)
        {
            int[] reversed = new int[mesh.Indices?.Length ?? mesh.Positions.Count];
            for (int face = 0, first = 0; first < reversed.Length; face++)
            {
                // The first corner stays first, as a quad is cut from there.
                int size = mesh.FaceSizes?[face] ?? 3;
                for (int corner = 0; corner < size; corner++)
                {
                    reversed[first + corner] = first + ((size - corner) % size);
                }
                first += size;
            }
            return reversed;
        }

        private static int[] ReversedIndices(AuditMesh mesh) =>
            Array.ConvertAll(ReversedCorners(mesh), corner => mesh.Indices?[corner] ?? corner);

        private NativeMesh Describe(AuditMesh mesh, string name)
        {
            int faces = CountFaces(mesh, name);
            var sets = new NativeUvSet[mesh.UvSets.Count];
            for (int set = 0; set < sets.Length; set++)
            {
                sets[set].Coordinates = Lock(mesh.UvSets[set], 2, $"{name}, UV set {set}");
            }
            return new NativeMesh
            {
                Size = (IntPtr)sizeof(NativeMesh),
                Positions = Lock(mesh.Positions, 3, $"{name}, Positions"),
                FaceCount = (IntPtr)faces,
                FaceSizes = Lock(mesh.FaceSizes),
                Indices = Lock(mesh.Reversed ? ReversedIndices(mesh) : mesh.Indices),
                FaceMaterials = Lock(mesh.FaceMaterials),
                UvSets = Lock(sets),
                UvSetCount = (IntPtr)sets.Length,
                Variant = mesh.Variant,
                Excluded = Convert.ToByte(mesh.Excluded),
                Normals = LockAttribute(mesh.Normals, mesh, $"{name}, Normals"),
                Colours = LockAttribute(mesh.Colours, mesh, $"{name}, Colours"),
                Rounding = mesh.Rounding,
            };
        }

        private NativeMaterial Describe(AuditMaterial material, string name)
        {
            int numbers = material.UvTransforms?.Length ?? 0;
            int transforms = (numbers + 5) / 6;
            Require.Length(numbers, 6 * transforms, $"{name}, UvTransforms");
            return new NativeMaterial
            {
                Size = (IntPtr)sizeof(NativeMaterial),
                DoubleSided = Convert.ToByte(material.DoubleSided),
                Untextured = Convert.ToByte(material.Untextured),
                UvTransforms = Lock(material.UvTransforms),
                UvTransformCount = (IntPtr)transforms,
                SeeThrough = Convert.ToByte(material.SeeThrough),
                TextureSize = { Width = material.TextureWidth, Height = material.TextureHeight },
                Textures = LockEach(material.Textures, $"{name}, texture", Describe),
                TextureCount = (IntPtr)material.Textures.Count,
                ListsAllTextures = Convert.ToByte(material.ListsAllTextures),
                HasColour = Convert.ToByte(material.Colour.HasValue),
                Colour = material.Colour.GetValueOrDefault(),
                Finish = material.Finish,
                OpaqueAlpha = material.OpaqueAlpha,
            };
        }

        private NativeTexture Describe(AuditTexture texture, string name)
        {
            Require.Length(texture.Transform?.Length ?? 6, 6, $"{name}, Transform");
            return new NativeTexture
            {
                Size = (IntPtr)sizeof(NativeTexture),
                Role = texture.Role,
                Image = texture.Image,
                UvSet = texture.UvSet,
                Transform = Lock(texture.Transform),
                WrapU = texture.WrapU,
                WrapV = texture.WrapV,
                TangentSpace = Convert.ToByte(texture.TangentSpace),
            };
        }

        private NativeInstance Describe(AuditInstance instance, List<AuditMesh> meshes, string name)
        {
            // C refuses an instance of no mesh before it reads these.
            if (instance.FaceMaterials != null && (uint)instance.Mesh < meshes.Count)
            {
                int faces = CountFaces(meshes[instance.Mesh], name);
                Require.Length(instance.FaceMaterials.Length, faces, $"{name}, FaceMaterials");
            }
            Require.Length(instance.Transform?.Length ?? 12, 12, $"{name}, Transform");
            return new NativeInstance
            {
                Size = (IntPtr)sizeof(NativeInstance),
                Mesh = instance.Mesh,
                Transform = Lock(instance.Transform),
                Positions = Lock(instance.Positions, 3, $"{name}, Positions"),
                Variant = instance.Variant,
                Excluded = Convert.ToByte(instance.Excluded),
                FaceMaterials = Lock(instance.FaceMaterials),
            };
        }

        internal IntPtr LockEach<T, TNative>(
            List<T> items, string noun, Func<T, string, TNative> describe) where T : class
        {
            var described = new TNative[items.Count];
            for (int i = 0; i < described.Length; i++)
            {
                string name = $"{noun} {i}";
                described[i] = describe(Require.NotNull(items[i], name), name);
            }
            return Lock(described);
        }

        // C takes a corner past the end to have none, so a short array would go unnoticed.
        private NativeAttribute LockAttribute(VectorArray values, AuditMesh mesh, string name)
        {
            Require.Length(values.Count, values.Count == 0 ? 0 : mesh.Positions.Count, name);
            return new NativeAttribute { Values = Lock(values, 3, name) };
        }

        internal IntPtr Lock(Array array)
        {
            if (array == null || array.Length == 0)
            {
                return IntPtr.Zero;
            }
            var pin = new Pin(array);
            pins.Add(pin);
            return pin.Address;
        }

        private NativeVectors Lock(VectorArray vectors, int width, string name)
        {
            if (vectors.Count == 0)
            {
                return default(NativeVectors);
            }
            pins.Add(vectors.Lock(width, name, out IntPtr data));
            return new NativeVectors
            {
                Data = data,
                Count = (IntPtr)vectors.Count,
                Stride = (IntPtr)vectors.Stride,
                Type = vectors.Type,
            };
        }
    }
}
