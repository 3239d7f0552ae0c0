using System;

namespace Overlap2d
{
    /// <summary>C's later statuses come only of a progress hook or a file.</summary>
    public enum ErrorKind
    {
        /// <summary>An index out of range, or an unusable option.</summary>
        Argument = 1,
        /// <summary>NaN or infinity.</summary>
        NotFinite = 2,
        Memory = 3,
        /// <summary>More input, or a larger value, than the call can take.</summary>
        Limit = 4,
        /// <summary>A negative size, or rings that do not make a polygon.</summary>
        Shape = 5,
        /// <summary>A body that has been removed, or never was.</summary>
        Stale = 6,
    }

    /// <summary>The library refused a call. The message is the library's own.</summary>
    public sealed class Overlap2dException : Exception
    {
        internal Overlap2dException(ErrorKind kind, string message) : base(message)
        {
            Kind = kind;
        }

        public ErrorKind Kind { get; }
    }
}
