using System;
using System.Collections.Generic;
using System.Linq;
using static Overlap2d.Tests.Expect;

namespace Overlap2d.Tests
{
    internal static class EvidenceTests
    {
        private static readonly Vec3 Red = new Vec3(1, 0, 0), White = new Vec3(1, 1, 1);

        public static void EvidenceIsWeighedOnlyOnRequest()
        {
            AuditScene scene = WallAndPoster();
            Same(Severity.Error, Fight(scene, AuditEvidence.None).Severity);
            Same(AuditEvidence.None, new AuditOptions().Evidence);
            Same(Severity.Error, Fight(scene, AuditEvidence.Strict).Severity);
            Same(Severity.Warning, Fight(scene, AuditEvidence.SameLook).Severity);
            Same("same-look", Audit.NameOf(Fight(scene).Reason));
        }

        public static void EachPartOfALookReachesTheLibrary()
        {
            Action<AuditMesh, AuditMaterial>[] changes =
            {
                (mesh, material) => material.Colour = White,
                (mesh, material) => material.Colour = null,
                (mesh, material) => material.Finish = 1UL << 40,
                (mesh, material) => mesh.Colours = Fill(new Vec3(0.2, 1, 1)),
                (mesh, material) => mesh.Normals = Fill(new Vec3(0.6, 0, 0.8)),
            };
            foreach (Action<AuditMesh, AuditMaterial> change in changes)
            {
                AuditScene scene = WallAndPoster();
                change(scene.Meshes[1], scene.Materials[1]);
                Same(Severity.Error, Fight(scene).Severity, $"{Array.IndexOf(changes, change)}");
            }
            AuditScene painted = WallAndPoster();
            painted.Materials[1].Colour = White;
            painted.Meshes[1].Colours = Fill(Red);
            Same(FindingReason.SameLook, Fight(painted).Reason);
        }

        public static void AContestHasACauseAndSides()
        {
            AuditScene scene = WallAndPoster();
            scene.Materials[1].Colour = White;
            Finding finding = Fight(scene);
            Same("decal", Audit.NameOf(finding.Cause));
            List("Keep Keep", finding.Lists[0].Sides);
            List("Change Change", finding.Lists[1].Sides);
            That(finding.Visibility > 0 && finding.Visibility <= 1, "some of its square metre");
        }

        public static void ImagesAreLoadedOnlyWhenTheyDecide()
        {
            AuditScene scene = Textured();
            var asked = new List<int>();
            scene.LoadImage = image =>
            {
                asked.Add(image);
                // Pixels that were lent before, and are not pinned, would move or be freed.
                GC.Collect();
                return Grey(90);
            };
            Same(Severity.Error, Fight(scene, AuditEvidence.Strict).Severity);
            List("", asked);
            Same(FindingReason.SameLook, Fight(scene).Reason);
            List("7 8", asked.Distinct().OrderBy(image => image));
            scene.LoadImage = image => Grey(image == 7 ? 90 : 200);
            Same(Severity.Error, Fight(scene).Severity);
            scene.LoadImage = image => null;
            Same(Severity.Error, Fight(scene).Severity);
        }

        public static void WhatALoaderThrowsComesOutOfTheRun()
        {
            AuditScene scene = Textured();
            int calls = 0;
            scene.LoadImage = image =>
            {
                calls++;
                throw new FormatException($"call {calls}");
            };
            Throws<FormatException>("call 1", () => Fight(scene));
            Same(1, calls);
            scene.LoadImage = image => new AuditImage(2, 2, new byte[12]);
            Throws<ArgumentException>("is 12, not 16", () => Fight(scene));
        }

        public static void OpaqueAlphaMakesACutOutOpaque()
        {
            AuditScene scene = Textured();
            scene.LoadImage = image => Grey(90);
            scene.Materials.ForEach(material => material.SeeThrough = true);
            Same(Severity.Error, Fight(scene).Severity);
            scene.Materials.ForEach(material => material.OpaqueAlpha = 0.5);
            Same(FindingReason.SameLook, Fight(scene).Reason);
        }

