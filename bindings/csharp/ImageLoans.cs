using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Overlap2d
{
    /// <summary>Lends images to C, and holds each still until it is released.</summary>
    internal sealed unsafe class ImageLoans : IDisposable
    {
        // IL2CPP can call back only a static method. These fields keep the thunks alive.
        private static readonly LoadCall Loader = Load;
        private static readonly ReleaseCall Releaser = Release;

        private readonly Func<int, AuditImage> load;
        private readonly List<Pin> lent = new List<Pin>();
        private readonly IntPtr self;
        private Exception failure;

        internal ImageLoans(Func<int, AuditImage> loadOrNull)
        {
            load = loadOrNull;
            self = GCHandle.ToIntPtr(GCHandle.Alloc(this));
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte LoadCall(IntPtr user, int image, NativeImage* loaded);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void ReleaseCall(IntPtr user, NativeImage* image);

        internal NativeImageSource Source => load == null ? default(NativeImageSource)
            : new NativeImageSource
            {
                Load = Marshal.GetFunctionPointerForDelegate(Loader),
                Release = Marshal.GetFunctionPointerForDelegate(Releaser),
                User = self,
            };

        public void Dispose()
        {
            lent.ForEach(pin => pin.Dispose());
            GCHandle.FromIntPtr(self).Free();
        }

        /// <summary>Throws what the caller's function threw, now that C has returned.</summary>
        internal void ThrowIfFailed()
        {
            if (failure != null)
            {
                ExceptionDispatchInfo.Capture(failure).Throw();
            }
        }

        private static ImageLoans Of(IntPtr user) => (ImageLoans)GCHandle.FromIntPtr(user).Target;

        [MonoPInvokeCallback(typeof(LoadCall))]
        private static byte Load(IntPtr user, int image, NativeImage* loaded)
        {
            ImageLoans loans = Of(user);
            try
            {
                return Convert.ToByte(loans.failure == null && loans.Lend(image, loaded));
            }
            catch (Exception thrown)
            {
                // To unwind through C would leak its memory, or end the process.
                loans.failure = thrown;
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(ReleaseCall))]
        private static void Release(IntPtr user, NativeImage* image)
        {
            List<Pin> lent = Of(user).lent;
            for (int i = lent.Count - 1; i >= 0; i--)
            {
                if (lent[i].Address == image->Pixels)
                {
                    lent[i].Dispose();
                    lent.RemoveAt(i);
                    return;
                }
            }
        }

        private bool Lend(int number, NativeImage* loaded)
        {
            AuditImage image = load(number);
            if (image == null)
            {
                return false;
            }
            var pin = new Pin(image.Pixels);
            lent.Add(pin);
            loaded->Width = image.Width;
            loaded->Height = image.Height;
            loaded->Pixels = pin.Address;
            return true;
        }
    }

    /// <summary>Ahead-of-time compilers know this by its name alone.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type signature)
        {
            Signature = signature;
        }

        public Type Signature { get; }
    }
}
