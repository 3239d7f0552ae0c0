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

        internal static void Length(long length, long expected, string name)
        {
            if (length != expected)
            {
                throw new ArgumentException($"{name}: the length is {length}, not {expected}.");
            }
        }
    }
}
