using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;

namespace Overlap2d.Compatibility
{
    /// <summary>
    /// Usage: members RECORD ASSEMBLY... Fails if a line of the record is no longer true of the
    /// assemblies. With - for the record, it prints one.
    /// </summary>
    internal static class Members
    {
        private const BindingFlags Declared = BindingFlags.DeclaredOnly | BindingFlags.Instance |
            BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

        private static int Main(string[] arguments)
        {
            CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
            string[] today = arguments.Skip(1)
                .SelectMany(path => Assembly.LoadFrom(path).GetExportedTypes())
                .SelectMany(type => Describe(type).Select(fact => $"{Name(type)} {fact}"))
                .OrderBy(line => line, StringComparer.Ordinal).ToArray();
            if (arguments[0] == "-")
            {
                Array.ForEach(today, Console.WriteLine);
                return 0;
            }
            string[] record = File.ReadAllLines(arguments[0]);
            string[] gone = record.Except(today).ToArray();
            Array.ForEach(gone, line => Console.WriteLine($"Gone or changed: {line}"));
            return record.Length > 0 && gone.Length == 0 ? 0 : 1;
        }

        private static IEnumerable<string> Describe(Type type)
        {
            // A scene's events, and a user's asmdef, name the assembly.
            yield return $"is in {type.Assembly.GetName().Name}";
            for (Type parent = type.BaseType; parent != null; parent = parent.BaseType)
            {
                yield return $"is a {Name(parent)}";
            }
            foreach (Type face in type.GetInterfaces().Where(_ => !type.IsEnum))
            {
                yield return $"is a {Name(face)}";
            }
            if (!type.IsSealed)
            {
                yield return "may be derived from";
            }
            // Without the attribute, Unity drops a field of this type from the scene.
            if (type.IsDefined(typeof(SerializableAttribute), false))
            {
                yield return "is serializable";
            }
            foreach (FieldInfo field in type.GetFields(Declared))
            {
                if (field.IsPublic || field.IsFamily)
                {
                    yield return Describe(field);
                }
                if (IsStoredByUnity(field))
                {
                    yield return $"stores {Name(field.FieldType)} {field.Name}";
                }
            }
            // Properties, events and operators are among the methods.
            foreach (MethodBase method in type.GetMembers(Declared).OfType<MethodBase>())
            {
                if (method.IsPublic || method.IsFamily || method.IsFamilyOrAssembly)
                {
                    yield return Describe(method);
                }
            }
        }

        private static bool IsStoredByUnity(FieldInfo field) =>
            !field.IsStatic && !field.IsInitOnly &&
            !field.IsDefined(typeof(NonSerializedAttribute)) &&
            field.CustomAttributes.Any(one => one.AttributeType.Name == "SerializeField");

        private static string Describe(FieldInfo field) =>
            (field.IsPublic ? "public " : "protected ") + (field.IsStatic ? "static " : "") +
            (field.IsInitOnly ? "readonly " : "") + $"{Name(field.FieldType)} {field.Name}" +
            (field.IsLiteral ? $" = {field.GetRawConstantValue()}" : "");

        private static string Describe(MethodBase method) =>
            (method.IsPublic ? "public " : "protected ") + (method.IsStatic ? "static " : "") +
            (method is MethodInfo function ? $"{Name(function.ReturnType)} " : "") +
            $"{method.Name}({string.Join(", ", method.GetParameters().Select(Describe))})";

        // Callers may name an argument, or leave it out.
        private static string Describe(ParameterInfo parameter) =>
            (parameter.IsOut ? "out " : "") +
            (parameter.IsDefined(typeof(ParamArrayAttribute)) ? "params " : "") +
            $"{Name(parameter.ParameterType)} {parameter.Name}" +
            (parameter.IsOptional ? $" = {parameter.RawDefaultValue ?? "default"}" : "");

        private static string Name(Type type) => type.ToString();
    }
}