        public static void TexturesSayWhatEachSetIsFor()
        {
            var material = new AuditMaterial { Textures = { new AuditTexture { UvSet = 1 } } };
            var mesh = new AuditMesh
            {
                Positions = Points(0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 5, 1, 0, 5, 0, 1, 5),
                UvSets = { Cases.Corners("0 0, 0.5 0, 0 0.5, 0.25 0, 0.75 0, 0.25 0.5") },
                FaceMaterials = new int[2],
            };
            var scene = new AuditScene { Meshes = { mesh }, Materials = { material } };
            var options = new AuditOptions { Evidence = AuditEvidence.All };
            Same(1, Audit.Run(scene, options).Errors);
            material.ListsAllTextures = true;
            Same(FindingReason.Unused, Audit.Run(scene, options).Findings[0].Reason);
            options.Profile = UvProfile.Render;
            material.Textures[0].UvSet = 0;
            Same(0, Audit.Run(scene, options).Errors);
            Same(-1, Audit.Run(scene, options).UvGroups.Single().BakedImage);
            material.Textures[0] = new AuditTexture { Role = TextureRole.Baked, Image = 5 };
            Same(1, Audit.Run(scene, options).Errors);
            Same(5, Audit.Run(scene, options).UvGroups.Single().BakedImage);
            List("", Audit.Run(scene, options).Findings[0].Lists[0].Sides);
        }

        public static void TheGroundAndDoubleSidesAreOptions()
        {
            AuditScene scene = WallAndPoster();
            scene.Meshes[1].Reversed = true;
            Same(0, Audit.Run(scene).Errors);
            Same(1, Audit.Run(scene, new AuditOptions { DoubleSided = true }).Errors);

            // This lays the wall at y = 2, facing up.
            double[] laid = { 1, 0, 0, 0, 0, 0, 1, 2, 0, -1, 0, 0 };
            scene.Instances.Add(new AuditInstance { Transform = laid });
            Same(0, Audit.Run(scene, new AuditOptions { Ground = 0 }).Errors);
            Finding finding = Audit.Run(scene, new AuditOptions { Ground = 2 }).Findings[0];
            Same(ContestCause.Ground, finding.Cause);
            Near(16, finding.Area, 1e-3);
        }

        public static void FacesThinnerThanTheirRoundingAreReported()
        {
            AuditScene scene = WallAndPoster();
            scene.Meshes.ForEach(mesh => mesh.Rounding = 10);
            Same(FindingKind.TooThin, Fight(scene).Kind);
        }

        public static void ACameraNeedsOnlyItsNearPlane()
        {
            var camera = new AuditCamera { NearPlane = 0.5, Distance = 64 };
            AuditReport report = Audit.Run(WallAndPoster(), new AuditOptions { Camera = camera });
            Near(64 * 64 / 0.5 / (1 << 24), report.Gap);
        }

        public static void ArraysOfTheWrongLengthAreRefused()
        {
            AuditScene scene = Textured();
            scene.Materials[1].Textures[0].Transform = new double[4];
            Throws<ArgumentException>("material 1, texture 0, Transform", () => Fight(scene));
            scene.Meshes[0].Normals = new Vec3[3];
            Throws<ArgumentException>("mesh 0, Normals", () => Fight(scene));
        }

        private static VectorArray Points(params double[] all) => VectorArray.Packed(all, 3);
        private static Vec3[] Fill(Vec3 value) => Enumerable.Repeat(value, 4).ToArray();

        private static AuditImage Grey(int level) => new AuditImage(64, 64, Enumerable
            .Range(0, 4 * 64 * 64).Select(i => (byte)(i % 4 == 3 ? 255 : level)).ToArray());

        private static Finding Fight(AuditScene scene, AuditEvidence weighed = AuditEvidence.All) =>
            Audit.Run(scene, new AuditOptions { Checks = AuditChecks.ZFight, Evidence = weighed })
                .Findings.Single();

        private static AuditMesh Square(double low, double high, int material) => new AuditMesh
        {
            Positions = Points(low, low, 0, high, low, 0, high, high, 0, low, high, 0),
            Indices = new[] { 0, 1, 2, 0, 2, 3 },
            FaceMaterials = new[] { material, material },
            UvSets = { Cases.Corners("0 0, 1 0, 1 1, 0 1") },
        };

        /// <summary>Both are red, and face +z.</summary>
        private static AuditScene WallAndPoster() => new AuditScene
        {
            Meshes = { Square(0, 4, 0), Square(1, 2, 1) },
            Materials =
            {
                new AuditMaterial { Colour = Red, ListsAllTextures = true },
                new AuditMaterial { Colour = Red, ListsAllTextures = true },
            },
        };

        private static AuditScene Textured()
        {
            AuditScene scene = WallAndPoster();
            scene.Materials[0].Textures.Add(new AuditTexture { Image = 7 });
            scene.Materials[1].Textures.Add(new AuditTexture { Image = 8 });
            return scene;
        }
    }
}
