using System;
using System.Runtime.InteropServices;

// The C structs, field for field. IntPtr stands for size_t too, and byte for bool, so that each is
// blittable and is laid out as C lays it out, on 32 and 64 bits.
namespace Overlap2d
{
    internal enum NumberType
    {
        Double = 0,
        Float = 1,
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeError
    {
        internal int Status;
        internal fixed byte Message[252];
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeShape
    {
        internal ShapeKind Kind;
        internal Vec2 First, Second, Third;

        // In the union, a polygon's pointer follows three doubles.
        internal static IntPtr* OutlineOf(NativeShape* shape) =>
            (IntPtr*)((double*)&shape->First + 3);
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeIntersection
    {
        internal IntPtr Count;
        internal fixed double Corners[12];
        internal double Area;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeManifold
    {
        internal IntPtr Count;
        internal Vec2 Normal;
        internal fixed double Points[10];
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeBatch
    {
        internal ShapeKind Kind;
        internal NumberType Type;
        internal IntPtr Count, X, Y, Stride, Indices, VertexCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeBodySettings
    {
        internal IntPtr Size;
        internal NativeShape Shape;
        internal Vec2 Position;
        internal double Degrees;
        internal Vec2 Scale;
        internal double Weight, Pace;
        internal uint Layer, Mask;
        internal byte Pinned, Sensor;
        internal ulong User;
        internal double Reach;

        internal static NativeBodySettings Defaults()
        {
            NativeBodySettings defaults;
            Native.ov2_body_defaults(&defaults, (IntPtr)sizeof(NativeBodySettings));
            return defaults;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativePushOptions
    {
        internal IntPtr Size;
        internal double Gap;
        internal Vec2 Low, High;
        internal PushAxes Axes;
        internal double MaxStep, Effort;
        internal byte Ride, KeepOrder;

        internal static NativePushOptions Defaults()
        {
            NativePushOptions defaults;
            Native.ov2_push_defaults(&defaults, (IntPtr)sizeof(NativePushOptions));
            return defaults;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativePushResult
    {
        internal IntPtr Unplaced, UnplacedCount, MovedCount;
        internal byte Settled;
    }
}
