using System;
using System.IO;
using System.Linq;
using System.Reflection;

namespace Overlap2d.Tests
{
    /// <summary>Usage: tests SUITE PROJECT SHARED. Runs each public method of SUITETests.</summary>
    internal static class Program
    {
        private const int Skipped = 77;

        internal static string Project { get; private set; }
        internal static string Shared { get; private set; }

        private static int Main(string[] arguments)
        {
            Project = arguments[1];
            Shared = arguments[2];
            if (arguments[0] == "Shared" && !Directory.Exists(Shared))
            {
                Console.WriteLine($"Skipped: {Shared} is absent");
                return Skipped;
            }
            Type suite = Type.GetType($"Overlap2d.Tests.{arguments[0]}Tests", true);
            MethodInfo[] tests = suite.GetMethods(BindingFlags.Public | BindingFlags.Static);
            return tests.Length > 0 && tests.Count(Passes) == tests.Length ? 0 : 1;
        }

        private static bool Passes(MethodInfo test)
        {
            try
            {
                test.Invoke(null, null);
                Console.WriteLine($"ok {test.Name}");
                return true;
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"FAILED {test.Name}: {failure.InnerException}");
                return false;
            }
        }
    }
}
