using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using static Overlap2d.Tests.Expect;

namespace Overlap2d.Tests
{
    /// <summary>Has clang compare the binding's structs and enums with the headers'.</summary>
    internal static class LayoutTests
    {
        private const BindingFlags Fields =
            BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        private static readonly Dictionary<Type, string> Numbers = new Dictionary<Type, string>
        {
            [typeof(byte)] = "uint8_t",
            [typeof(int)] = "int32_t",
            [typeof(uint)] = "uint32_t",
            [typeof(ulong)] = "uint64_t",
            [typeof(double)] = "double",
            [typeof(IntPtr)] = "intptr_t",
        };

        private static readonly Dictionary<Type, string> Enums = new Dictionary<Type, string>
        {
            [typeof(ErrorKind)] = "ERROR_",
            [typeof(NumberType)] = "",
            [typeof(ShapeKind)] = "",
            [typeof(Relation)] = "",
            [typeof(Location)] = "",
            [typeof(ContactPhase)] = "",
            [typeof(PushAxes)] = "",
            [typeof(MeetingRule)] = "",
            [typeof(AuditChecks)] = "CHECK_",
            [typeof(UvScope)] = "SCOPE_",
            [typeof(UvProfile)] = "PROFILE_",
            [typeof(FindingKind)] = "FINDING_",
            [typeof(Severity)] = "SEVERITY_",
            [typeof(FindingReason)] = "REASON_",
            [typeof(TextureRole)] = "TEXTURE_",
            [typeof(TextureWrap)] = "WRAP_",
            [typeof(ContestCause)] = "CONTEST_",
            [typeof(RepairEditKind)] = "EDIT_",
            [typeof(RepairReason)] = "EDIT_",
            [typeof(RepairObstacle)] = "OBSTACLE_",
        };

        private const string OtherSpellings = @"
            #define first as.corners[0]
            #define second as.corners[1]
            #define third as.corners[2]
            #define ov2_manifold_point ov2_contact_point
            #define ov2_slide_touch ov2_touch
            #define ov2_shape_pair ov2_pair
            #define OV2_BOTH OV2_BOTH_AXES
            #define OV2_CHECK_Z_FIGHT OV2_CHECK_ZFIGHT
            #define OV2_CHECK_BOTH (OV2_CHECK_UV | OV2_CHECK_ZFIGHT)
            #define OV2_FINDING_Z_FIGHT OV2_FINDING_ZFIGHT
            #define OV2_SCOPE_SCENE OV2_SCOPE_FILE";

        private static IEnumerable<Type> Structs => typeof(Shape).Assembly.GetTypes()
            .Where(type => type.IsValueType && Regex.IsMatch(type.Name, "^Native(?!Size|Hook)"))
            .Concat(new[] { typeof(Vec2), typeof(Distance), typeof(Penetration), typeof(Hit) })
            .Concat(new[] { typeof(Contact), typeof(ManifoldPoint), typeof(Impact) })
            .Concat(new[] { typeof(SlideTouch), typeof(ShapePair) });

        public static void ThisRuntimeLaysStructsOutAsCDoes() => Compile("", Structs.SelectMany(
            type => type.GetFields(Fields)
                .Select(field => Equal(OffsetInC(field), $"{Marshal.OffsetOf(type, field.Name)}"))
                .Append(Equal($"sizeof({NameInC(type)})", $"{Marshal.SizeOf(type)}"))));

        /// <summary>IL2CPP writes each struct out with the same fields, as here.</summary>
        public static void StructsMatchOnEveryPlayer()
        {
            var lines = new List<string>();
            foreach (Type type in Structs)
            {
                string name = NameInC(type), mirror = type.Name;
                lines.Add($"typedef {Mirror(type)} {mirror};");
                lines.Add(Equal($"sizeof({name})", $"sizeof({mirror})"));
                foreach (FieldInfo field in type.GetFields(Fields))
                {
                    lines.Add(Equal(OffsetInC(field), $"offsetof({mirror}, {field.Name})"));
                    lines.Add(Equal(
                        $"sizeof((({name} *)0)->{Snake(field.Name)})",
                        $"sizeof((({mirror} *)0)->{field.Name})"));
                }
            }
            lines.Add(Equal("offsetof(ov2_shape, as.polygon.outline)",
                "offsetof(NativeShape, First) + 3 * sizeof(double)"));
            foreach (string target in
                "wasm32 armv7-linux-androideabi i686-linux-android arm64-apple-ios x86_64-windows"
                    .Split(' '))
            {
                Compile($"--target={target}", lines);
            }
        }

