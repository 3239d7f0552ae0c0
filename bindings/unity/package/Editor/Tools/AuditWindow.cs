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

        // Unity's, for a scene with no lighting settings.
        private const int UsualMaxLightmapSize = 1024;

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

        // As they were for the last audit. No selection means the whole scene.
        private InspectionSettings settings;
        [NonSerialized] private UnityEngine.Object[] selected;

        private Inspection inspection;
        [NonSerialized] private string mendSummary;
        [NonSerialized] private List<string> notMended;
        private Vector2 scroll;
        private int rows;
        [NonSerialized] private Vector3[] edgesToChange, edgesToKeep;

        private static int MaxLightmapSize =>
            Lightmapping.TryGetLightingSettings(out LightingSettings lighting)
                ? lighting.lightmapMaxSize : UsualMaxLightmapSize;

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
            EditorGUILayout.LabelField(
                "Max Lightmap Size", $"{MaxLightmapSize}, from the lighting settings");
            strict = EditorGUILayout.ToggleLeft("Strict: also what would not show", strict);
            showNotes = EditorGUILayout.ToggleLeft("Show notes", showNotes);
            EditorGUILayout.BeginHorizontal();
            bool selection = GUILayout.Button("Audit Selection");
            bool scene = GUILayout.Button("Audit Scene");
            EditorGUILayout.EndHorizontal();
            if (selection || scene)
            {
                Inspect(scene);
            }
            if (inspection != null)
            {
                ListResults();
            }
        }

        private void Inspect(bool wholeScene)
        {
            mendSummary = null;
            settings = new InspectionSettings
            {
                ZFighting = zFighting,
                TextureUvs = textureUvs,
                AcrossMeshes = acrossMeshes,
                LightmapUvs = lightmapUvs,
                TexelsPerUnit = texelsPerUnit,
                MaxLightmapSize = MaxLightmapSize,
                Strict = strict,
                RenderProfile = renderProfile,
                DoubleSided = doubleSided,
                Ground = hasGround ? ground : (double?)null,
                IsSelection = !wholeScene,
                ReadTexture = TextureReader.Read,
            };
            selected = wholeScene ? null : Selection.objects;
            Work("Checking meshes", InspectAgain);
        }

        private void InspectAgain()
        {
            inspection = null;
            edgesToChange = edgesToKeep = null;
            rows = RowsAtOnce;
            SceneReader read = selected == null ? SceneReader.OfScene() : SceneReader.Of(selected);
            inspection = new Inspection(read.Parts, read.Unread, settings);
        }

        private void Mend()
        {
            notMended = new List<string>();
            try
            {
                Mending mending = Mender.Mend(
                    selected == null ? null : SceneReader.RenderersIn(selected), settings);
                mendSummary = mending.SummaryFor(Mender.Folder);
                notMended = mending.Left;
            }
            catch (Exception refusal) when (refusal is Overlap2dException ||
                refusal is System.IO.IOException || refusal is UnityException)
            {
                mendSummary = $"Nothing was changed: {refusal.Message.TrimEnd('.')}.";
            }
            InspectAgain();
        }

        private void Work(string what, Action work)
        {
            EditorUtility.DisplayProgressBar("Overlap Audit", what, 0.5f);
            try
            {
                work();
            }
            finally
            {
                EditorUtility.ClearProgressBar();
            }
            SceneView.RepaintAll();
            Repaint();
            // The rows are no longer those that were laid out.
            GUIUtility.ExitGUI();
        }

        private void OfferMend()
        {
            List<Issue> mendable = inspection.Issues.FindAll(issue => issue.IsMendable);
            if (mendable.Count == 0)
            {
                return;
            }
            if (EditorApplication.isPlayingOrWillChangePlaymode)
            {
                EditorGUILayout.HelpBox("To mend z-fights, leave Play mode.", MessageType.None);
            }
            else if (mendable.TrueForAll(issue => issue.Parts[0].Asset != null))
            {
                EditorGUILayout.HelpBox(
                    "To mend an asset, put it in a scene or open its prefab.", MessageType.None);
            }
            else if (GUILayout.Button("Mend Z-Fighting"))
            {
                Work("Mending", Mend);
            }
        }

        private void ListResults()
        {
            EditorGUILayout.HelpBox(inspection.Summary, MessageType.Info);
            OfferMend();
            scroll = EditorGUILayout.BeginScrollView(scroll);
            if (mendSummary != null)
            {
                EditorGUILayout.HelpBox(mendSummary, MessageType.Info);
                foreach (string left in notMended.Take(rows))
                {
                    EditorGUILayout.HelpBox($"Not mended: {left}", MessageType.Warning);
                }
            }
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
