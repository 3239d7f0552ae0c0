using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using UnityEngine;
using static Overlap2d.Tests.Expect;

namespace Overlap2d.Tests
{
    /// <summary>
    /// What users' scenes and prefabs store. It may be added to, but never changed.
    /// </summary>
    internal static class FormatTests
    {
        private const string Events = "events:OverlapEvents";
        private const string Collider = Events + " world:OverlapWorld plane:OverlapPlane " +
            "pinned:Boolean sensor:Boolean weight:Single collidesWith:LayerMask reach:Single";

        private static string Package => Path.Combine(Program.Project, "bindings/unity/package");

        public static void FieldsKeepTheirNamesAndTypes()
        {
            List(Collider, FieldsOf(typeof(OverlapRect)));
            List(Collider + " center:Vector2 radius:Single", FieldsOf(typeof(OverlapCircle)));
            List(Collider + " center:Vector2 radii:Vector2", FieldsOf(typeof(OverlapEllipse)));
            List(Collider + " points:Vector2[]", FieldsOf(typeof(OverlapPolygon)));
            List(Collider + " points:Vector2[]", FieldsOf(typeof(OverlapEdge)));
            const string box = Collider + " fitRect:Boolean center:Vector2 size:Vector2";
            List(box, FieldsOf(typeof(OverlapCapsule)));
            List(box + " radius:Single", FieldsOf(typeof(OverlapRoundedRect)));
            List(
                Events + " mode:OverlapMode speed:Single speedUnit:OverlapSpeedUnit gap:Single " +
                "axes:PushAxes keepOnScreen:Boolean screenMargin:Single viewCamera:Camera " +
                "keepOrder:Boolean ride:Boolean effort:Single",
                FieldsOf(typeof(OverlapWorld)));
            List(
                "onEnter:UnityEvent`1 onStay:UnityEvent`1 onExit:UnityEvent`1 " +
                "onHidden:UnityEvent`1 onShown:UnityEvent`1",
                FieldsOf(typeof(OverlapEvents)));
        }

        // A field that a saved scene lacks keeps the value that it was made with.
        public static void FieldsThatOlderScenesLackStartAsThoseScenesBehaved()
        {
            Scenes.Play();
            OverlapWorld world = Scenes.MakeWorld(OverlapMode.Follow);
            That(world.Ride && !world.KeepOrder && world.Effort == 1, "a world that rides");
            Same(float.PositiveInfinity, Scenes.Disc("disc", 0).Reach);
        }

        public static void ChoicesKeepTheirNumbers()
        {
            List("XY=0 XZ=1", ValuesOf<OverlapPlane>());
            List("PushApart=0 Follow=1 EventsOnly=2", ValuesOf<OverlapMode>());
            List("SizesPerSecond=0 UnitsPerSecond=1 UnitsPerFrame=2", ValuesOf<OverlapSpeedUnit>());
            List(
                "Both=0 XOnly=1 YOnly=2 PlusX=3 MinusX=4 PlusY=5 MinusY=6", ValuesOf<PushAxes>());
        }

        // A scene names a script by its GUID, which is made from its path.
        public static void ScriptsKeepTheirPaths()
        {
            Type[] scripts = Array.FindAll(
                typeof(OverlapWorld).Assembly.GetTypes(),
                type => type.IsSubclassOf(typeof(MonoBehaviour)) && !type.IsAbstract);
            List(
                "OverlapCapsule OverlapCircle OverlapEdge OverlapEllipse OverlapPolygon " +
                "OverlapRect OverlapRoundedRect OverlapWorld",
                scripts.Select(type => type.Name)
                    .Where(name => File.Exists($"{Package}/Runtime/Components/{name}.cs"))
                    .OrderBy(name => name, StringComparer.Ordinal));
        }

        private static IEnumerable<string> ValuesOf<T>() =>
            Enum.GetValues(typeof(T)).Cast<object>().Select(value => $"{value}={(int)value}");

        private static IEnumerable<string> FieldsOf(Type type) =>
            type == null ? Array.Empty<string>()
            : FieldsOf(type.BaseType).Concat(type
                .GetFields(BindingFlags.DeclaredOnly | BindingFlags.Instance | BindingFlags.Public |
                    BindingFlags.NonPublic)
                .Where(field => field.IsPublic || field.IsDefined(typeof(SerializeField)))
                .Select(field => $"{field.Name}:{field.FieldType.Name}"));
    }
}
