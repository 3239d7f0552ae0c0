using static Overlap2d.Native;

namespace Overlap2d
{
    /// <summary>Facts about the native library that is loaded.</summary>
    public static class Library
    {
        public static string Version => Text(ov2_version());

        /// <summary>The kernel that batches use on this CPU, such as "avx2".</summary>
        public static string Kernel => Text(ov2_kernel_name());
    }
}
