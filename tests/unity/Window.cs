using System;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEditor;
using UnityEngine;
using static Overlap2d.Tests.Expect;
using static Overlap2d.Tests.Scenes;

namespace Overlap2d.Tests
{
    /// <summary>Drives the audit window as a user would.</summary>
    internal static class Window
    {
        internal static void Open()
        {
            Play(false);
            Handles.Drawn.Clear();
            LightmapSettings.lightProbes = null;
            Lightmapping.Settings = null;
            AssetDatabase.Clear();
            Undo.Clear();
            SceneView.lastActiveSceneView = new SceneView();
            EditorHooks.Call<MenuItem>();
            Click("Show notes");
        }

        internal static void Click(string control)
        {
            Action draw = EditorWindow.Opened.Message("OnGUI");
            GUILayout.Click = control;
            if (Regex.IsMatch(control, "^(Audit|Mend)"))
            {
                Throws<ExitGUIException>("", draw);
            }
            else
            {
                draw();
            }
            Same(null, GUILayout.Click);
            GUILayout.Shown.Clear();
            draw();
        }

        internal static string[] Rows() => GUILayout.Shown.Where(text => text.Contains('\n'))
            .Select(text => text.Split('.')[0]).ToArray();

        internal static void Finds(string expected, string button = "Audit Scene")
        {
            Click(button);
            List(expected, Rows());
            // A check that failed as a whole names no object.
            List("", GUILayout.Shown.Where(text => Regex.IsMatch(text, "^Not checked: \\w")));
        }

        internal static void Says(string words) => That(
            GUILayout.Shown.Exists(text => text.Contains(words)),
            $"{words} in {string.Join("|", GUILayout.Shown)}");

        internal static void IsFramed(float left, float bottom, float right, float top)
        {
            Bounds box = SceneView.lastActiveSceneView.Framed.Value;
            IsAt(left, bottom, box.min, 1e-3);
            IsAt(right, top, box.max, 1e-3);
        }
    }
}
