using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Overlap2d
{
    /// <summary>Lets C ask the caller which findings must be mended.</summary>
    internal sealed unsafe class FindingFilter : IDisposable
    {
        // IL2CPP can call back only a static method. This field keeps the thunk alive.
        private static readonly ChooseCall Chooser = Choose;

        private readonly Predicate<Finding> mustMend;
        private readonly IntPtr self;
        private Exception failure;

        internal FindingFilter(Predicate<Finding> mustMendOrNull)
        {
            mustMend = mustMendOrNull;
            self = GCHandle.ToIntPtr(GCHandle.Alloc(this));
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte ChooseCall(IntPtr user, IntPtr scene, IntPtr report, byte* fails);

        internal NativeHook Hook => mustMend == null ? default(NativeHook)
            : new NativeHook
            {
                Function = Marshal.GetFunctionPointerForDelegate(Chooser),
                User = self,
            };

        public void Dispose() => GCHandle.FromIntPtr(self).Free();

        /// <summary>Throws what the caller's function threw, now that C has returned.</summary>
        internal void ThrowIfFailed()
        {
            if (failure != null)
            {
                ExceptionDispatchInfo.Capture(failure).Throw();
            }
        }

        [MonoPInvokeCallback(typeof(ChooseCall))]
        private static byte Choose(IntPtr user, IntPtr scene, IntPtr report, byte* fails)
        {
            var filter = (FindingFilter)GCHandle.FromIntPtr(user).Target;
            try
            {
                IReadOnlyList<Finding> findings = new AuditReport(report).Findings;
                for (int i = 0; i < findings.Count; i++)
                {
                    fails[i] = Convert.ToByte(filter.mustMend(findings[i]));
                }
                return 1;
            }
            catch (Exception thrown)
            {
                // To unwind through C would leak its memory, or end the process.
                filter.failure = thrown;
                return 0;
            }
        }
    }
}
