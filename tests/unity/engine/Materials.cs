using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine.Rendering;

namespace UnityEngine.Rendering
{
    public enum ShaderPropertyType { Color, Vector, Float, Range, Texture, Int }
    public enum GraphicsDeviceType { Null = 4, Vulkan = 21 }
}

namespace UnityEngine
{
    public enum TextureFormat { RGBA32 = 4 }
    public enum TextureWrapMode { Repeat, Clamp, Mirror, MirrorOnce }
    public enum RenderTextureFormat { ARGB32 = 0 }
    public enum RenderTextureReadWrite { sRGB = 2 }

    public class Texture : Object
    {
        internal byte[] OnGpu;

        public int width { get; set; }
        public int height { get; set; }
        public TextureWrapMode wrapModeU { get; set; }
        public TextureWrapMode wrapModeV { get; set; }
    }

    /// <summary>Its texels reach the CPU only by ReadPixels, as without Read/Write.</summary>
    public sealed class Texture2D : Texture
    {
        private byte[] onCpu;

        public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain)
        {
            this.width = width;
            this.height = height;
        }

        public bool streamingMipmaps { get; internal set; }
        public int loadedMipmapLevel { get; internal set; }

        public void ReadPixels(Rect source, int destX, int destY) =>
            onCpu = RenderTexture.active.OnGpu;

        public byte[] GetRawTextureData() =>
            onCpu ?? throw new InvalidOperationException("Not readable");
    }

    public class RenderTexture : Texture
    {
        internal static int Temporaries;

        public static RenderTexture active { get; set; }

        public static RenderTexture GetTemporary(int width, int height, int depthBuffer,
            RenderTextureFormat format, RenderTextureReadWrite readWrite)
        {
            Temporaries++;
            return new RenderTexture { width = width, height = height };
        }

        public static void ReleaseTemporary(RenderTexture temp) => Temporaries--;
    }

    public static class Graphics
    {
        internal static int Blits;

        public static void Blit(Texture source, RenderTexture dest)
        {
            Blits++;
            dest.OnGpu = source.OnGpu;
            RenderTexture.active = dest;
        }
    }

    public static class SystemInfo
    {
        public static GraphicsDeviceType graphicsDeviceType { get; internal set; } =
            GraphicsDeviceType.Vulkan;
    }

    /// <summary>Its properties are those that a test has given to its one material.</summary>
    public sealed class Shader : Object
    {
        internal Material User;

        private IEnumerable<Tuple<string, ShaderPropertyType>> Properties =>
            User.Colors.Keys.Select(key => Tuple.Create(key, ShaderPropertyType.Color))
                .Concat(User.Floats.Keys.Select(key => Tuple.Create(key, ShaderPropertyType.Float)))
                .Concat(User.Integers.Keys.Select(key => Tuple.Create(key, ShaderPropertyType.Int)))
                .Concat(User.Textures.Keys.Select(
                    key => Tuple.Create(key, ShaderPropertyType.Texture)));

        public static Shader Find(string name) => new Shader { name = name };

        public int GetPropertyCount() => Properties.Count();
        public string GetPropertyName(int propertyIndex) =>
            Properties.ElementAt(propertyIndex).Item1;

        public ShaderPropertyType GetPropertyType(int propertyIndex) =>
            Properties.ElementAt(propertyIndex).Item2;
    }

    /// <summary>To ask for a property that it lacks is an error, as in Unity.</summary>
    public class Material : Object
    {
        internal readonly Dictionary<string, Texture> Textures = new Dictionary<string, Texture>();
        internal readonly Dictionary<string, Color> Colors = new Dictionary<string, Color>();
        internal readonly Dictionary<string, float> Floats = new Dictionary<string, float>();
        internal readonly Dictionary<string, int> Integers = new Dictionary<string, int>();
        internal Vector2 Tiling = Vector2.one, Offset;

        public Material(Shader shader)
        {
            this.shader = shader;
            shader.User = this;
        }

        public Shader shader { get; }
        public string[] shaderKeywords { get; set; } = Array.Empty<string>();
        public Color color { get; set; } = Color.white;
        public int renderQueue { get; set; } = (int)RenderQueue.Geometry;

        public Texture GetTexture(string name) => Textures[name];
        public Color GetColor(string name) => Colors[name];
        public Vector4 GetVector(string name) => throw new KeyNotFoundException(name);
        public float GetFloat(string name) => Floats[name];
        public int GetInteger(string name) => Integers[name];
        public Vector2 GetTextureScale(string name) => Tiling;
        public Vector2 GetTextureOffset(string name) => Offset;
    }
}
