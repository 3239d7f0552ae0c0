namespace Overlap2d
{
    public enum TextureRole
    {
        Colour = 0,
        /// <summary>Occlusion or a lightmap.</summary>
        Baked = 1,
        /// <summary>Normals, roughness, emission and the rest.</summary>
        Other = 2,
    }

    /// <summary>What a texture shows outside the range from 0 to 1.</summary>
    public enum TextureWrap
    {
        Repeat = 0,
        /// <summary>Its edge.</summary>
        Clamp = 1,
        Mirror = 2,
        /// <summary>Anything else, such as a border.</summary>
        Unknown = 3,
    }

    /// <summary>An image, as a material samples it.</summary>
    public sealed class AuditTexture
    {
        public TextureRole Role { get; set; }

        /// <summary>Your number for it, the same wherever it is used.</summary>
        public int Image { get; set; }

        public int UvSet { get; set; }

        /// <summary>Six numbers, as in a material's UvTransforms; or null.</summary>
        public double[] Transform { get; set; }

        public TextureWrap WrapU { get; set; }
        public TextureWrap WrapV { get; set; }

        /// <summary>As in a normal map, red and green are directions along u and v.</summary>
        public bool TangentSpace { get; set; }
    }

    /// <summary>Texels, which are not copied.</summary>
    public sealed class AuditImage
    {
        /// <summary>
        /// Red, green, blue and alpha, a byte each. The first row is at v = 0, and colours are
        /// sRGB.
        /// </summary>
        public AuditImage(int width, int height, byte[] pixels)
        {
            Require.Within(width, 1, int.MaxValue / 4, nameof(width));
            Require.Within(height, 1, int.MaxValue, nameof(height));
            Require.NotNull(pixels, nameof(pixels));
            Require.Length(pixels.Length, 4L * width * height, nameof(pixels));
            Width = width;
            Height = height;
            Pixels = pixels;
        }

        internal int Width { get; }
        internal int Height { get; }
        internal byte[] Pixels { get; }
    }
}
