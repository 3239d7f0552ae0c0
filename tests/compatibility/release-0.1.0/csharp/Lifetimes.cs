using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Overlap2d
{
    /// <summary>Owns a native object, and keeps alive the polygons that it points to.</summary>
    internal sealed class OwnedHandle : SafeHandle
    {
        private readonly Action<IntPtr> free;
        private Dictionary<ulong, Polygon> kept;

        internal OwnedHandle(IntPtr owned, Action<IntPtr> free) : base(IntPtr.Zero, true)
        {
            this.free = free;
            SetHandle(owned);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        internal Polygon Kept(ulong key) =>
            kept != null && kept.TryGetValue(key, out Polygon polygon) ? polygon : null;

        /// <summary>Holds a polygon, or none, in place of the one held under the key.</summary>
        internal void Keep(ulong key, Polygon polygon)
        {
            Polygon old = Kept(key);
            if (polygon != null)
            {
                bool added = false;
                polygon.Handle.DangerousAddRef(ref added);
                kept = kept ?? new Dictionary<ulong, Polygon>();
                kept[key] = polygon;
            }
            else
            {
                kept?.Remove(key);
            }
            old?.Handle.DangerousRelease();
        }

        // The counts of references make this safe in whatever order finalizers run.
        protected override bool ReleaseHandle()
        {
            free(handle);
            if (kept != null)
            {
                foreach (Polygon polygon in kept.Values)
                {
                    polygon.Handle.DangerousRelease();
                }
                kept = null;
            }
            return true;
        }
    }

    /// <summary>Until it is disposed, neither Dispose nor the collector frees a handle.</summary>
    internal readonly struct Loan : IDisposable
    {
        private readonly SafeHandle handle;

        internal Loan(SafeHandle handleOrNull)
        {
            bool added = false;
            handleOrNull?.DangerousAddRef(ref added);
            handle = handleOrNull;
        }

        public void Dispose() => handle?.DangerousRelease();
    }

    /// <summary>Holds an array still. `fixed` cannot, for a generic or unknown element.</summary>
    internal readonly struct Pin : IDisposable
    {
        private readonly GCHandle handle;

        internal Pin(Array arrayOrNull)
        {
            handle = GCHandle.Alloc(arrayOrNull, GCHandleType.Pinned);
            Address = arrayOrNull == null ? IntPtr.Zero : handle.AddrOfPinnedObject();
        }

        internal IntPtr Address { get; }

        public void Dispose() => handle.Free();
    }
}
