using System;
using System.Collections.Generic;

namespace Overlap2d.Core
{
    /// <summary>The colliders of a world that can meet one another.</summary>
    internal sealed class Space : IDisposable
    {
        private readonly World world = new World();
        private readonly PushOptions options = new PushOptions();
        private readonly List<Member> members = new List<Member>();
        private readonly Dictionary<Actor, Member> byActor = new Dictionary<Actor, Member>();
        private readonly Dictionary<ulong, Member> byId = new Dictionary<ulong, Member>();
        private readonly List<Contact> found = new List<Contact>();
        private readonly List<Body> unplaced = new List<Body>();
        private readonly List<Member> free = new List<Member>();
        private readonly List<Member> nested = new List<Member>();
        private Body[] freeBodies = Array.Empty<Body>();
        private Vec2[] points = Array.Empty<Vec2>();
        private ulong lastId;

        internal Space(SpaceKey key)
        {
            Key = key;
            Probe = new Probe(this, world);
        }

        internal SpaceKey Key { get; }
        internal Probe Probe { get; }
        internal bool IsEmpty => members.Count == 0;
        internal double Unit { get; private set; }

        public void Dispose()
        {
            foreach (Member member in members)
            {
                member.Dispose();
            }
            members.Clear();
            world.Dispose();
        }

        internal void See(Actor actor, ref Reading reading)
        {
            if (!byActor.TryGetValue(actor, out Member member))
            {
                member = new Member(actor, ++lastId, world);
                members.Add(member);
                byActor.Add(actor, member);
                byId.Add(member.Id, member);
            }
            member.Reading = reading;
            member.WasSeen = true;
        }

        internal void DropUnseen()
        {
            int kept = 0;
            for (int i = 0; i < members.Count; i++)
            {
                Member member = members[i];
                if (member.WasSeen)
                {
                    members[kept++] = member;
                }
                else
                {
                    member.Dispose();
                    byActor.Remove(member.Actor);
                    byId.Remove(member.Id);
                }
                member.WasSeen = false;
            }
            members.RemoveRange(kept, members.Count - kept);
        }

        /// <summary>Brings the bodies up to date, and pushes none.</summary>
        internal Room Load(Rules rules)
        {
            Room room = members[0].Actor.Puppet.MeasureRoom();
            Unit = room.Unit;
            nested.Clear();
            foreach (Member member in members)
            {
                member.Load(rules, Unit, IsCarried(member));
                if (member.Reading.Above != null)
                {
                    nested.Add(member);
                }
            }
            return room;
        }

        /// <summary>The same for one. Returns null if it is not in this space.</summary>
        internal Member Reload(Actor actor, ref Reading reading, Rules rules)
        {
            if (byActor.TryGetValue(actor, out Member member))
            {
                member.Reading = reading;
                member.Load(rules, Unit, IsCarried(member));
            }
            return member;
        }

        internal Member MemberOf(Actor actor) => byActor[actor];
        internal Member MemberOf(Body body) => byId[world.Get(body).User];

        /// <summary>Whether the other is itself, goes along with it, or carries it.</summary>
        internal bool AreKin(Member member, Member other)
        {
            Member up = other;
            while (up != null && up != member)
            {
                up = ParentOf(up);
            }
            return up != null || IsCarried(member, other);
        }

        internal void ListSolidKin(Member member, List<Member> kin)
        {
            kin.Clear();
            foreach (Member other in nested)
            {
                if (other != member && !other.IsSensor && AreKin(member, other))
                {
                    kin.Add(other);
                }
            }
            for (Member up = ParentOf(member); up != null; up = ParentOf(up))
            {
                if (!up.IsSensor && IsCarried(member, up))
                {
                    kin.Add(up);
                }
            }
        }

        /// <summary>Returns whether all are at rest.</summary>
        internal bool Advance(Rules rules, ContactBook book)
        {
            Room room = Load(rules);
            foreach (Member member in members)
            {
                member.IsFresh = member.Actor.IsUnplaced = false;
            }
            // An overlap that one step mends is a contact; homes that overlap are not.
            bool settled = !rules.Follows || Push(rules, room);
            ListContacts(book, room.Unit);
            return rules.Pushes && !rules.Follows ? Push(rules, room) : settled;
        }

        /// <summary>Adds those that have lost or found room, and have yet to be told.</summary>
        internal void ListUntold(List<Actor> untold)
        {
            foreach (Member member in members)
            {
                if (member.TakesPart && member.Actor.IsUnplaced != member.Actor.IsHidden)
                {
                    untold.Add(member.Actor);
                }
            }
        }

        private Member ParentOf(Member member) => member.Reading.Above != null &&
            byActor.TryGetValue(member.Reading.Above, out Member above) ? above : null;

        /// <summary>
        /// Whether a parent that can be pushed (that one, if given) takes the member along. To
        /// push the two apart would move both for ever.
        /// </summary>
        private bool IsCarried(Member member, Member by = null)
        {
            for (Member above = ParentOf(member); above != null; above = ParentOf(above))
            {
                Traits traits = above.Reading.Traits;
                if ((by == null || by == above) &&
                    traits.CanBePushed && traits.Meets(member.Reading.Traits))
                {
                    return true;
                }
            }
            return false;
        }

        private bool Push(Rules rules, Room room)
        {
            ListFree();
            if (rules.Follows)
            {
                world.SetHomes(freeBodies, points, free.Count);
            }
            rules.Fill(options, room);
            PushResult result = rules.Follows ? world.Follow(options, unplaced)
                : world.Step(options, unplaced);
            foreach (Body body in unplaced)
            {
                MemberOf(body).Actor.IsUnplaced = true;
            }
            world.PositionsOf(freeBodies, points, free.Count);
            for (int i = 0; i < free.Count; i++)
            {
                free[i].Show(points[i]);
            }
            return result.Settled;
        }

        /// <summary>Gathers those that can be pushed, with their bodies and homes.</summary>
        private void ListFree()
        {
            if (points.Length < members.Count)
            {
                freeBodies = new Body[members.Capacity];
                points = new Vec2[members.Capacity];
            }
            free.Clear();
            foreach (Member member in members)
            {
                if (member.IsFree)
                {
                    freeBodies[free.Count] = member.Body;
                    points[free.Count] = member.Home;
                    free.Add(member);
                }
            }
        }

        private void ListContacts(ContactBook book, double unit)
        {
            world.Update(found);
            foreach (Contact contact in found)
            {
                // The segments of one edge may cross.
                if (contact.Phase == ContactPhase.End || contact.UserA == contact.UserB)
                {
                    continue;
                }
                Member a = byId[contact.UserA], b = byId[contact.UserB];
                if (contact.Depth > a.Noise + b.Noise && !IsCarried(a, b) && !IsCarried(b, a))
                {
                    book.Note(new Meeting(a.Actor, b.Actor, contact.Normal, contact.Depth / unit));
                }
            }
        }
    }
}
