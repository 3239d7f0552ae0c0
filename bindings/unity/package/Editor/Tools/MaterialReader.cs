using Overlap2d.Core;
using UnityEngine;
using UnityEngine.Rendering;

namespace Overlap2d.Editing
{
    internal static class MaterialReader
    {
        /// <summary>By its shader's list, as it keeps the values of earlier shaders.</summary>
        internal static PartMaterial Read(Material material)
        {
            Shader shader = material.shader;
            var read = new PartMaterial
            {
                Shader = shader.name,
                Keywords = material.shaderKeywords,
                Queue = material.renderQueue,
            };
            for (int i = 0; i < shader.GetPropertyCount(); i++)
            {
                string name = shader.GetPropertyName(i);
                switch (shader.GetPropertyType(i))
                {
                    case ShaderPropertyType.Color:
                        Color color = material.GetColor(name).linear;
                        read.Numbers[name] = new double[] { color.r, color.g, color.b, color.a };
                        break;
                    case ShaderPropertyType.Vector:
                        Vector4 v = material.GetVector(name);
                        read.Numbers[name] = new double[] { v.x, v.y, v.z, v.w };
                        break;
                    case ShaderPropertyType.Float:
                    case ShaderPropertyType.Range:
                        read.Numbers[name] = new double[] { material.GetFloat(name) };
                        break;
                    case ShaderPropertyType.Int:
                        read.Numbers[name] = new double[] { material.GetInteger(name) };
                        break;
                    case ShaderPropertyType.Texture:
                        read.Maps[name] = MapOf(material, name);
                        break;
                }
            }
            return read;
        }

        private static PartMap MapOf(Material material, string name)
        {
            var map = new PartMap
            {
                Tiling = material.GetTextureScale(name).ToVec2(),
                Offset = material.GetTextureOffset(name).ToVec2(),
            };
            Texture texture = material.GetTexture(name);
            if (texture != null)
            {
                map.Texture = texture;
                map.Width = texture.width;
                map.Height = texture.height;
                map.WrapU = WrapOf(texture.wrapModeU);
                map.WrapV = WrapOf(texture.wrapModeV);
            }
            return map;
        }

        private static TextureWrap WrapOf(TextureWrapMode mode) =>
            mode == TextureWrapMode.Repeat ? TextureWrap.Repeat
            : mode == TextureWrapMode.Clamp ? TextureWrap.Clamp
            : mode == TextureWrapMode.Mirror ? TextureWrap.Mirror
            : TextureWrap.Unknown;
    }
}
