using System;
using System.Runtime.InteropServices;

// The structs of audit.h, mirrored as in NativeStructs.cs. In an int, -1 is OV2_NONE.
namespace Overlap2d
{
    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeVectors
    {
        internal IntPtr Data, Count, Stride;
        internal NumberType Type;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeUvSet
    {
        internal NativeVectors Coordinates;
        internal IntPtr Indices;
        internal uint Divisor;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeAttribute
    {
        internal NativeVectors Values;
        internal IntPtr Indices;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeMesh
    {
        internal IntPtr Size;
        internal NativeVectors Positions;
        internal IntPtr FaceCount, FaceSizes, Indices, FaceMaterials, UvSets, UvSetCount;
        internal DetailLevel Variant;
        internal byte Excluded;
        internal NativeAttribute Normals, Colours;
        internal double Rounding;
        internal IntPtr Sections, SectionCount, MaterialVariants, MaterialVariantCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeTexture
    {
        internal IntPtr Size;
        internal TextureRole Role;
        internal int Image, UvSet;
        internal IntPtr Transform;
        internal TextureWrap WrapU, WrapV;
        internal byte TangentSpace;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeMaterial
    {
        internal IntPtr Size;
        internal byte DoubleSided, Untextured;
        internal IntPtr UvTransforms, UvTransformCount;
        internal byte SeeThrough;
        internal NativeSize TextureSize;
        internal IntPtr Textures, TextureCount;
        internal byte ListsAllTextures, HasColour;
        internal Vec3 Colour;
        internal ulong Finish;
        internal double OpaqueAlpha;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeSize
    {
        internal int Width, Height;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeInstance
    {
        internal IntPtr Size;
        internal int Mesh;
        internal IntPtr Transform;
        internal NativeVectors Positions;
        internal DetailLevel Variant;
        internal byte Excluded;
        internal IntPtr FaceMaterials;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeImage
    {
        internal int Width, Height;
        internal IntPtr Pixels;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeImageSource
    {
        internal IntPtr Load, Release, User;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeScene
    {
        internal IntPtr Size, Meshes, MeshCount, Materials, MaterialCount, Instances, InstanceCount;
        internal NativeImageSource Images;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeCamera
    {
        internal double NearPlane, FarPlane, Distance;
        internal int DepthBits;
        internal byte Reversed;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeHook
    {
        internal IntPtr Function, User;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeAuditOptions
    {
        internal IntPtr Size;
        internal AuditChecks Checks;
        internal UvScope Scope;
        internal UvProfile Profile;
        internal uint Ignored;
        internal int UvSet, Resolution;
        internal byte TextureSizes;
        internal double TexelsPerUnit, Padding;
        internal byte Wrap;
        internal double MinArea;
        internal byte RequireUvs;
        internal double Gap, MinWidth, MaxAngle;
        internal NativeCamera Camera;
        internal byte KeepRegions;
        internal NativeHook Allocator, Scheduler, Progress;
        internal AuditEvidence Evidence;
        internal byte DoubleSided, HasGround;
        internal double Ground;
        internal IntPtr MaxLightmapSize;

        internal static NativeAuditOptions Defaults()
        {
            NativeAuditOptions defaults;
            Native.ov2_audit_defaults(&defaults, (IntPtr)sizeof(NativeAuditOptions));
            return defaults;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeFaceList
    {
        internal int Mesh, Instance, Material;
        internal IntPtr Faces, FaceCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeFinding
    {
        internal FindingKind Kind;
        internal Severity Severity;
        internal FindingReason Reason;
        internal int UvSet;
        internal IntPtr Lists, ListCount, FaceCount, IslandCount;
        internal double Area;
        internal Vec3 Place, Low, High;
        internal double Distance;
        internal int UvGroup;
        internal uint PassingResolution;
        internal Vec3 Normal;
        internal double FlickersFrom, Cure;
        internal IntPtr Triangles, TriangleCount;
        internal IntPtr Advice;
        internal ContestCause Cause;
        internal IntPtr Sides;
        internal double Visibility;
        internal int MaterialVariant;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeUvGroup
    {
        internal int UvSet, Material, Mesh;
        internal byte WithoutMaterial;
        internal NativeSize Resolution;
        internal IntPtr FaceCount, IslandCount;
        internal double Covered, CoveredTwice;
        internal byte LooksShared;
        internal ulong BakedImage;
        internal int MaterialVariant;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeSummary
    {
        internal IntPtr Faces, UvOverlappingFaces, UvDegenerateFaces, ZfightFaces, BackToBackFaces;
        internal IntPtr Errors, Warnings, Notes;
        internal double Gap;
    }
}
