using UnityEngine;
using UnityEngine.Rendering;

namespace Overlap2d.Editing
{
    internal static class TextureReader
    {
        /// <summary>
        /// Has the GPU draw the texture, which works for any format and without Read/Write. Null
        /// for one whose texels may change, or are not all there.
        /// </summary>
        internal static AuditImage Read(object source)
        {
            var texture = source as Texture2D;
            if (texture == null || SystemInfo.graphicsDeviceType == GraphicsDeviceType.Null ||
                (texture.streamingMipmaps && texture.loadedMipmapLevel > 0))
            {
                return null;
            }
            int width = texture.width, height = texture.height;
            RenderTexture before = RenderTexture.active;
            RenderTexture target = RenderTexture.GetTemporary(
                width, height, 0, RenderTextureFormat.ARGB32, RenderTextureReadWrite.sRGB);
            var copy = new Texture2D(width, height, TextureFormat.RGBA32, false);
            try
            {
                Graphics.Blit(texture, target);
                RenderTexture.active = target;
                copy.ReadPixels(new Rect(0, 0, width, height), 0, 0);
                // Its first row is the bottom one, at v = 0.
                return new AuditImage(width, height, copy.GetRawTextureData());
            }
            finally
            {
                RenderTexture.active = before;
                RenderTexture.ReleaseTemporary(target);
                Object.DestroyImmediate(copy);
            }
        }
    }
}
