using System;
using System.Collections.Generic;
using System.Linq;

namespace Overlap2d.Core
{
    /// <summary>
    /// Says what is sure about how materials are drawn, as the library's evidence. To claim too
    /// much would pass what flickers.
    /// </summary>
    internal sealed class Looks
    {
        private readonly Func<object, AuditImage> readTexture;
        private readonly List<object> textures = new List<object>();
        private readonly Dictionary<object, int> images = new Dictionary<object, int>();
        private readonly Dictionary<string, int> finishes = new Dictionary<string, int>();

        internal Looks(Func<object, AuditImage> readTexture)
        {
            this.readTexture = readTexture;
        }

        /// <summary>
        /// Whether its materials tell how it looks beside any other renderer. Those past the last
        /// submesh draw over it, so they do not.
        /// </summary>
        internal static bool IsPredictable(Part part) => !part.HasOverrides && !part.IsBaked &&
            part.Materials.Length <= part.Mesh.Submeshes.Length &&
            part.Materials.Where(one => one != null)
                .All(one => KnownShader.Of(one)?.IsPredictable(one) ?? false);

        internal AuditImage Load(int image) =>
            textures[image] == null ? null : readTexture(textures[image]);

        /// <summary>
        /// Meshes with one occlusion image are compared, unless they have different owners.
        /// </summary>
        internal AuditMaterial ForUvs(PartMaterial material, Part part, object owner)
        {
            KnownShader shader = part.HasOverrides ? null : KnownShader.Of(material);
            AuditMaterial described = Outline(material, part);
            if (shader != null)
            {
                AddMaps(described, material, shader, owner);
            }
            return described;
        }

        /// <summary>For a part that is predictable.</summary>
        internal AuditMaterial ForSurfaces(PartMaterial material, Part part)
        {
            KnownShader shader = KnownShader.Of(material);
            AuditMaterial described = Outline(material, part);
            AddMaps(described, material, shader, null);
            double[] colour = material.Numbers[shader.Colour];
            var rgb = new Vec3(colour[0], colour[1], colour[2]);
            described.Colour = rgb.IsFinite() ? rgb : (Vec3?)null;
            string finish = $"{part.Lighting} {shader.FinishOf(material)}";
            described.Finish = (ulong)finishes.Obtain(finish, _ => finishes.Count);
            double? least = shader.LeastAlpha(material);
            if (least > 0 && least <= 1)
            {
                described.SeeThrough = material.IsFilled(shader.ColourMap);
                described.OpaqueAlpha = least.Value;
            }
            return described;
        }

        /// <summary>
        /// For any other part. Its shader may draw anything from any vertex data, so it has an
        /// image that cannot be had on each set, and is alike only where all of them agree.
        /// </summary>
        internal AuditMaterial ForOneRenderer(PartMaterial material, Part part)
        {
            AuditMaterial described = Outline(material, part);
            described.Untextured = false;
            Vec2[][] sets = part.Mesh.Sets;
            described.Textures.AddRange(Enumerable.Range(0, sets.Length)
                .Where(set => sets[set].Length > 0)
                .Select(set => new AuditTexture
                {
                    Role = TextureRole.Other,
                    Image = NewImage(null),
                    UvSet = set,
                }));
            return described;
        }

        private static AuditMaterial Outline(PartMaterial material, Part part)
        {
            PartMap colour = material.LikelyColourMap;
            return new AuditMaterial
            {
                Untextured = !part.HasOverrides && !material.FilledMaps.Any(),
                DoubleSided = material.IsDoubleSided,
                SeeThrough = material.IsSeeThrough,
                TextureWidth = colour?.Width ?? 0,
                TextureHeight = colour?.Height ?? 0,
                UvTransforms = colour?.Transform,
            };
        }

        private void AddMaps(
            AuditMaterial described, PartMaterial material, KnownShader shader, object owner)
        {
            PartMap colour = material.Maps[shader.ColourMap];
            Action<TextureRole, string, int> add = (role, name, image) => described.Textures.Add(
                new AuditTexture
                {
                    Role = role,
                    Image = image,
                    Transform = colour.Transform,
                    WrapU = material.Maps[name].WrapU,
                    WrapV = material.Maps[name].WrapV,
                    TangentSpace = name == "_BumpMap" || name == "_NormalMap",
                });
            if (colour.Texture != null)
            {
                add(TextureRole.Colour, shader.ColourMap, ImageOf(colour.Texture, null));
            }
            foreach (string name in shader.OtherMaps(material))
            {
                object texture = material.Maps[name].Texture;
                if (name == shader.OcclusionMap)
                {
                    add(TextureRole.Baked, name, ImageOf(texture, owner));
                }
                if (name != shader.OcclusionMap || shader.PacksOcclusion)
                {
                    add(TextureRole.Other, name,
                        shader.IsMainMap(name) ? ImageOf(texture, null) : NewImage(null));
                }
            }
            described.ListsAllTextures = shader.IsPredictable(material);
        }

        private int ImageOf(object texture, object owner) =>
            images.Obtain(Tuple.Create(texture, owner), _ => NewImage(texture));

        private int NewImage(object textureOrNull)
        {
            textures.Add(textureOrNull);
            return textures.Count - 1;
        }
    }
}
