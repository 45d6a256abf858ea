using System;
using System.Linq;
using System.Reflection;
using Wits.Interop;

namespace Wits
{
    /// <summary>
    /// Calls a method of an agent's character. One that returns nothing gives true.
    /// </summary>
    internal unsafe delegate RawValue Invoker(Agent agent, RawValue* args);

    /// <summary>
    /// Wraps methods in typed delegates, since MethodInfo.Invoke boxes, and IL2CPP cannot emit
    /// code.
    /// </summary>
    internal static unsafe class Invokers
    {
        public const int MostParameters = 4;

        /// <summary>The answer's converter is null if the method returns nothing.</summary>
        public static Invoker For(MethodInfo method, Converter[] parameters, Converter answer)
        {
            Converter[] all = answer == null ? parameters : parameters.Append(answer).ToArray();
            string name = (answer == null ? "Do" : "Ask") + parameters.Length;
            Type[] types = all.Select(each => each.Carrier).Prepend(method.DeclaringType).ToArray();
            MethodInfo wrap = typeof(Invokers).GetMethod(name).MakeGenericMethod(types);
            return (Invoker)wrap.Invoke(null, all.Prepend<object>(method).ToArray());
        }

        [Preserve]
        public static Invoker Ask0<T, TR>(MethodInfo method, Converter<TR> answer)
            where T : class
        {
            var call = Open<Func<T, TR>>(method);
            return (agent, args) => answer.Write(
                call(agent.Part<T>()), agent);
        }

        [Preserve]
        public static Invoker Ask1<T, TA, TR>(
            MethodInfo method, Converter<TA> a, Converter<TR> answer)
            where T : class
        {
            var call = Open<Func<T, TA, TR>>(method);
            return (agent, args) => answer.Write(
                call(agent.Part<T>(), a.Read(args[0], agent)), agent);
        }

        [Preserve]
        public static Invoker Ask2<T, TA, TB, TR>(
            MethodInfo method, Converter<TA> a, Converter<TB> b, Converter<TR> answer)
            where T : class
        {
            var call = Open<Func<T, TA, TB, TR>>(method);
            return (agent, args) => answer.Write(
                call(agent.Part<T>(), a.Read(args[0], agent), b.Read(args[1], agent)), agent);
        }

        [Preserve]
        public static Invoker Ask3<T, TA, TB, TC, TR>(
            MethodInfo method, Converter<TA> a, Converter<TB> b, Converter<TC> c,
            Converter<TR> answer)
            where T : class
        {
            var call = Open<Func<T, TA, TB, TC, TR>>(method);
            return (agent, args) => answer.Write(
                call(agent.Part<T>(), a.Read(args[0], agent), b.Read(args[1], agent),
                     c.Read(args[2], agent)), agent);
        }

        [Preserve]
        public static Invoker Ask4<T, TA, TB, TC, TD, TR>(
            MethodInfo method, Converter<TA> a, Converter<TB> b, Converter<TC> c,
            Converter<TD> d, Converter<TR> answer)
            where T : class
        {
            var call = Open<Func<T, TA, TB, TC, TD, TR>>(method);
            return (agent, args) => answer.Write(
                call(agent.Part<T>(), a.Read(args[0], agent), b.Read(args[1], agent),
                     c.Read(args[2], agent), d.Read(args[3], agent)), agent);
        }

        [Preserve]
        public static Invoker Do0<T>(MethodInfo method)
            where T : class
        {
            var call = Open<Action<T>>(method);
            return (agent, args) =>
            {
                call(agent.Part<T>());
                return RawValue.Of(true);
            };
        }

        [Preserve]
        public static Invoker Do1<T, TA>(MethodInfo method, Converter<TA> a)
            where T : class
        {
            var call = Open<Action<T, TA>>(method);
            return (agent, args) =>
            {
                call(agent.Part<T>(), a.Read(args[0], agent));
                return RawValue.Of(true);
            };
        }

        [Preserve]
        public static Invoker Do2<T, TA, TB>(MethodInfo method, Converter<TA> a, Converter<TB> b)
            where T : class
        {
            var call = Open<Action<T, TA, TB>>(method);
            return (agent, args) =>
            {
                call(agent.Part<T>(), a.Read(args[0], agent), b.Read(args[1], agent));
                return RawValue.Of(true);
            };
        }

        [Preserve]
        public static Invoker Do3<T, TA, TB, TC>(
            MethodInfo method, Converter<TA> a, Converter<TB> b, Converter<TC> c)
            where T : class
        {
            var call = Open<Action<T, TA, TB, TC>>(method);
            return (agent, args) =>
            {
                call(agent.Part<T>(), a.Read(args[0], agent), b.Read(args[1], agent),
                     c.Read(args[2], agent));
                return RawValue.Of(true);
            };
        }

        [Preserve]
        public static Invoker Do4<T, TA, TB, TC, TD>(
            MethodInfo method, Converter<TA> a, Converter<TB> b, Converter<TC> c,
            Converter<TD> d)
            where T : class
        {
            var call = Open<Action<T, TA, TB, TC, TD>>(method);
            return (agent, args) =>
            {
                call(agent.Part<T>(), a.Read(args[0], agent), b.Read(args[1], agent),
                     c.Read(args[2], agent), d.Read(args[3], agent));
                return RawValue.Of(true);
            };
        }

        static T Open<T>(MethodInfo method) =>
            (T)(object)Delegate.CreateDelegate(typeof(T), method);

        // Never called. It names the instances for words of up to one parameter, so that IL2CPP
        // compiles each. All classes share one. Longer words, and those with the game's enums, run
        // on its fully shared generics, which are slower, and why the package needs Unity 2022.
        [Preserve]
        static void CompileAheadOfTime()
        {
            Do0<object>(null);
            CompileFor(new ResultConverter());
            CompileFor(new ChoiceConverter<StopReason>());
            CompileFor(new BooleanConverter());
            CompileFor(new IntegerConverter());
            CompileFor(new SingleConverter());
            CompileFor(new DoubleConverter());
            CompileFor(new ValueConverter());
            CompileFor(new EntityConverter<object>());
        }

        static void CompileFor<T>(Converter<T> used)
        {
            Ask0<object, T>(null, used);
            Do1<object, T>(null, used);
            Ask1<object, T, Result>(null, used, null);
            Ask1<object, T, bool>(null, used, null);
            Ask1<object, T, int>(null, used, null);
            Ask1<object, T, float>(null, used, null);
            Ask1<object, T, double>(null, used, null);
            Ask1<object, T, Value>(null, used, null);
            Ask1<object, T, object>(null, used, null);
        }
    }
}
