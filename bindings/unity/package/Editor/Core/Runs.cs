namespace Overlap2d.Core
{
    /// <summary>Unity keeps all bone weights in one array, with a run for each vertex.</summary>
    internal static class Runs
    {
        internal static int[] StartsOf(byte[] counts)
        {
            int[] starts = new int[counts.Length];
            for (int i = 1; i < starts.Length; i++)
            {
                starts[i] = starts[i - 1] + counts[i - 1];
            }
            return starts;
        }
    }
}
