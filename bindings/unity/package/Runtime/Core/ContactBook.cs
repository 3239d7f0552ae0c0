using System;
using System.Collections.Generic;

namespace Overlap2d.Core
{
    internal delegate void Audience(ContactPhase phase, Meeting meeting);

    /// <summary>Two meetings are equal if they are of one pair, in either order.</summary>
    internal readonly struct Meeting : IEquatable<Meeting>
    {
        internal readonly Actor A;
        internal readonly Actor B;

        /// <summary>The way out for A.</summary>
        internal readonly Vec2 Normal;
        internal readonly double Depth;

        internal Meeting(Actor a, Actor b, Vec2 normal = default(Vec2), double depth = 0)
        {
            A = a;
            B = b;
            Normal = normal;
            Depth = depth;
        }

        internal Meeting Reversed => new Meeting(B, A, -Normal, Depth);

        public bool Equals(Meeting other) =>
            (A == other.A && B == other.B) || (A == other.B && B == other.A);

        public override bool Equals(object obj) => obj is Meeting && Equals((Meeting)obj);
        public override int GetHashCode() => A.GetHashCode() ^ B.GetHashCode();
    }

    /// <summary>
    /// Turns each frame's meetings into events, with one end for every beginning.
    /// </summary>
    internal sealed class ContactBook
    {
        private readonly List<Meeting> noted = new List<Meeting>();
        private readonly Dictionary<Meeting, int> notedAt = new Dictionary<Meeting, int>();
        private readonly List<Meeting> open = new List<Meeting>();
        private readonly HashSet<Meeting> openSet = new HashSet<Meeting>();
        private Audience audience;

        internal ContactBook(Audience audience)
        {
            this.audience = audience;
        }

        /// <summary>An edge may meet a collider in several segments. The deepest counts.</summary>
        internal void Note(Meeting meeting)
        {
            if (!notedAt.TryGetValue(meeting, out int place))
            {
                notedAt.Add(meeting, noted.Count);
                noted.Add(meeting);
            }
            else if (meeting.Depth > noted[place].Depth)
            {
                noted[place] = meeting;
            }
        }

        /// <summary>
        /// Ends the meetings not noted since the last call, then tells of the rest.
        /// </summary>
        internal void Announce()
        {
            foreach (Meeting meeting in open)
            {
                if (!notedAt.ContainsKey(meeting))
                {
                    openSet.Remove(meeting);
                    Tell(ContactPhase.End, new Meeting(meeting.A, meeting.B), -1);
                }
            }
            open.Clear();
            foreach (Meeting meeting in noted)
            {
                // An earlier handler may have done away with one: a bullet hits only once.
                bool live = meeting.A.Puppet.IsLive && meeting.B.Puppet.IsLive;
                if (live)
                {
                    bool begins = openSet.Add(meeting);
                    Tell(begins ? ContactPhase.Begin : ContactPhase.Stay, meeting, begins ? 1 : 0);
                }
                if (live || openSet.Contains(meeting))
                {
                    open.Add(meeting);
                }
            }
            noted.Clear();
            notedAt.Clear();
        }

        /// <summary>Ends the open meetings, and tells nobody.</summary>
        internal void Abandon()
        {
            audience = null;
            Announce();
        }

        private void Tell(ContactPhase phase, Meeting meeting, int countChange)
        {
            meeting.A.ContactCount += countChange;
            meeting.B.ContactCount += countChange;
            audience?.Invoke(phase, meeting);
        }
    }
}
