using UnityEngine;
using UnityEngine.UI;

namespace Overlap2d.Samples
{
    /// <summary>
    /// Nameplates that stay near their walkers, clear of each other and on screen.
    /// </summary>
    [AddComponentMenu("Overlap2d/Samples/Nameplates")]
    public sealed class Nameplates : MonoBehaviour
    {
        private const int Count = 12;

        private readonly Image[] walkers = new Image[Count];
        private readonly Image[] plates = new Image[Count];
        private SampleScreen screen;

        private static void Draw(Component plate, bool drawn)
        {
            foreach (Graphic graphic in plate.GetComponentsInChildren<Graphic>(true))
            {
                graphic.enabled = drawn;
            }
        }

        private void Start()
        {
            screen = new SampleScreen(transform);
            screen.LookFrom(new Vector3(0, 7, -10), 35);
            screen.Caption.text =
                "The script puts each plate over its walker. The world does the rest.";
            OverlapWorld world = gameObject.AddComponent<OverlapWorld>();
            world.Mode = OverlapMode.Follow;
            world.Gap = 3;
            world.KeepOnScreen = true;
            // A hidden plate stays in the world, so that it can be given room again.
            world.Hidden += plate => Draw(plate, false);
            world.Shown += plate => Draw(plate, true);
            for (int i = 0; i < Count; i++)
            {
                walkers[i] = screen.Box($"Walker {i}", Vector2.zero, new Vector2(10, 18));
                plates[i] = screen.Box($"Plate {i}", Vector2.zero, new Vector2(96, 26));
                plates[i].color = walkers[i].color = Color.HSVToRGB((float)i / Count, 0.45f, 1);
                SampleScreen.Label(plates[i], $"Walker {i}");
                plates[i].gameObject.AddComponent<OverlapRect>().Reach = 90;
            }
        }

        private void LateUpdate()
        {
            for (int i = 0; i < Count; i++)
            {
                float radius = 1.5f + (i % 4);
                float angle = (2.4f * i) + (Time.time * (i % 2 == 0 ? 1 : -1) / radius);
                Vector3 feet = new Vector3(Mathf.Cos(angle), 0, Mathf.Sin(angle)) * radius;
                Vector3 pixel = screen.Camera.WorldToScreenPoint(feet);

                // On an overlay canvas, a position is a pixel.
                walkers[i].transform.position = new Vector3(pixel.x, pixel.y, 0);
                plates[i].transform.position = new Vector3(pixel.x, pixel.y + 26, 0);
            }
        }
    }
}
