using System;

namespace Overlap2d
{
    /// <summary>Checks of what C cannot see: nulls, and the lengths of arrays.</summary>
    internal static class Require
    {
        internal static T NotNull<T>(T value, string name) where T : class =>
            value ?? throw new ArgumentNullException(name);

        internal static void NotDisposed(bool disposed, string name)
        {
            if (disposed)
            {
                throw new ObjectDisposedException(name);
            }
        }

        internal static void Within(int value, int least, int most, string name)
        {
            if (value < least || value > most)
            {
                throw new ArgumentOutOfRangeException(name, $"{value} is out of range.");
            }
        }

        /// <summary>The count, which the array must have room for; or else its length.</summary>
        internal static int Count(Array array, int? count, string name)
        {
            int length = NotNull(array, name).Length;
            Within(count ?? length, 0, length, nameof(count));
            return count ?? length;
        }

        internal static void Length(long length, long expected, string name)
        {
            if (length != expected)
            {
                throw new ArgumentException($"{name}: the length is {length}, not {expected}.");
            }
        }
    }
}
