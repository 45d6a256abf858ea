using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Wits;
using Wits.Interop;
using static Check;

// Holds what the wrapper believes of the library to what the C compiler makes of the headers.
static class InteropTests
{
    const BindingFlags Statics = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

    static readonly Type[] Types = typeof(Crowd).Assembly.GetTypes();

    static IEnumerable<Type> Structs =>
        Types.Where(type => type.Name.StartsWith("Raw") && !type.IsEnum);

    static string NameInC(Type type) => "wits_" + Word.SnakeCase(type.Name.Substring("Raw".Length));

    // Gives those of the claims, each a C expression, that are false.
    static string Refuted(IEnumerable<string> claims)
    {
        File.WriteAllLines("claims.c", claims.Select(claim => $"if (!({claim})) puts(\"{claim}\");")
            .Prepend("#include <stdio.h>\n#include <wits/wits.h>\n" +
                     "#include <wits/planner.h>\nint main(void) {")
            .Append("}"));
        var start = new ProcessStartInfo("sh",
            "-c \"cc -I\\\"$root/include\\\" claims.c -o claims && ./claims\"")
        {
            RedirectStandardOutput = true,
            UseShellExecute = false,
        };
        using (Process process = Process.Start(start))
        {
            string output = process.StandardOutput.ReadToEnd();
            process.WaitForExit();
            Equal(0, process.ExitCode);
            return output;
        }
    }

    static IEnumerable<string> Layout(Type type)
    {
        string name = NameInC(type);
        yield return $"sizeof({name}) == {Marshal.SizeOf(type)}";
        foreach (FieldInfo field in type.GetFields())
        {
            string member = Word.SnakeCase(field.Name);
            Type held = field.FieldType.IsEnum ? typeof(int) : field.FieldType;
            yield return $"offsetof({name}, {member}) == {Marshal.OffsetOf(type, field.Name)}";
            int size = held.IsPointer ? IntPtr.Size : Marshal.SizeOf(held);
            yield return $"sizeof((({name} *)0)->{member}) == {size}";
        }
    }

    static IEnumerable<string> Defaults(Type type)
    {
        object defaults = type.GetProperty("Defaults")?.GetValue(null);
        string call = NameInC(type).Replace("_def", "_defaults()");
        return type.GetFields().Where(field => defaults != null && field.FieldType.IsPrimitive)
            .Select(field => $"{call}.{Word.SnakeCase(field.Name)} == {field.GetValue(defaults)}");
    }

    static IEnumerable<string> Numbers(Type type, string prefix) =>
        Enum.GetNames(type).Select(name =>
            $"WITS_{prefix}{Word.SnakeCase(name).ToUpperInvariant()} == {Enum.Parse(type, name):D}"
                .Replace("ERROR_OK", "OK").Replace("WITS_TEXT", "WITS_STRING"));

    public static void StructsAreLaidOutAsInC()
    {
        Equal(true, Structs.Count() > 25);
        Equal("sizeof(wits_value) == 1\n",
            Refuted(Structs.SelectMany(Layout).Append("sizeof(wits_value) == 1")));
    }

    public static void DefaultsAndEnumsAreAsInC() => Equal("", Refuted(new[]
    {
        Structs.SelectMany(Defaults),
        Numbers(typeof(Status), "ERROR_"),
        Numbers(typeof(Severity), ""),
        Numbers(typeof(ValueKind), ""),
        Numbers(typeof(Result), ""),
        Numbers(typeof(StopReason), "STOP_"),
        Numbers(typeof(Outcome), "TICK_"),
        Numbers(typeof(SearchMethod), "SEARCH_"),
        Numbers(typeof(SearchOutcome), "SEARCH_"),
        Numbers(typeof(RawType), "TYPE_"),
    }.SelectMany(claims => claims)));

    public static void EveryCallbackIsStaticAndMarkedForIl2cpp()
    {
        foreach (Type type in new[] { typeof(CrowdHooks), typeof(Search) })
        {
            System.Runtime.CompilerServices.RuntimeHelpers.RunClassConstructor(type.TypeHandle);
        }
        var callbacks = (List<Delegate>)typeof(Hooks).GetField("Kept", Statics).GetValue(null);
        Equal(true, callbacks.Count >= 10);
        foreach (Delegate callback in callbacks)
        {
            Equal(true, callback.Method.IsStatic);
            Equal(callback.GetType(),
                callback.Method.GetCustomAttribute<MonoPInvokeCallbackAttribute>()?.DelegateType);
        }
    }
}
