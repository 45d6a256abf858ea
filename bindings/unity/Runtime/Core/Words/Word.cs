using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using Wits.Interop;
using static Wits.Interop.NativeMethods;

namespace Wits
{
    /// <summary>
    /// A sense, a function or an action, as its attribute and its signature declare it.
    /// </summary>
    internal sealed unsafe class Word
    {
        // Native code knows a word by its place here. Each class is read once, so it stays small.
        static readonly Dictionary<Type, Word[]> ByClass = new Dictionary<Type, Word[]>();
        static volatile Word[] all = new Word[0];

        readonly WordAttribute mark;
        readonly MethodInfo method;
        readonly string name;
        readonly Converter[] parameters;
        readonly Converter answer;
        int place;

        Word(MemberInfo member, WordAttribute mark)
        {
            this.mark = mark;
            name = mark.Name ?? SnakeCase(member.Name);
            method = member as MethodInfo ?? ((PropertyInfo)member).GetMethod
                ?? throw Mistake(member, "has no getter");
            parameters = ParametersOf(method);
            answer = mark is ActionAttribute ? ResultOf(method)
                : ConverterFor(method.ReturnType, method);
            Body = Invokers.For(method, parameters, answer);
        }

        public Invoker Body { get; }
        public Invoker Start { get; private set; }
        public Invoker Restore { get; private set; }
        public Invoker Stop { get; private set; }

        public static Word At(IntPtr context) => all[(int)context];

        /// <summary>The words of a class, with those that it inherits.</summary>
        public static Word[] Of(Type type)
        {
            lock (ByClass)
            {
                if (ByClass.TryGetValue(type, out Word[] words)) return words;
                words = Marked<WordAttribute>(type).Select(each => new Word(each.Key, each.Value))
                    .OrderBy(word => word.name, StringComparer.Ordinal).ToArray();
                foreach (var each in Marked<MomentAttribute>(type))
                {
                    Attach((MethodInfo)each.Key, each.Value, words);
                }
                for (int i = 0; i < words.Length; i++) words[i].place = all.Length + i;
                all = all.Concat(words).ToArray();
                return ByClass[type] = words;
            }
        }

        public static string SnakeCase(string name) =>
            Regex.Replace(name, "(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_")
                .ToLowerInvariant();

        public Status Define(IntPtr vocabulary, Scratch scratch) =>
            mark is ActionAttribute ? DefineAction(vocabulary, scratch)
                : DefineQuery(vocabulary, scratch);

        Status DefineQuery(IntPtr vocabulary, Scratch scratch)
        {
            var def = new RawSenseDef
            {
                Size = (uint)sizeof(RawSenseDef),
                Name = scratch.Text(name),
                Description = scratch.Text(mark.Description),
                Query = CrowdHooks.Query,
                Context = (IntPtr)place,
                Type = answer.Type,
                Parameters = DescribeParameters(scratch),
                ParameterCount = (uint)parameters.Length,
            };
            return mark is SenseAttribute ? wits_define_sense(vocabulary, &def)
                                          : wits_define_function(vocabulary, &def);
        }

        Status DefineAction(IntPtr vocabulary, Scratch scratch)
        {
            var def = new RawActionDef
            {
                Size = (uint)sizeof(RawActionDef),
                Name = scratch.Text(name),
                Description = scratch.Text(mark.Description),
                Start = Start == null ? IntPtr.Zero : CrowdHooks.Start,
                Run = CrowdHooks.Run,
                Stop = Stop == null ? IntPtr.Zero : CrowdHooks.Stop,
                Restored = Restore == null ? IntPtr.Zero : CrowdHooks.Restored,
                Context = (IntPtr)place,
                Parameters = DescribeParameters(scratch),
                ParameterCount = (uint)parameters.Length,
            };
            return wits_define_action(vocabulary, &def);
        }

