using System;
using System.Collections.Generic;

namespace Overlap2d
{
    [Flags]
    public enum AuditChecks
    {
        Uv = 1,
        ZFight = 2,
        Both = Uv | ZFight,
    }

    /// <summary>Which faces have their UVs compared with one another.</summary>
    public enum UvScope
    {
        /// <summary>Set 0 by material, later sets by mesh.</summary>
        Default = 0,
        Material = 1,
        Mesh = 2,
        Scene = 3,
    }

    /// <summary>What the UVs are for. It sets severities, and presets other options.</summary>
    public enum UvProfile
    {
        Default = 0,
        Bake = 1,
        Lightmap = 2,
        /// <summary>Finished assets: UV faults are errors only where something is baked.</summary>
        Render = 3,
    }

    /// <summary>What may change a finding's severity, and so become its reason.</summary>
    [Flags]
    public enum AuditEvidence
    {
        None = 0,
        SameLook = 1 << (int)FindingReason.SameLook,
        Underside = 1 << (int)FindingReason.Underside,
        Speck = 1 << (int)FindingReason.Speck,
        Palette = 1 << (int)FindingReason.Palette,
        Unused = 1 << (int)FindingReason.Unused,
        Baked = 1 << (int)FindingReason.Baked,
        /// <summary>Only what makes a finding worse.</summary>
        Strict = Baked,
        /// <summary>As the command does. It takes in any that a later release adds.</summary>
        All = ~0,
    }

    /// <summary>A perspective camera, in metres.</summary>
    public sealed class AuditCamera
    {
        public double NearPlane { get; set; }

        /// <summary>Infinite, unless it is set.</summary>
        public double FarPlane { get; set; } = double.PositiveInfinity;

        /// <summary>Nothing nearer may flicker; 0, for the scene's diagonal.</summary>
        public double Distance { get; set; }

        /// <summary>16, 24 or 32, which is floating point.</summary>
        public int DepthBits { get; set; } = 24;

        /// <summary>Depth is 1 at the near plane.</summary>
        public bool Reversed { get; set; }
    }

    /// <summary>An option that is null is worked out from the scene or the profile.</summary>
    public sealed class AuditOptions
    {
        private NativeAuditOptions values = NativeAuditOptions.Defaults();

        public AuditChecks Checks { get => values.Checks; set => values.Checks = value; }
        public UvScope Scope { get => values.Scope; set => values.Scope = value; }
        public UvProfile Profile { get => values.Profile; set => values.Profile = value; }

        /// <summary>Kinds of finding to leave out.</summary>
        public HashSet<FindingKind> Ignored { get; } = new HashSet<FindingKind>();

        /// <summary>The one set to check.</summary>
        public int? UvSet { get; set; }

        /// <summary>Texels along a side of the texture; null for 2048 or the lightmap's.</summary>
        public int? Resolution { get; set; }

        /// <summary>A material's texture size, where known, comes before the resolution.</summary>
        public bool TextureSizes { get; set; }

        /// <summary>Of a lightmap, along a metre; 40.</summary>
        public double TexelsPerUnit
        {
            get => values.TexelsPerUnit;
            set => values.TexelsPerUnit = value;
        }

        /// <summary>In the lightmap profile, the most texels along a side; or null.</summary>
        public int? MaxLightmapSize { get; set; }

        /// <summary>The least texels between islands.</summary>
        public double? Padding { get; set; }

        /// <summary>Compare UVs as the texture repeats.</summary>
        public bool Wrap { get; set; }

        /// <summary>A UV overlap of fewer texels is a note; 0.5.</summary>
        public double MinArea { get => values.MinArea; set => values.MinArea = value; }

        /// <summary>A scene with no UVs to check is an error.</summary>
        public bool RequireUvs { get; set; }

        /// <summary>Metres between surfaces that fight.</summary>
        public double? Gap { get; set; }

        /// <summary>Metres across a region that counts; null for ten gaps.</summary>
        public double? MinWidth { get; set; }

        /// <summary>Degrees between planes that fight, at most 30; 1.</summary>
        public double MaxAngle { get => values.MaxAngle; set => values.MaxAngle = value; }

        /// <summary>Sets the gap, if that is null.</summary>
        public AuditCamera Camera { get; set; }

        /// <summary>Give z-fight findings their Triangles.</summary>
        public bool KeepRegions { get; set; }

        /// <summary>The evidence to weigh; none.</summary>
        public AuditEvidence Evidence { get => values.Evidence; set => values.Evidence = value; }

        /// <summary>Take every face to be so.</summary>
        public bool DoubleSided { get; set; }

        /// <summary>The y of an endless floor, which faces up; null for none.</summary>
        public double? Ground { get; set; }

        internal NativeAuditOptions ToNative()
        {
            NativeAuditOptions native = values;
            foreach (FindingKind kind in Ignored)
            {
                native.Ignored |= 1u << (int)kind;
            }
            native.UvSet = UvSet ?? native.UvSet;
            native.Resolution = Resolution ?? native.Resolution;
            native.TextureSizes = Convert.ToByte(TextureSizes);
            Require.Within(MaxLightmapSize ?? 1, 1, int.MaxValue, nameof(MaxLightmapSize));
            native.MaxLightmapSize = (IntPtr)(MaxLightmapSize ?? 0);
            native.Padding = Padding ?? native.Padding;
            native.Wrap = Convert.ToByte(Wrap);
            native.RequireUvs = Convert.ToByte(RequireUvs);
            native.Gap = Gap ?? native.Gap;
            native.MinWidth = MinWidth ?? native.MinWidth;
            native.KeepRegions = Convert.ToByte(KeepRegions);
            native.DoubleSided = Convert.ToByte(DoubleSided);
            native.HasGround = Convert.ToByte(Ground.HasValue);
            native.Ground = Ground ?? native.Ground;
            if (Camera != null)
            {
                native.Camera = new NativeCamera
                {
                    NearPlane = Camera.NearPlane,
                    FarPlane = Camera.FarPlane,
                    Distance = Camera.Distance,
                    DepthBits = Camera.DepthBits,
                    Reversed = Convert.ToByte(Camera.Reversed),
                };
            }
            return native;
        }
    }
}
