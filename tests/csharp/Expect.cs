using System;
using System.Collections.Generic;

namespace Overlap2d.Tests
{
    internal static class Expect
    {
        internal static Vec2 At(double x, double y) => new Vec2(x, y);

        internal static void That(bool holds, string what)
        {
            if (!holds)
            {
                throw new InvalidOperationException($"Expected {what}");
            }
        }

        internal static void Same<T>(T expected, T actual, string where = "") =>
            That(Equals(expected, actual), $"{expected}, not {actual} {where}");

        internal static void List<T>(string expected, IEnumerable<T> actual) =>
            Same(expected, string.Join(" ", actual));

        internal static void Near(double expected, double actual, double within = 1e-9) =>
            That(Math.Abs(expected - actual) <= within, $"about {expected}, not {actual}");

        internal static T Throws<T>(string words, Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown)
            {
                That(thrown.Message.Contains(words), $"\"{words}\" in \"{thrown.Message}\"");
                return thrown;
            }
            throw new InvalidOperationException($"Expected {typeof(T).Name}");
        }

        internal static void Refused(ErrorKind kind, string words, Action action) =>
            Same(kind, Throws<Overlap2dException>(words, action).Kind);

        internal static long GarbageOf(Action frame)
        {
            frame();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < 20; i++)
            {
                frame();
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
    }
}
