using System;

namespace Overlap2d
{
    public enum PushAxes
    {
        Both = 0,
        XOnly = 1,
        YOnly = 2,
        /// <summary>This and the next three go one way only from home, to stack.</summary>
        PlusX = 3,
        MinusX = 4,
        PlusY = 5,
        MinusY = 6,
    }

    /// <summary>Keep one, and change it as needed, so that a frame makes no garbage.</summary>
    public sealed class PushOptions
    {
        internal NativePushOptions Values = NativePushOptions.Defaults();

        /// <summary>The least distance between bodies; 0.</summary>
        public double Gap { get => Values.Gap; set => Values.Gap = value; }

        /// <summary>A corner of the bounds that free bodies stay within; minus infinity.</summary>
        public Vec2 Low { get => Values.Low; set => Values.Low = value; }

        /// <summary>The opposite corner; infinity.</summary>
        public Vec2 High { get => Values.High; set => Values.High = value; }

        /// <summary>Along which bodies are pushed; both.</summary>
        public PushAxes Axes { get => Values.Axes; set => Values.Axes = value; }

        /// <summary>The farthest that Step or Follow moves a body; 1.</summary>
        public double MaxStep { get => Values.MaxStep; set => Values.MaxStep = value; }

        /// <summary>Scales the bound on the work of one Step or Follow; 1.</summary>
        public double Effort { get => Values.Effort; set => Values.Effort = value; }

        /// <summary>
        /// In Follow, a body moves with its home at any speed, and MaxStep limits only its moving
        /// aside; false.
        /// </summary>
        public bool Ride { get => Values.Ride != 0; set => Values.Ride = Convert.ToByte(value); }

        /// <summary>On a locked axis, bodies keep the order of their homes; false.</summary>
        public bool KeepOrder
        {
            get => Values.KeepOrder != 0;
            set => Values.KeepOrder = Convert.ToByte(value);
        }
    }

    public readonly struct PushResult
    {
        internal PushResult(NativePushResult native)
        {
            UnplacedCount = (int)native.UnplacedCount;
            MovedCount = (int)native.MovedCount;
            Settled = native.Settled != 0;
        }

        /// <summary>Of bodies with no room. The others pass through them.</summary>
        public int UnplacedCount { get; }

        public int MovedCount { get; }

        /// <summary>All other bodies are clear, and stay still until something changes.</summary>
        public bool Settled { get; }
    }
}