        public static void EnumsHaveTheirValues() => Compile("", Enums.SelectMany(
            entry => entry.Key.GetFields(BindingFlags.Public | BindingFlags.Static).Select(
                member => Equal($"OV2_{entry.Value}{Snake(member.Name).ToUpperInvariant()}",
                    $"{member.GetRawConstantValue()}"))));

        public static void EvidenceHasTheBitsOfItsReasons() => Compile("",
            Enum.GetNames(typeof(AuditEvidence)).Where(name => name != "None").Select(name => Equal(
                name == "All" || name == "Strict" ? $"OV2_{name.ToUpperInvariant()}_EVIDENCE"
                    : $"1u << OV2_REASON_{Snake(name).ToUpperInvariant()}",
                $"(uint32_t){(int)Enum.Parse(typeof(AuditEvidence), name)}")));

        /// <summary>The library names each value, so one that the binding lacks shows.</summary>
        public static void EnumsOfFindingsLackNoValue()
        {
            LacksNone<FindingKind>(Audit.NameOf);
            LacksNone<FindingReason>(Audit.NameOf);
            LacksNone<ContestCause>(Audit.NameOf);
            LacksNone<RepairEditKind>(Repair.NameOf);
            LacksNone<RepairReason>(Repair.NameOf);
            LacksNone<RepairObstacle>(Repair.NameOf);
        }

        private static void LacksNone<T>(Func<T, string> nameOf)
        {
            Func<int, string> nameAt = value => nameOf((T)Enum.ToObject(typeof(T), value));
            Same(nameAt(1000), nameAt(Enum.GetNames(typeof(T)).Length));
        }

        private static string Snake(string name) =>
            Regex.Replace(name, "(?<=.)[A-Z]", "_$0").ToLowerInvariant();

        private static string NameInC(Type type) => $"ov2_{Snake(type.Name.Replace("Native", ""))}";

        private static string OffsetInC(FieldInfo field) =>
            $"offsetof({NameInC(field.DeclaringType)}, {Snake(field.Name)})";

        private static string Equal(string a, string b) => $"_Static_assert({a} == {b}, \"\");";

        // A bool or a reference, which is not blittable, has no mirror.
        private static string Mirror(Type type) =>
            type.IsEnum ? Numbers[Enum.GetUnderlyingType(type)] :
            type.IsPrimitive || !type.IsValueType ? Numbers[type] :
            $"struct {{ {string.Concat(type.GetFields(Fields).Select(MirrorField))} }}";

        private static string MirrorField(FieldInfo field)
        {
            FixedBufferAttribute buffer = field.GetCustomAttribute<FixedBufferAttribute>();
            return buffer == null
                ? $"{Mirror(field.FieldType)} {field.Name};"
                : $"{Mirror(buffer.ElementType)} {field.Name}[{buffer.Length}];";
        }

        private static void Compile(string flags, IEnumerable<string> lines)
        {
            var start = new ProcessStartInfo("clang", $"{flags} -ffreestanding -fsyntax-only " +
                "-include geometry.h -include index.h -include world.h -include repair.h -x c -")
            {
                WorkingDirectory = $"{Program.Project}/include/overlap2d",
                RedirectStandardInput = true,
                UseShellExecute = false,
            };
            using (Process clang = Process.Start(start))
            {
                clang.StandardInput.WriteLine(string.Join("\n", lines.Prepend(OtherSpellings)));
                clang.StandardInput.Close();
                clang.WaitForExit();
                Same(0, clang.ExitCode, flags);
            }
        }
    }
}
