using System;
using System.Collections.Generic;
using System.Linq;

namespace Overlap2d.Core
{
    /// <summary>
    /// Parts as the library takes them for one subject. Its materials belong to meshes and
    /// Unity's to renderers, so a mesh goes in once for each way that it is drawn.
    /// </summary>
    internal sealed class PartScene
    {
        // More than an LODGroup can have.
        private const int MostLevels = 16;
        private const int NoMaterial = -1;

        private readonly List<Part> byMesh = new List<Part>();
        private readonly List<Part> byInstance = new List<Part>();
        private readonly Dictionary<PartMesh, List<int>> copies =
            new Dictionary<PartMesh, List<int>>();
        private readonly Dictionary<object, int> meshes = new Dictionary<object, int>();
        private readonly Dictionary<object, int> materials = new Dictionary<object, int>();
        private readonly Looks looks;
        private readonly bool acrossMeshes;

        internal PartScene(Subject subject, IEnumerable<Part> parts, InspectionSettings settings)
        {
            Subject = subject;
            acrossMeshes = subject == Subject.TextureUvs && settings.AcrossMeshes;
            looks = new Looks(settings.ReadTexture);
            Scene.LoadImage = looks.Load;
            foreach (Part part in parts)
            {
                int mesh = MeshFor(part);
                foreach (DetailLevel level in part.Levels)
                {
                    AddInstance(part, mesh, level);
                }
            }
        }

        internal Subject Subject { get; }
        internal AuditScene Scene { get; } = new AuditScene();

        /// <summary>For a UV finding, the first that uses the mesh.</summary>
        internal Part PartOf(FaceList list) =>
            list.Instance >= 0 ? byInstance[list.Instance] : byMesh[list.Mesh];

        /// <summary>Equal for one fault in the UVs of a mesh, whichever copy it is in.</summary>
        internal object IdentityOf(Finding finding) => Subject == Subject.Surfaces ? (object)finding
            : $"{finding.Kind} {finding.UvSet} " + string.Join(" ", finding.Lists.Select(
                list => $"{copies[PartOf(list).Mesh][0]}:{string.Join(",", list.Faces)}"));

        /// <summary>Three for each of those faces of the list, in the world.</summary>
        internal IEnumerable<Vec3> CornersOf(FaceList list, IEnumerable<int> faces)
        {
            int[] indices = Scene.Meshes[list.Mesh].Indices;
            return faces.SelectMany(face => Enumerable.Range(3 * face, 3))
                .Select(corner => PartOf(list).PlaceOf(indices[corner]));
        }

        private void AddInstance(Part part, int mesh, DetailLevel level)
        {
            Affine m = Affine.Scaling(Subject == Subject.LightmapUvs ? part.LightmapScale : 1)
                .After(part.Transform);
            byInstance.Add(part);
            Scene.Instances.Add(new AuditInstance
            {
                Mesh = mesh,
                Transform = new[]
                {
                    m.X.X, m.Y.X, m.Z.X, m.Origin.X,
                    m.X.Y, m.Y.Y, m.Z.Y, m.Origin.Y,
                    m.X.Z, m.Y.Z, m.Z.Z, m.Origin.Z,
                },
                Variant = level,
            });
        }

        private int MeshFor(Part part)
        {
            // A submesh with no material is not drawn, but another renderer may draw it.
            bool inSpace = Subject == Subject.Surfaces;
            int[] numbers = Enumerable.Range(0, part.Mesh.Submeshes.Length)
                .Take(inSpace ? part.Materials.Length : int.MaxValue)
                .Select(submesh => MaterialFor(part, submesh)).ToArray();
            object pose = inSpace ? part.Posed : null;
            return meshes.Obtain(Tuple.Create(part.Mesh, string.Join(" ", numbers), pose), _ =>
            {
                List<int> known = copies.Obtain(part.Mesh, mesh => new List<int>());
                known.Add(byMesh.Count);
                byMesh.Add(part);
                Scene.Meshes.Add(Describe(part, numbers, known));
                return byMesh.Count - 1;
            });
        }

        // As levels of one object, the copies of a mesh are not compared with one another.
        private DetailLevel VariantOf(List<int> known)
        {
            DetailLevel first = byMesh[known[0]].Levels[0];
            return Subject == Subject.Surfaces ? default(DetailLevel) : new DetailLevel(
                first.Group != 0 ? first.Group : (int.MaxValue / 2) + known[0],
                first.Level + (MostLevels * (known.Count - 1)));
        }

        private AuditMesh Describe(Part part, int[] numbers, List<int> known)
        {
            int[][] submeshes = part.Mesh.Submeshes.Take(numbers.Length).ToArray();
            var mesh = new AuditMesh
            {
                Positions = part.Posed ?? part.Mesh.Positions,
                Indices = submeshes.SelectMany(indices => indices).ToArray(),
                FaceMaterials = submeshes.SelectMany(
                    (indices, i) => Enumerable.Repeat(numbers[i], indices.Length / 3)).ToArray(),
                // Clockwise in left-handed space is the library's own front. But a UV layout has
                // no hand, so there Unity's unmirrored faces are the library's mirrored ones.
                Reversed = Subject != Subject.Surfaces,
                Variant = VariantOf(known),
                Normals = part.PosedNormals ?? part.Mesh.Normals,
            };
            // The standard shaders ignore vertex colours.
            bool readsAll = Subject == Subject.Surfaces && !Looks.IsPredictable(part);
            mesh.Colours = readsAll ? part.Mesh.Colours : default(VectorArray);
            mesh.UvSets.AddRange(
                part.Mesh.Sets.Take(readsAll ? int.MaxValue : 2).Select(set => (VectorArray)set));
            return mesh;
        }

        private int MaterialFor(Part part, int submesh)
        {
            PartMaterial material = part.Materials.ElementAtOrDefault(submesh);
            // A material's tiling does not apply to a lightmap, even one that uses set 0.
            if (material == null || Subject == Subject.LightmapUvs)
            {
                return Subject == Subject.Surfaces ? NoMaterial
                    : NumberOf(Tuple.Create(part.Mesh, submesh), () => new AuditMaterial());
            }
            if (Subject == Subject.TextureUvs)
            {
                object owner = acrossMeshes ? null : part.Mesh;
                return NumberOf(Tuple.Create(material, owner, part.HasOverrides),
                    () => looks.ForUvs(material, part, owner));
            }
            return Looks.IsPredictable(part)
                ? NumberOf(Tuple.Create(material, part.Lighting),
                    () => looks.ForSurfaces(material, part))
                : NumberOf(Tuple.Create(material, part),
                    () => looks.ForOneRenderer(material, part));
        }

        private int NumberOf(object key, Func<AuditMaterial> describe) => materials.Obtain(key, _ =>
        {
            Scene.Materials.Add(describe());
            return Scene.Materials.Count - 1;
        });
    }
}
