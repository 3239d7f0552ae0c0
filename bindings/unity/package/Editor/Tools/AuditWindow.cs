using System;
using System.Collections.Generic;
using System.Linq;
using Overlap2d.Core;
using UnityEditor;
using UnityEngine;

namespace Overlap2d.Editing
{
    /// <summary>Lists UV overlap and z-fighting, and shows a finding in the Scene view.</summary>
    internal sealed class AuditWindow : EditorWindow
    {
        // IMGUI lays out every row, seen or not.
        private const int RowsAtOnce = 100;
        private const int MostTrianglesDrawn = 20000;

        [SerializeField] private bool zFighting = true;
        [SerializeField] private bool textureUvs = true;
        [SerializeField] private bool acrossMeshes;
        [SerializeField] private bool lightmapUvs = true;
        [SerializeField] private float texelsPerUnit = 40;
        [SerializeField] private bool showNotes;
        [SerializeField] private bool strict;
        [SerializeField] private bool renderProfile;
        [SerializeField] private bool doubleSided;
        [SerializeField] private bool hasGround;
        [SerializeField] private float ground;

        private Inspection inspection;
        private Vector2 scroll;
        private int rows;
        [NonSerialized] private Vector3[] edgesToChange, edgesToKeep;

        [MenuItem("Window/Analysis/Overlap Audit")]
        private static void Open() => GetWindow<AuditWindow>("Overlap Audit");

        private void OnEnable() => SceneView.duringSceneGui += DrawEdges;
        private void OnDisable() => SceneView.duringSceneGui -= DrawEdges;

        private void OnGUI()
        {
            zFighting = EditorGUILayout.ToggleLeft("Z-fighting", zFighting);
            doubleSided = EditorGUILayout.ToggleLeft("Every face is double-sided", doubleSided);
            hasGround = EditorGUILayout.ToggleLeft("Add an endless ground", hasGround);
            ground = EditorGUILayout.FloatField("Ground Y", ground);
            textureUvs = EditorGUILayout.ToggleLeft("Texture UVs", textureUvs);
            acrossMeshes = EditorGUILayout.ToggleLeft(
                "Compare the UVs of meshes that share a material", acrossMeshes);
            renderProfile = EditorGUILayout.ToggleLeft(
                "Render profile: UV errors only under occlusion maps", renderProfile);
            lightmapUvs = EditorGUILayout.ToggleLeft("Lightmap UVs", lightmapUvs);
            texelsPerUnit = EditorGUILayout.FloatField("Lightmap Resolution", texelsPerUnit);
            strict = EditorGUILayout.ToggleLeft("Strict: also what would not show", strict);
            showNotes = EditorGUILayout.ToggleLeft("Show notes", showNotes);
            EditorGUILayout.BeginHorizontal();
            bool selection = GUILayout.Button("Audit Selection");
            bool scene = GUILayout.Button("Audit Scene");
            EditorGUILayout.EndHorizontal();
            if (selection || scene)
            {
                Inspect(scene);
                // The rows are no longer those that were laid out.
                GUIUtility.ExitGUI();
            }
            if (inspection != null)
            {
                ListResults();
            }
        }

        private void Inspect(bool wholeScene)
        {
            inspection = null;
            edgesToChange = edgesToKeep = null;
            rows = RowsAtOnce;
            EditorUtility.DisplayProgressBar("Overlap Audit", "Checking meshes", 0.5f);
            try
            {
                SceneReader read = wholeScene ? SceneReader.OfScene() : SceneReader.OfSelection();
                inspection = new Inspection(read.Parts, read.Unread, new InspectionSettings
                {
                    ZFighting = zFighting,
                    TextureUvs = textureUvs,
                    AcrossMeshes = acrossMeshes,
                    LightmapUvs = lightmapUvs,
                    TexelsPerUnit = texelsPerUnit,
                    Strict = strict,
                    RenderProfile = renderProfile,
                    DoubleSided = doubleSided,
                    Ground = hasGround ? ground : (double?)null,
                    IsSelection = !wholeScene,
                    ReadTexture = TextureReader.Read,
                });
            }
            finally
            {
                EditorUtility.ClearProgressBar();
            }
            SceneView.RepaintAll();
            Repaint();
        }

        private void ListResults()
        {
            EditorGUILayout.HelpBox(inspection.Summary, MessageType.Info);
            scroll = EditorGUILayout.BeginScrollView(scroll);
            foreach (string missed in inspection.Unchecked.Take(rows))
            {
                EditorGUILayout.HelpBox($"Not checked: {missed}", MessageType.Warning);
            }
            List<Issue> shown =
                inspection.Issues.FindAll(issue => showNotes || issue.Severity != Severity.Note);
            // Names are the user's, and must not be read as markup.
            var style = new GUIStyle(EditorStyles.helpBox) { richText = false };
            foreach (Issue issue in shown.Take(rows))
            {
                if (GUILayout.Button(issue.Text, style))
                {
                    Reveal(issue);
                }
            }
            if (Math.Max(shown.Count, inspection.Unchecked.Count) > rows &&
                GUILayout.Button("Show more"))
            {
                rows += RowsAtOnce;
            }
            EditorGUILayout.EndScrollView();
        }

        // The selection is left alone, so that it can be audited again after a fix.
        private void Reveal(Issue issue)
        {
            UnityEngine.Object source = issue.Parts.Select(part => (UnityEngine.Object)part.Source)
                .FirstOrDefault(one => one != null);
            if (source != null)
            {
                EditorGUIUtility.PingObject(source);
            }
            edgesToChange = EdgesOn(ContestSide.Change, issue);
            edgesToKeep = EdgesOn(ContestSide.Keep, issue);
            if (SceneView.lastActiveSceneView != null &&
                issue.TryFrame(out Vec3 low, out Vec3 high))
            {
                var box = default(Bounds);
                box.SetMinMax(low.ToVector3(), high.ToVector3());
                SceneView.lastActiveSceneView.Frame(box, false);
            }
            SceneView.RepaintAll();
        }

        private void DrawEdges(SceneView view)
        {
            Draw(edgesToKeep, Color.yellow);
            Draw(edgesToChange, Color.red);
        }

        private static Vector3[] EdgesOn(ContestSide side, Issue issue)
        {
            Vec3[] corners = issue.CornersOn(side).Take(3 * MostTrianglesDrawn).ToArray();
            return corners
                .SelectMany((corner, i) => new[] { corner, corners[i % 3 == 2 ? i - 2 : i + 1] })
                .Select(Conversions.ToVector3).ToArray();
        }

        private static void Draw(Vector3[] edges, Color color)
        {
            if (edges?.Length > 0)
            {
                using (new Handles.DrawingScope(color))
                {
                    Handles.DrawLines(edges);
                }
            }
        }
    }
}
