using System;
using System.Collections.Generic;

namespace Overlap2d.Core
{
    internal static class Caches
    {
        /// <summary>The key's value, which is made the first time.</summary>
        internal static TValue Obtain<TKey, TValue>(
            this Dictionary<TKey, TValue> cache, TKey key, Func<TKey, TValue> make) =>
            cache.TryGetValue(key, out TValue known) ? known : cache[key] = make(key);
    }
}