        RawParameter* DescribeParameters(Scratch scratch)
        {
            var described = (RawParameter*)scratch.Take(parameters.Length, sizeof(RawParameter));
            foreach (ParameterInfo declared in method.GetParameters())
            {
                Converter converter = parameters[declared.Position];
                described[declared.Position] = new RawParameter
                {
                    Name = scratch.Text(SnakeCase(declared.Name)),
                    Description =
                        scratch.Text(declared.GetCustomAttribute<DescribeAttribute>()?.Description),
                    Type = converter.Type,
                    Choices = scratch.Texts(converter.Choices),
                    Optional = Convert.ToByte(declared.HasDefaultValue),
                    Fallback = declared.HasDefaultValue
                        ? converter.Fallback(declared.DefaultValue, scratch) : default(RawValue),
                };
            }
            return described;
        }

        // Class by class, to reach private members. An override's own marks hide those of its base.
        static IEnumerable<KeyValuePair<MemberInfo, T>> Marked<T>(Type type) where T : Attribute
        {
            const BindingFlags Own = BindingFlags.DeclaredOnly | BindingFlags.Instance |
                BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;
            var seen = new HashSet<RuntimeMethodHandle>();
            for (; type != null; type = type.BaseType)
            {
                foreach (MemberInfo member in type.GetMembers(Own))
                {
                    if (!member.IsDefined(typeof(T), false)) continue;
                    MethodInfo body = member as MethodInfo ?? ((PropertyInfo)member).GetMethod;
                    if (body != null && !seen.Add(body.GetBaseDefinition().MethodHandle)) continue;
                    foreach (T mark in member.GetCustomAttributes<T>(false))
                    {
                        yield return new KeyValuePair<MemberInfo, T>(member, mark);
                    }
                }
            }
        }

        static void Attach(MethodInfo hook, MomentAttribute moment, Word[] words)
        {
            Word action = Array.Find(words, word =>
                word.mark is ActionAttribute && word.method.Name == moment.Action);
            if (action == null)
            {
                throw Mistake(hook, $"names '{moment.Action}', which is no [Action] of its class");
            }
            bool stops = moment is OnStopAttribute;
            Type[] offered = stops ? new[] { typeof(StopReason) } : TypesOf(action.method);
            Type[] taken = TypesOf(hook);
            if (hook.ReturnType != typeof(void) || !taken.SequenceEqual(offered.Take(taken.Length)))
            {
                string list = string.Join(", ", offered.Select(type => type.Name));
                throw Mistake(hook, $"must return void, and take ({list}) or fewer");
            }
            Invoker invoker = Invokers.For(hook, ParametersOf(hook), null);
            if (stops) action.Stop += invoker;
            else if (moment is OnStartAttribute) action.Start += invoker;
            else action.Restore += invoker;
        }

        static Type[] TypesOf(MethodInfo method) =>
            method.GetParameters().Select(parameter => parameter.ParameterType).ToArray();

        static Converter[] ParametersOf(MethodInfo method)
        {
            if (method.IsStatic || method.IsGenericMethod)
            {
                throw Mistake(method, "cannot be static or generic");
            }
            Type[] types = TypesOf(method);
            if (types.Length > Invokers.MostParameters)
            {
                throw Mistake(method, $"has more than {Invokers.MostParameters} parameters");
            }
            return types.Select(type => ConverterFor(type, method)).ToArray();
        }

        static Converter ResultOf(MethodInfo action)
        {
            if (action.ReturnType == typeof(void)) return null;
            if (action.ReturnType == typeof(bool)) return new BooleanConverter();
            if (action.ReturnType == typeof(Result)) return new ResultConverter();
            throw Mistake(action, "must return Result, bool or void");
        }

        static Converter ConverterFor(Type type, MethodInfo user) =>
            Converter.For(type) ?? throw Mistake(user,
                $"uses {type.Name}, where brains take bool, int, float, double, string, Value, " +
                "an enum or a class");

        static ArgumentException Mistake(MemberInfo member, string what) =>
            new ArgumentException($"{member.DeclaringType.Name}.{member.Name} {what}.");
    }
}
