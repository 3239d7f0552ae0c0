namespace Overlap2d.Core
{
    /// <summary>The engine's side of a collider.</summary>
    internal interface IPuppet
    {
        /// <summary>Neither disabled nor destroyed.</summary>
        bool IsLive { get; }

        /// <summary>Returns the position as the engine has rounded it.</summary>
        Vec3 Store(Vec3 position);

        Room MeasureRoom();
        void Complain(string fault);
    }

    /// <summary>
    /// What is remembered of a collider for all its life, in a world or out of it.
    /// </summary>
    internal sealed class Actor
    {
        private bool seen;

        internal Actor(IPuppet puppet)
        {
            Puppet = puppet;
        }

        internal IPuppet Puppet { get; }

        /// <summary>The stored position as last read or written.</summary>
        internal Vec3 Stored { get; private set; }

        /// <summary>The stored position as something else last set it.</summary>
        internal Vec3 Home { get; private set; }

        internal string Fault { get; private set; }
        internal int ContactCount { get; set; }
        internal bool IsUnplaced { get; set; }

        /// <summary>It was last told that it has no room.</summary>
        internal bool IsHidden { get; set; }

        /// <summary>Null while it is in no space.</summary>
        internal Member Member { get; set; }

        /// <summary>
        /// Each axis counts by itself: a script that sets only x writes back the y that it was
        /// pushed to, and does not mean that as its home.
        /// </summary>
        internal void Observe(Vec3 stored)
        {
            Home = !seen ? stored : new Vec3(
                stored.X == Stored.X ? Home.X : stored.X,
                stored.Y == Stored.Y ? Home.Y : stored.Y,
                stored.Z == Stored.Z ? Home.Z : stored.Z);
            Stored = stored;
            seen = true;
        }

        internal void Displace(Vec3 position) => Stored = Puppet.Store(position);

        internal void Resettle(Vec3 position)
        {
            Displace(position);
            ForgetHome();
            seen = true;
        }

        internal void ForgetHome() => Home = Stored;

        /// <summary>
        /// Complains when a fault begins, and not again until it has been mended.
        /// </summary>
        internal void SetFault(string faultOrNull)
        {
            if (faultOrNull != null && Fault == null)
            {
                Puppet.Complain(faultOrNull);
            }
            Fault = faultOrNull;
        }
    }
}
