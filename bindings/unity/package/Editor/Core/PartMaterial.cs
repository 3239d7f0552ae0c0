using System.Collections.Generic;
using System.Linq;

namespace Overlap2d.Core
{
    /// <summary>A texture property. It has a tiling even when it has no texture.</summary>
    internal sealed class PartMap
    {
        /// <summary>The engine's object; or null.</summary>
        internal object Texture;

        internal int Width, Height;
        internal Vec2 Tiling, Offset;
        internal TextureWrap WrapU, WrapV;

        internal double[] Transform => new[] { Tiling.X, 0, Offset.X, 0, Tiling.Y, Offset.Y };
    }

    /// <summary>A material as Unity stores it, with only the properties of its shader.</summary>
    internal sealed class PartMaterial
    {
        // Of Unity's RenderQueue and CullMode.
        private const int AlphaTestQueue = 2450, LastOpaqueQueue = 2500, CullBack = 2;

        private static readonly string[] ColourMaps = { "_BaseMap", "_BaseColorMap", "_MainTex" };
        private static readonly string[] CullModes = { "_Cull", "_CullMode", "_BUILTIN_CullMode" };

        internal string Shader;
        internal string[] Keywords;
        internal int Queue;

        /// <summary>Floats, integers, vectors and linear colours, by name.</summary>
        internal Dictionary<string, double[]> Numbers { get; } = new Dictionary<string, double[]>();

        internal Dictionary<string, PartMap> Maps { get; } = new Dictionary<string, PartMap>();

        internal bool IsDoubleSided =>
            CullModes.Select(Number).Where(mode => mode.HasValue).Take(1).Any(m => m != CullBack);

        internal bool IsSeeThrough => Queue >= AlphaTestQueue || TestsAlpha;
        internal bool IsCutOut => TestsAlpha && Queue <= LastOpaqueQueue;
        internal IEnumerable<string> FilledMaps => Maps.Keys.Where(IsFilled);

        /// <summary>The one that most shaders take their colour from; or null.</summary>
        internal PartMap LikelyColourMap =>
            ColourMaps.Where(IsFilled).Select(name => Maps[name]).FirstOrDefault();

        private bool TestsAlpha => Keywords.Contains("_ALPHATEST_ON");

        internal bool IsFilled(string name) =>
            Maps.TryGetValue(name, out PartMap map) && map.Texture != null;

        internal double? Number(string name) =>
            Numbers.TryGetValue(name, out double[] values) ? values[0] : (double?)null;
    }
}
