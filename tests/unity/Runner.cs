using System;
using System.Linq;
using System.Reflection;
using Wits;

// Runs each public static method of each class whose name ends in Tests.
static class Runner
{
    static int Main()
    {
        MethodInfo[] tests = typeof(Runner).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .ToArray();
        int failed = tests.Count(Fails);
        Console.WriteLine($"{tests.Length - failed} passed, {failed} failed");
        return failed == 0 && tests.Length > 0 ? 0 : 1;
    }

    static bool Fails(MethodInfo test)
    {
        try
        {
            UnityEngine.Scene.Clear();
            test.Invoke(null, null);
            return false;
        }
        catch (TargetInvocationException failure)
        {
            Console.WriteLine(
                $"FAILED {test.DeclaringType.Name}.{test.Name}: {failure.InnerException}");
            return true;
        }
    }
}

static class Check
{
    public static void Equal<T>(T wanted, T got)
    {
        if (!Equals(wanted, got))
        {
            throw new InvalidOperationException($"wanted {wanted}, got {got}");
        }
    }

    public static void Contains(string wanted, object got) =>
        Equal(wanted, $"{got}".Contains(wanted) ? wanted : $"{got}");

    public static T Throws<T>(string message, Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T thrown)
        {
            Contains(message, thrown.Message);
            return thrown;
        }
        throw new InvalidOperationException($"wanted a {typeof(T).Name}");
    }

    public static BrainOptions Files(params string[] pathsAndTexts) => new BrainOptions
    {
        Files = path =>
        {
            int at = Array.IndexOf(pathsAndTexts, path);
            return at < 0 ? null : System.Text.Encoding.UTF8.GetBytes(pathsAndTexts[at + 1]);
        },
    };
}
