using UnityEngine;
using UnityEngine.UI;

namespace Overlap2d.Samples
{
    /// <summary>A card that slides along a wall, and drops into the slot it covers most.</summary>
    [AddComponentMenu("Overlap2d/Samples/Drop Targets")]
    public sealed class DropTargets : MonoBehaviour
    {
        private const string Prompt = "Drag the card round the wall, and onto a slot.";

        private void Start()
        {
            var screen = new SampleScreen(transform);
            screen.Caption.text = Prompt;
            gameObject.AddComponent<OverlapWorld>().Mode = OverlapMode.EventsOnly;
            for (int i = 0; i < 3; i++)
            {
                var at = new Vector2((i - 1) * 110, 130);
                Image slot = screen.Box($"Slot {i + 1}", at, new Vector2(100, 120));
                slot.gameObject.AddComponent<OverlapRect>().Sensor = true;
            }
            Image wall = screen.Box("Wall", Vector2.zero, new Vector2(300, 10));
            wall.color = Color.black;
            wall.gameObject.AddComponent<OverlapRect>();

            Image image = screen.Box("Card", new Vector2(0, -130), new Vector2(80, 100));
            image.color = Color.green;
            OverlapRoundedRect card = image.gameObject.AddComponent<OverlapRoundedRect>();
            card.Radius = 8;
            SampleDrag drag = image.gameObject.AddComponent<SampleDrag>();
            drag.Dragged += pointer =>
            {
                // This canvas has no scaler, so its units are the pointer's pixels.
                card.MoveAndSlide(pointer.delta);
                OverlapCollider slot = card.FindMostCovered();
                screen.Caption.text = slot == null ? Prompt
                    : $"{slot.name}: {card.GetSharedArea(slot):0} square pixels";
            };
            drag.Ended += pointer =>
            {
                OverlapCollider slot = card.FindMostCovered();
                if (slot != null)
                {
                    card.Home = slot.Home;
                }
            };
        }
    }
}
