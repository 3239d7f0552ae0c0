using System;
using System.Runtime.InteropServices;

namespace Overlap2d
{
    /// <summary>A view of vectors in the caller's array, which is read where it lies.</summary>
    public readonly struct VectorArray
    {
        private readonly Array items;
        private readonly int start;

        private VectorArray(Array items, int start, int count, int stride, NumberType type)
        {
            this.items = items;
            this.start = start;
            Count = count;
            Stride = stride;
            Type = type;
        }

        public int Count { get; }

        internal int Stride { get; }
        internal NumberType Type { get; }
        internal int NumberSize => Type == NumberType.Float ? sizeof(float) : sizeof(double);

        public static implicit operator VectorArray(Vec2[] items) => OfDoubles(items);
        public static implicit operator VectorArray(Vec3[] items) => OfDoubles(items);

        /// <summary>Structs that start with floats, such as Unity's Vector2 and Vector3.</summary>
        public static VectorArray OfFloats<T>(T[] items) where T : struct =>
            (items is Vec2[] || items is Vec3[] || items is double[])
                ? throw new ArgumentException("These are doubles.", nameof(items))
                : Of(items, 1, NumberType.Float);

        /// <summary>Structs that start with doubles.</summary>
        public static VectorArray OfDoubles<T>(T[] items) where T : struct =>
            Of(items, 1, NumberType.Double);

        /// <summary>Plain numbers, with `width` of them to each vector.</summary>
        public static VectorArray Packed(float[] numbers, int width) =>
            Of(numbers, width, NumberType.Float);

        /// <summary>Plain numbers, with `width` of them to each vector.</summary>
        public static VectorArray Packed(double[] numbers, int width) =>
            Of(numbers, width, NumberType.Double);

        public VectorArray Slice(int first, int count)
        {
            Require.Within(first, 0, Count, nameof(first));
            Require.Within(count, 0, Count - first, nameof(count));
            return new VectorArray(items, start + first, count, Stride, Type);
        }

        /// <summary>Pins the array for C, which will read `width` numbers of each vector.</summary>
        internal unsafe Pin Lock(int width, string name, out IntPtr data)
        {
            if (Count > 0 && Stride / NumberSize < width)
            {
                throw new ArgumentException($"{name}: each vector needs {width} numbers.");
            }
            var pin = new Pin(items);
            data = (IntPtr)((byte*)pin.Address + ((long)start * Stride));
            return pin;
        }

        private static VectorArray Of<T>(T[] items, int width, NumberType type) where T : struct
        {
            Require.NotNull(items, nameof(items));
            Require.Within(width, 1, int.MaxValue / Element<T>.Size, nameof(width));
            if (items.Length % width != 0)
            {
                throw new ArgumentException($"{items.Length} numbers are not vectors of {width}.");
            }
            return new VectorArray(items, 0, items.Length / width, width * Element<T>.Size, type);
        }

        private static class Element<T> where T : struct
        {
            internal static readonly int Size = Measure();

            // Marshal.SizeOf is the size after marshalling, which can exceed that in an array.
            private static int Measure()
            {
                var two = new T[2];
                using (var pin = new Pin(two))
                {
                    IntPtr second = Marshal.UnsafeAddrOfPinnedArrayElement(two, 1);
                    return (int)(second.ToInt64() - pin.Address.ToInt64());
                }
            }
        }
    }
}
