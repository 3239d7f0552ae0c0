using System;
using System.Collections.Generic;
using System.Linq;

namespace Overlap2d.Core
{
    /// <summary>
    /// Parts as the library takes them for one subject. Its materials belong to meshes and
    /// Unity's to renderers, so a mesh goes in once for each list of materials that draws it.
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
        private readonly Dictionary<PartMaterial, int> paints = new Dictionary<PartMaterial, int>();
        private readonly Looks looks;
        private readonly bool acrossMeshes;
        private readonly Func<Part, Leeway> leewayOf;

        /// <summary>Parts with different leeway do not share a mesh.</summary>
        internal PartScene(
            Subject subject, IEnumerable<Part> parts, InspectionSettings settings,
            Func<Part, Leeway> leewayOf = null)
        {
            this.leewayOf = leewayOf;
            Subject = subject;
            acrossMeshes = subject == Subject.TextureUvs && settings.AcrossMeshes;
            looks = new Looks(settings.ReadTexture);
            Scene.LoadImage = looks.Load;
            foreach (Part part in parts)
            {
                // A submesh with no material is not drawn, but another renderer may draw it.
                int[] numbers = Enumerable.Range(0, part.Mesh.Submeshes.Length)
                    .Take(subject == Subject.Surfaces ? part.Materials.Length : int.MaxValue)
                    .Select(submesh => MaterialFor(part, submesh)).ToArray();
                int mesh = MeshFor(part, numbers);
                bool differs = numbers.Where((n, i) => n != MaterialFor(byMesh[mesh], i)).Any();
                int[] own = differs ? FaceMaterialsOf(part, numbers) : null;
                foreach (DetailLevel level in part.Levels)
                {
                    AddInstance(part, mesh, level, own);
                }
            }
        }

        internal Subject Subject { get; }
        internal AuditScene Scene { get; } = new AuditScene();

        /// <summary>The first that uses each of the scene's meshes.</summary>
        internal IReadOnlyList<Part> ByMesh => byMesh;

        internal IReadOnlyList<Part> ByInstance => byInstance;

        internal List<Part> UsersOf(int mesh) =>
            byInstance.Where((_, i) => Scene.Instances[i].Mesh == mesh).Distinct().ToList();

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

        private static int[] FaceMaterialsOf(Part part, int[] numbers) => numbers.SelectMany(
            (number, i) => Enumerable.Repeat(number, part.Mesh.Submeshes[i].Length / 3)).ToArray();

        private void AddInstance(Part part, int mesh, DetailLevel level, int[] faceMaterials)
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
                FaceMaterials = faceMaterials,
            });
        }

        private int MeshFor(Part part, int[] numbers)
        {
            bool inSpace = Subject == Subject.Surfaces;
            object pose = inSpace ? part.Posed : null;
            // Renderers that differ only in their lighting share a mesh, and so a mended copy.
            IEnumerable<int> drawnWith = !inSpace ? numbers : part.Materials.Select(
                one => one == null ? NoMaterial : paints.Obtain(one, _ => paints.Count));
            string way = $"{string.Join(" ", drawnWith)} {inSpace && Looks.IsPredictable(part)} " +
                $"{leewayOf?.Invoke(part)}";
            return meshes.Obtain(Tuple.Create(part.Mesh, way, pose), _ =>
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
                FaceMaterials = FaceMaterialsOf(part, numbers),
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
