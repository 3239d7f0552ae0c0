using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Overlap2d
{
    /// <summary>What to audit. Its arrays are not copied, and are read only during a run.</summary>
    public sealed class AuditScene
    {
        public List<AuditMesh> Meshes { get; } = new List<AuditMesh>();
        public List<AuditMaterial> Materials { get; } = new List<AuditMaterial>();

        /// <summary>With none, each mesh is placed once, as it is.</summary>
        public List<AuditInstance> Instances { get; } = new List<AuditInstance>();

        /// <summary>
        /// Gives a texture's image by its number, or null if it cannot be had. It is called only
        /// when a verdict hangs on that image, on the thread of the run. What it throws, the run
        /// throws.
        /// </summary>
        public Func<int, AuditImage> LoadImage { get; set; }
    }

    /// <summary>
    /// The front of a face a, b, c is where the cross product (b - a) x (c - a) points. That is
    /// counter-clockwise in right-handed space and clockwise in left-handed space, so the arrays
    /// of both glTF and Unity go in as they are.
    /// </summary>
    public sealed class AuditMesh
    {
        public VectorArray Positions { get; set; }

        /// <summary>A position for each face corner; null for 0, 1, 2...</summary>
        public int[] Indices { get; set; }

        /// <summary>The corners in each face; null if all are triangles.</summary>
        public int[] FaceSizes { get; set; }

        /// <summary>A material, or -1, for each face; null for none.</summary>
        public int[] FaceMaterials { get; set; }

        /// <summary>Indexed as the positions are. An empty one is a set that is absent.</summary>
        public List<VectorArray> UvSets { get; } = new List<VectorArray>();

        /// <summary>Indexed as the positions are. With none, faces are shaded flat.</summary>
        public VectorArray Normals { get; set; }

        /// <summary>Linear red, green and blue, from 0 to 1. With none, faces are white.</summary>
        public VectorArray Colours { get; set; }

        /// <summary>The step to which positions were stored; 0 for that of their type.</summary>
        public double Rounding { get; set; }

        /// <summary>The front is the other side: clockwise faces in right-handed space.</summary>
        public bool Reversed { get; set; }

        public DetailLevel Variant { get; set; }

        /// <summary>From both checks.</summary>
        public bool Excluded { get; set; }
    }

    public sealed class AuditMaterial
    {
        public bool DoubleSided { get; set; }

        /// <summary>Known to have no texture.</summary>
        public bool Untextured { get; set; }

        /// <summary>Blended, cut out or glass, so that it hides nothing.</summary>
        public bool SeeThrough { get; set; }

        /// <summary>0 if not known.</summary>
        public int TextureWidth { get; set; }

        public int TextureHeight { get; set; }

        /// <summary>
        /// Six numbers for each of the first UV sets, or null:
        /// u' = m[0] u + m[1] v + m[2], v' = m[3] u + m[4] v + m[5].
        /// </summary>
        public double[] UvTransforms { get; set; }

        /// <summary>This and the rest are evidence.</summary>
        public List<AuditTexture> Textures { get; } = new List<AuditTexture>();

        /// <summary>So any UV set that they do not sample is unused.</summary>
        public bool ListsAllTextures { get; set; }

        /// <summary>
        /// Linear; it multiplies the colour texture and the vertex colours. With null, a material
        /// is drawn alike only with itself.
        /// </summary>
        public Vec3? Colour { get; set; }

        /// <summary>
        /// Stands for all else that shows, such as roughness and emission. Materials are drawn
        /// alike only if theirs are equal.
        /// </summary>
        public ulong Finish { get; set; }

        /// <summary>
        /// If it is see-through only by the alpha of its colour texture: the least alpha, up to 1,
        /// that is opaque. It hides things after all if no texel has less.
        /// </summary>
        public double OpaqueAlpha { get; set; }
    }

    /// <summary>One placement of a mesh in the world.</summary>
    public sealed class AuditInstance
    {
        /// <summary>Its place among the scene's meshes.</summary>
        public int Mesh { get; set; }

        /// <summary>
        /// Three rows of four, taking (x, y, z, 1) to metres; null for the identity. A mirroring
        /// transform keeps the front outside.
        /// </summary>
        public double[] Transform { get; set; }

        /// <summary>In place of the mesh's, unless empty: skinned or morphed.</summary>
        public VectorArray Positions { get; set; }

        /// <summary>In place of the mesh's, unless its group is 0.</summary>
        public DetailLevel Variant { get; set; }

        public bool Excluded { get; set; }

        /// <summary>In place of the mesh's, for z-fights; null for those.</summary>
        public int[] FaceMaterials { get; set; }
    }

    /// <summary>
    /// Different levels of one group are never drawn together, so they are not compared. Group 0
    /// is always drawn.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct DetailLevel
    {
        public readonly int Group;
        public readonly int Level;

        public DetailLevel(int group, int level)
        {
            Group = group;
            Level = level;
        }
    }
}
