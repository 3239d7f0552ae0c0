using System;
using Overlap2d.Core;
using UnityEngine;
using UnityEngine.Events;

namespace Overlap2d
{
    /// <summary>The events of a collider, or of a world, which tells of each pair once.</summary>
    public abstract class OverlapEventSource : MonoBehaviour
    {
        private static readonly Action<Exception> Log = Debug.LogException;

        private readonly Handlers<OverlapContact>[] byPhase = new Handlers<OverlapContact>[3];

        [SerializeField] private OverlapEvents events = new OverlapEvents();

        private Handlers<OverlapCollider> hidden;
        private Handlers<OverlapCollider> shown;

        internal OverlapEventSource()
        {
        }

        /// <summary>In the first frame of an overlap.</summary>
        public event Action<OverlapContact> Entered
        {
            add => byPhase[(int)ContactPhase.Begin].Add(value);
            remove => byPhase[(int)ContactPhase.Begin].Remove(value);
        }

        /// <summary>In each later frame.</summary>
        public event Action<OverlapContact> Stayed
        {
            add => byPhase[(int)ContactPhase.Stay].Add(value);
            remove => byPhase[(int)ContactPhase.Stay].Remove(value);
        }

        /// <summary>Once for each entry, also when the other is disabled or destroyed.</summary>
        public event Action<OverlapContact> Exited
        {
            add => byPhase[(int)ContactPhase.End].Add(value);
            remove => byPhase[(int)ContactPhase.End].Remove(value);
        }

        /// <summary>When a collider has lost its room, and should no longer be drawn.</summary>
        public event Action<OverlapCollider> Hidden
        {
            add => hidden.Add(value);
            remove => hidden.Remove(value);
        }

        /// <summary>When one that was hidden has room again.</summary>
        public event Action<OverlapCollider> Shown
        {
            add => shown.Add(value);
            remove => shown.Remove(value);
        }

        /// <summary>The same events, as the Inspector shows them.</summary>
        public OverlapEvents Events => events;

        /// <summary>What a handler throws is logged, and stops nothing else.</summary>
        internal void Raise(ContactPhase phase, Meeting meeting)
        {
            if (this == null)
            {
                return;
            }
            var contact = new OverlapContact(
                OverlapCollider.Of(meeting.A), OverlapCollider.Of(meeting.B),
                meeting.Normal.ToVector2(), (float)meeting.Depth);
            byPhase[(int)phase].Raise(contact, Log);
            Raise(
                phase == ContactPhase.Begin ? Events.OnEnter
                    : phase == ContactPhase.Stay ? Events.OnStay : Events.OnExit,
                contact);
        }

        internal void RaiseRoom(OverlapCollider collider, bool isHidden)
        {
            if (this != null)
            {
                (isHidden ? hidden : shown).Raise(collider, Log);
                Raise(isHidden ? Events.OnHidden : Events.OnShown, collider);
            }
        }

        private static void Raise<T>(UnityEvent<T> listeners, T argument)
        {
            try
            {
                listeners.Invoke(argument);
            }
            catch (Exception thrown)
            {
                Log(thrown);
            }
        }
    }
}
