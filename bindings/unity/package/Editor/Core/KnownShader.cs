using System;
using System.Collections.Generic;
using System.Linq;

namespace Overlap2d.Core
{
    /// <summary>
    /// One of Unity's standard shaders. Each multiplies a colour by a map, samples its main maps on
    /// channel 0 with that map's tiling, and ignores vertex colours.
    /// </summary>
    internal sealed class KnownShader
    {
        private const string Urp = "Universal Render Pipeline/";

        private static readonly KnownShader BuiltIn = new KnownShader
        {
            Colour = "_Color",
            ColourMap = "_MainTex",
            OcclusionMap = "_OcclusionMap",
            Cutoff = "_Cutoff",
        };

        private static readonly KnownShader Universal = new KnownShader
        {
            Colour = "_BaseColor",
            ColourMap = "_BaseMap",
            OcclusionMap = "_OcclusionMap",
            Cutoff = "_Cutoff",
        };

        // Its alpha is remapped before it is tested, so it has no plain cutoff.
        private static readonly KnownShader HighDefinition = new KnownShader
        {
            Colour = "_BaseColor",
            ColourMap = "_BaseColorMap",
            OcclusionMap = "_MaskMap",
            PacksOcclusion = true,
        };

        private static readonly Dictionary<string, KnownShader> ByName =
            new Dictionary<string, KnownShader>
            {
                ["Standard"] = BuiltIn,
                ["Standard (Specular setup)"] = BuiltIn,
                [Urp + "Lit"] = Universal,
                [Urp + "Simple Lit"] = Universal,
                [Urp + "Complex Lit"] = Universal,
                [Urp + "Baked Lit"] = Universal,
                [Urp + "Unlit"] = Universal,
                ["HDRP/Lit"] = HighDefinition,
            };

        // Any other has a tiling or a channel of its own, or moves the rest as the view does.
        private static readonly string[] MainMaps =
        {
            "_BumpMap", "_MetallicGlossMap", "_SpecGlossMap", "_EmissionMap", "_ClearCoatMap",
            "_NormalMap", "_SpecularColorMap", "_CoatMaskMap",
        };

        // URP and HDRP keep copies of the colour and its map under these names, for the baker.
        private static readonly string[] Copies = { "_Color", "_MainTex" };

        internal string Colour { get; private set; }
        internal string ColourMap { get; private set; }
        internal string OcclusionMap { get; private set; }

        /// <summary>That map has metal and smoothness too.</summary>
        internal bool PacksOcclusion { get; private set; }

        /// <summary>Or null.</summary>
        private string Cutoff { get; set; }

        /// <summary>Null for any other shader, or where HDRP's base maps leave channel 0.</summary>
        internal static KnownShader Of(PartMaterial material) =>
            ByName.TryGetValue(material.Shader, out KnownShader known) &&
            material.Numbers.ContainsKey(known.Colour) &&
            material.Maps.ContainsKey(known.ColourMap) &&
            (material.Number("_UVBase") ?? 0) == 0 ? known : null;

        /// <summary>The maps that it samples besides the colour's, in a fixed order.</summary>
        internal IEnumerable<string> OtherMaps(PartMaterial material) => material.FilledMaps
            .Where(IsOther).OrderBy(name => name, StringComparer.Ordinal);

        internal bool IsMainMap(string name) => name == OcclusionMap || MainMaps.Contains(name);

        /// <summary>Whether a point's look follows from its first UV and its normal.</summary>
        internal bool IsPredictable(PartMaterial material) => OtherMaps(material).All(IsMainMap) &&
            !AlphaIsSmoothness(material);

        /// <summary>All that shows besides the colour and the textures' images, as text.</summary>
        internal string FinishOf(PartMaterial material)
        {
            IEnumerable<string> numbers = material.Numbers.Where(one => IsOther(one.Key))
                .Select(one => $"{one.Key}={Wording.Exactly(one.Value)}");
            return $"{material.Shader}: " + string.Join(" ", numbers.Concat(material.Keywords)
                .OrderBy(text => text, StringComparer.Ordinal).Concat(OtherMaps(material)));
        }

        /// <summary>The least alpha of a texel that is not cut out; null if not known.</summary>
        internal double? LeastAlpha(PartMaterial material) =>
            Cutoff != null && material.IsCutOut && !AlphaIsSmoothness(material)
                ? material.Number(Cutoff) / material.Numbers[Colour][3] : null;

        private static bool AlphaIsSmoothness(PartMaterial material) =>
            material.Keywords.Contains("_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A") ||
            material.Keywords.Contains("_GLOSSINESS_FROM_BASE_ALPHA");

        private bool IsOther(string name) =>
            name != Colour && name != ColourMap && !Copies.Contains(name);
    }
}
