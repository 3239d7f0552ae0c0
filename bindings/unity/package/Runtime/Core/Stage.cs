using System;
using System.Collections.Generic;

namespace Overlap2d.Core
{
    /// <summary>
    /// One world. Each frame it is shown all its colliders and then advanced; those not shown have
    /// left. Events are raised last, from lists of their own, so handlers cannot upset it.
    /// </summary>
    internal sealed class Stage : IDisposable
    {
        private readonly List<Space> spaces = new List<Space>();
        private readonly Dictionary<SpaceKey, Space> byKey = new Dictionary<SpaceKey, Space>();
        private readonly List<Actor> untold = new List<Actor>();
        private readonly Action<Actor> tellOfRoom;

        internal Stage(Audience audience, Action<Actor> tellOfRoom = null)
        {
            this.tellOfRoom = tellOfRoom;
            Book = new ContactBook(audience);
        }

        internal ContactBook Book { get; }
        internal bool IsSettled { get; private set; }

        public void Dispose()
        {
            foreach (Space space in spaces)
            {
                space.Dispose();
            }
            spaces.Clear();
            byKey.Clear();
        }

        internal void See(Actor actor, ref Reading reading)
        {
            if (!byKey.TryGetValue(reading.Space, out Space space))
            {
                space = new Space(reading.Space);
                spaces.Add(space);
                byKey.Add(space.Key, space);
            }
            space.See(actor, ref reading);
        }

        internal Space Find(SpaceKey key) => byKey.TryGetValue(key, out Space space) ? space : null;

        /// <summary>In place of Advance: takes in what it was shown, for queries.</summary>
        internal void Load(Rules rules)
        {
            DropUnseen();
            foreach (Space space in spaces)
            {
                space.Load(rules);
            }
        }

        /// <summary>Moves the colliders, then raises the events.</summary>
        internal void Advance(Rules rules)
        {
            DropUnseen();
            IsSettled = true;
            untold.Clear();
            foreach (Space space in spaces)
            {
                IsSettled &= space.Advance(rules, Book);
                space.ListUntold(untold);
            }
            Book.Announce();
            foreach (Actor actor in untold)
            {
                // An earlier handler may have disabled it, or the world.
                if (actor.Puppet.IsLive && actor.Member != null)
                {
                    actor.IsHidden = actor.IsUnplaced;
                    tellOfRoom?.Invoke(actor);
                }
            }
        }

        private void DropUnseen()
        {
            for (int i = spaces.Count - 1; i >= 0; i--)
            {
                spaces[i].DropUnseen();
                if (spaces[i].IsEmpty)
                {
                    spaces[i].Dispose();
                    byKey.Remove(spaces[i].Key);
                    spaces.RemoveAt(i);
                }
            }
        }
    }
}
