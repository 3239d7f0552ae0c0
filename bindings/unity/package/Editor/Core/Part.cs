using System;
using System.Collections.Generic;
using System.Linq;

namespace Overlap2d.Core
{
    /// <summary>A mesh as Unity stores it.</summary>
    internal sealed class PartMesh
    {
        internal string Name;
        internal Vec3[] Positions;
        internal Vec2[] TextureUvs;
        internal Vec2[] LightmapUvs;
        internal Vec3[] Normals;
        internal Vec3[] Colours;

        /// <summary>What else a shader can read, in pairs: later UVs and alpha.</summary>
        internal Vec2[][] OtherData;

        /// <summary>Three indices a triangle.</summary>
        internal int[][] Submeshes;

        internal Vec2[][] Sets => new[] { TextureUvs, LightmapUvs }.Concat(OtherData).ToArray();

        internal bool IsFinite => Positions.All(Vectors.IsFinite) &&
            TextureUvs.Concat(LightmapUvs).All(Vectors.IsFinite);

        /// <summary>Those that tell vertices apart. The library would refuse a NaN.</summary>
        internal static Vec2[][] Varying(IEnumerable<Vec2[]> sets) => sets
            .Where(set => set.Any(pair => pair.X != set[0].X || pair.Y != set[0].Y))
            .Select(set => Array.ConvertAll(set, pair => pair.IsFinite() ? pair : default(Vec2)))
            .ToArray();

        internal static int[] CutQuads(int[] quads)
        {
            int[] corners = { 0, 1, 2, 0, 2, 3 };
            return Enumerable.Range(0, quads.Length / 4 * 6)
                .Select(i => quads[(i / 6 * 4) + corners[i % 6]]).ToArray();
        }
    }

    /// <summary>One renderer, or a mesh asset by itself.</summary>
    internal sealed class Part
    {
        internal string Name;

        /// <summary>The engine's object.</summary>
        internal object Source;

        /// <summary>The asset that it is in, or null for the scene. Assets do not meet.</summary>
        internal object Asset;

        internal PartMesh Mesh;

        /// <summary>For each submesh that is drawn.</summary>
        internal PartMaterial[] Materials;

        /// <summary>A property block or a vertex stream changes how it is drawn.</summary>
        internal bool HasOverrides;

        /// <summary>Each face has, or will have, its own texels of a lightmap.</summary>
        internal bool IsBaked;

        /// <summary>Equal where the same lights, shadows and reflections reach.</summary>
        internal string Lighting = "";

        internal Affine Transform = Affine.Scaling(1);

        /// <summary>In place of the mesh's positions; or null.</summary>
        internal Vec3[] Posed;

        internal Vec3[] PosedNormals;

        /// <summary>Those that it is drawn at; group 0 if always.</summary>
        internal List<DetailLevel> Levels = new List<DetailLevel> { default(DetailLevel) };

        /// <summary>It is set to be baked, whether or not it has the UVs for that.</summary>
        internal bool WantsLightmap;

        /// <summary>0 if it never gets a lightmap.</summary>
        internal double LightmapScale = 1;

        /// <summary>Null unless it was read for a mend.</summary>
        internal Restraints Restraints;

        internal bool HasLightmap =>
            LightmapScale > 0 && (WantsLightmap || Mesh.LightmapUvs.Length > 0);

        /// <summary>Objects are often hidden by a scale of zero.</summary>
        internal bool HasArea
        {
            get
            {
                Vec3 x = Transform.X, y = Transform.Y, z = Transform.Z;
                bool spread = new[] { x.Cross(y), y.Cross(z), z.Cross(x) }.Any(v => v.Dot(v) != 0);
                return spread && Array.Exists(Mesh.Submeshes, indices => indices.Length > 0);
            }
        }

        internal Vec3 PlaceOf(int vertex) => Transform.Point((Posed ?? Mesh.Positions)[vertex]);
    }
}
