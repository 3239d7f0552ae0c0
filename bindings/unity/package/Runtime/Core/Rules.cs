namespace Overlap2d.Core
{
    /// <summary>
    /// A world's settings for one frame. Numbers out of range count as the nearest.
    /// </summary>
    internal struct Rules
    {
        // After a hitch, bodies would otherwise leap.
        private const double LongestFrame = 0.1;
        private const double Farthest = 1e20;

        // The library refuses an effort of 0.
        private const double LeastEffort = 0.01;

        internal bool Pushes;
        internal bool Follows;
        internal double Speed;
        internal bool SpeedIsInSizes;
        internal bool SpeedIsPerFrame;
        internal double Seconds;
        internal double Gap;
        internal PushAxes Axes;
        internal bool KeepsOrder;
        internal bool Rides;
        internal double Effort;
        internal bool Bounded;
        internal double Margin;

        /// <summary>Only Follow has homes to stay near.</summary>
        internal double ReachOf(double given, double unit) => Follows && given < Farthest
            ? Vectors.Clamp(given * unit, 0, Farthest) : double.PositiveInfinity;

        internal void Fill(PushOptions options, Room room)
        {
            options.Gap = Vectors.Clamp(Gap, 0, Farthest) * room.Unit;
            options.Axes = Axes;
            options.KeepOrder = KeepsOrder;
            options.Ride = Rides;
            options.Effort = Vectors.Clamp(Effort, LeastEffort, double.PositiveInfinity);
            options.MaxStep = Vectors.Clamp(Speed, 0, Farthest) *
                (SpeedIsPerFrame ? 1 : Vectors.Clamp(Seconds, 0, LongestFrame)) *
                (SpeedIsInSizes ? 1 : room.Unit);
            Room walls = Bounded && room.IsUsable
                ? room.Shrunk(Vectors.Clamp(Margin, -Farthest, Farthest) * room.Unit)
                : Room.Boundless;
            options.Low = walls.Low;
            options.High = walls.High;
        }
    }
}
