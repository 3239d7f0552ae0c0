using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Overlap2d
{
    public enum FindingKind
    {
        UvOverlap = 0,
        UvFold = 1,
        UvStack = 2,
        UvDegenerate = 3,
        UvMissing = 4,
        ZFight = 5,
        BackToBack = 6,
        UvPadding = 7,
        UvRange = 8,
        UvFlipped = 9,
        /// <summary>To check for z-fights. It comes only with some Evidence.</summary>
        TooThin = 10,
    }

    public enum Severity
    {
        Note = 0,
        Warning = 1,
        Error = 2,
    }

    /// <summary>Why a finding's severity is not the usual one for its kind.</summary>
    public enum FindingReason
    {
        None = 0,
        /// <summary>Under MinArea, or a whole patch under MinWidth.</summary>
        Tiny = 1,
        /// <summary>An island spans more than one tile.</summary>
        Tiled = 2,
        Untextured = 3,
        DoubleSided = 4,
        /// <summary>No camera outside the solids can see it.</summary>
        Buried = 5,
        /// <summary>No lightmap UVs, which the engine may make itself.</summary>
        Generated = 6,
        /// <summary>The surfaces are opaque and drawn alike.</summary>
        SameLook = 7,
        /// <summary>Seen only from below the scene's lowest plane.</summary>
        Underside = 8,
        /// <summary>Small beside its object and in metres, or a few hundred texels.</summary>
        Speck = 9,
        /// <summary>On a palette, a gradient or a flat colour.</summary>
        Palette = 10,
        /// <summary>No texture samples the set.</summary>
        Unused = 11,
        /// <summary>Occlusion or a lightmap samples the set.</summary>
        Baked = 12,
    }

    /// <summary>How surfaces came to contest a region.</summary>
    public enum ContestCause
    {
        /// <summary>The finding is of another kind.</summary>
        None = 0,
        CoplanarParts = 1,
        /// <summary>A sheet that lies on a larger surface.</summary>
        Decal = 2,
        DuplicateFaces = 3,
        DuplicateObject = 4,
        /// <summary>Parts that touch back to back.</summary>
        InnerFaces = 5,
        /// <summary>Faces with reversed copies for their backs.</summary>
        DoubledBacks = 6,
        /// <summary>A face, or the triangles cut from one, on itself.</summary>
        Folded = 7,
        Ground = 8,
    }

    /// <summary>What to do with a face, to end a contest.</summary>
    public enum ContestSide
    {
        Keep = 0,
        /// <summary>Move it or delete it.</summary>
        Change = 1,
    }

    /// <summary>The faces of a finding that share a mesh, an instance and a material.</summary>
    public sealed class FaceList
    {
        internal unsafe FaceList(NativeFaceList native, byte* sidesOrNull)
        {
            Mesh = native.Mesh;
            Instance = native.Instance;
            Material = native.Material;
            var faces = new int[(int)native.FaceCount];
            if (faces.Length > 0)
            {
                Marshal.Copy(native.Faces, faces, 0, faces.Length);
            }
            Faces = faces;
            var sides = new ContestSide[sidesOrNull == null ? 0 : faces.Length];
            for (int i = 0; i < sides.Length; i++)
            {
                sides[i] = (ContestSide)sidesOrNull[i];
            }
            Sides = sides;
        }

        public int Mesh { get; }

        /// <summary>-1 in a UV finding.</summary>
        public int Instance { get; }

        /// <summary>-1 for none.</summary>
        public int Material { get; }

        /// <summary>Numbers within the mesh, ascending.</summary>
        public IReadOnlyList<int> Faces { get; }

        /// <summary>One for each face in a contest; otherwise empty.</summary>
        public IReadOnlyList<ContestSide> Sides { get; }
    }

    public sealed class Finding
    {
        // Its pointers are dead once the constructor has returned.
        private readonly NativeFinding values;

        internal unsafe Finding(NativeFinding native, IReadOnlyList<UvGroup> groups)
        {
            values = native;
            var lists = new FaceList[(int)native.ListCount];
            byte* sides = (byte*)native.Sides;
            for (int i = 0; i < lists.Length; i++)
            {
                lists[i] = new FaceList(((NativeFaceList*)native.Lists)[i], sides);
                sides += lists[i].Sides.Count;
            }
            Vec3[] corners = new Vec3[3 * (int)native.TriangleCount];
            for (int i = 0; i < corners.Length; i++)
            {
                corners[i] = ((Vec3*)native.Triangles)[i];
            }
            Lists = lists;
            Triangles = corners;
            Advice = Native.Text(native.Advice);
            UvGroup = native.UvGroup < 0 ? null : groups[native.UvGroup];
        }

        public FindingKind Kind => values.Kind;
        public Severity Severity => values.Severity;
        public FindingReason Reason => values.Reason;
        public ContestCause Cause => values.Cause;

        /// <summary>-1 unless the kind is a UV one.</summary>
        public int UvSet => values.UvSet;

        /// <summary>Or null.</summary>
        public UvGroup UvGroup { get; }

        public IReadOnlyList<FaceList> Lists { get; }

        /// <summary>In all the lists.</summary>
        public int FaceCount => (int)values.FaceCount;

        public int IslandCount => (int)values.IslandCount;

        /// <summary>Covered twice, mirrored or out of range; texels or square metres.</summary>
        public double Area => values.Area;

        /// <summary>Square metres that can be seen, times how unlike they look (0 to 1).</summary>
        public double Visibility => values.Visibility;

        /// <summary>A point of that area: u and v, or x, y and z in the world.</summary>
        public Vec3 Place => values.Place;

        /// <summary>With High, a box around its faces' UVs or the contested regions.</summary>
        public Vec3 Low => values.Low;

        public Vec3 High => values.High;

        /// <summary>At the place: metres between surfaces, or texels between islands.</summary>
        public double Distance => values.Distance;

        /// <summary>The least longer side at which the padding would do, or 0.</summary>
        public long PassingResolution => values.PassingResolution;

        /// <summary>Of a contested surface at the place, towards a side that is seen.</summary>
        public Vec3 Normal => values.Normal;

        /// <summary>With a camera: from this many metres away.</summary>
        public double FlickersFrom => values.FlickersFrom;

        /// <summary>With a camera: the metres between the surfaces that would stop it.</summary>
        public double Cure => values.Cure;

        /// <summary>With KeepRegions: the contested regions, three corners each.</summary>
        public IReadOnlyList<Vec3> Triangles { get; }

        /// <summary>A sentence or two on what to do, as the command words it.</summary>
        public string Advice { get; }

        public override string ToString() => FormattableString.Invariant(
            $"{Audit.NameOf(Severity)}: {Audit.NameOf(Kind)} at {Place}");
    }
}
