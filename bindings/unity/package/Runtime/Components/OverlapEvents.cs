using System;
using UnityEngine;
using UnityEngine.Events;

namespace Overlap2d
{
    /// <summary>The events that the Inspector shows, under one foldout.</summary>
    [Serializable]
    public sealed class OverlapEvents
    {
        [SerializeField]
        private UnityEvent<OverlapContact> onEnter = new UnityEvent<OverlapContact>();

        [SerializeField]
        private UnityEvent<OverlapContact> onStay = new UnityEvent<OverlapContact>();

        [SerializeField]
        private UnityEvent<OverlapContact> onExit = new UnityEvent<OverlapContact>();

        [SerializeField]
        private UnityEvent<OverlapCollider> onHidden = new UnityEvent<OverlapCollider>();

        [SerializeField]
        private UnityEvent<OverlapCollider> onShown = new UnityEvent<OverlapCollider>();

        public UnityEvent<OverlapContact> OnEnter => onEnter;
        public UnityEvent<OverlapContact> OnStay => onStay;
        public UnityEvent<OverlapContact> OnExit => onExit;
        public UnityEvent<OverlapCollider> OnHidden => onHidden;
        public UnityEvent<OverlapCollider> OnShown => onShown;
    }
}
