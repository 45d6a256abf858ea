using System;
using System.Collections.Generic;
using System.Linq;
using Wits.Interop;

namespace Wits
{
    /// <summary>How one C# type looks to a brain.</summary>
    internal abstract class Converter
    {
        public abstract Type Carrier { get; }

        public abstract RawType Type { get; }

        public virtual string[] Choices => null;

        /// <summary>Null if brains have nothing like that type.</summary>
        public static Converter For(Type type)
        {
            if (type == typeof(bool)) return new BooleanConverter();
            if (type == typeof(int)) return new IntegerConverter();
            if (type == typeof(float)) return new SingleConverter();
            if (type == typeof(double)) return new DoubleConverter();
            if (type == typeof(string)) return new TextConverter();
            if (type == typeof(Value)) return new ValueConverter();
            if (type.IsEnum) return Make(typeof(ChoiceConverter<>), type);
            if (type.IsValueType || type.IsByRef || type.IsPointer || type.IsArray) return null;
            return Make(typeof(EntityConverter<>), type);
        }

        /// <summary>A parameter's default.</summary>
        public virtual RawValue Fallback(object given, Scratch scratch)
        {
            if (given == null) return default(RawValue);
            if (given is string) return scratch.Text(ValueKind.Text, (string)given);
            return given is bool ? RawValue.Of((bool)given)
                                 : RawValue.Of(((IConvertible)given).ToDouble(null));
        }

        static Converter Make(Type generic, Type type) =>
            (Converter)Activator.CreateInstance(generic.MakeGenericType(type));
    }

    internal abstract class Converter<T> : Converter
    {
        public override Type Carrier => typeof(T);

        public abstract T Read(RawValue argument, Agent agent);

        public abstract RawValue Write(T answer, Agent agent);
    }

    internal sealed class BooleanConverter : Converter<bool>
    {
        public override RawType Type => RawType.Boolean;
        public override bool Read(RawValue argument, Agent agent) => argument.Boolean;
        public override RawValue Write(bool answer, Agent agent) => RawValue.Of(answer);
    }

    internal sealed class IntegerConverter : Converter<int>
    {
        public override RawType Type => RawType.Number;

        public override int Read(RawValue argument, Agent agent)
        {
            int whole = unchecked((int)argument.Number);
            if (argument.Number - whole == 0) return whole;
            throw new InvalidCastException(
                $"The brain passed {(Value)argument.Number} for an int.");
        }

        public override RawValue Write(int answer, Agent agent) => RawValue.Of(answer);
    }

    internal sealed class SingleConverter : Converter<float>
    {
        public override RawType Type => RawType.Number;
        public override float Read(RawValue argument, Agent agent) => (float)argument.Number;
        public override RawValue Write(float answer, Agent agent) => RawValue.Of(answer);
    }

    internal sealed class DoubleConverter : Converter<double>
    {
        public override RawType Type => RawType.Number;
        public override double Read(RawValue argument, Agent agent) => argument.Number;
        public override RawValue Write(double answer, Agent agent) => RawValue.Of(answer);
    }

    internal sealed class TextConverter : Converter<string>
    {
        public override RawType Type => RawType.Text;

        public override string Read(RawValue argument, Agent agent) =>
            (ValueKind)argument.Kind == ValueKind.Nil ? null : Utf8.Recall(argument);

        public override RawValue Write(string answer, Agent agent) =>
            agent.Answer(Value.Text(answer));
    }

    internal sealed class ValueConverter : Converter<Value>
    {
        public override RawType Type => RawType.Any;

        public override Value Read(RawValue argument, Agent agent) =>
            Values.Read(argument, agent.Crowd.Entities);

        public override RawValue Write(Value answer, Agent agent) => agent.Answer(answer);

        public override RawValue Fallback(object given, Scratch scratch) => default(RawValue);
    }

    internal sealed class ResultConverter : Converter<Result>
    {
        public override RawType Type => RawType.Number;
        public override Result Read(RawValue argument, Agent agent) => (Result)(int)argument.Number;
        public override RawValue Write(Result answer, Agent agent) => RawValue.Of((int)answer);
    }

    internal sealed class ChoiceConverter<T> : Converter<T>
    {
        readonly string[] names = Enum.GetNames(typeof(T)).Select(Word.SnakeCase).ToArray();
        readonly T[] members = (T[])Enum.GetValues(typeof(T));

        [Preserve]
        public ChoiceConverter()
        {
        }

        public override RawType Type => RawType.Text;
        public override string[] Choices => names;
        public override T Read(RawValue argument, Agent agent) => members[argument.Choice];
        public override RawValue Write(T answer, Agent agent) => agent.Answer(NameOf(answer));

        public override RawValue Fallback(object given, Scratch scratch) =>
            scratch.Text(ValueKind.Atom, NameOf((T)Enum.ToObject(typeof(T), given)));

        string NameOf(T member)
        {
            for (int i = 0; i < members.Length; i++)
            {
                if (EqualityComparer<T>.Default.Equals(members[i], member)) return names[i];
            }
            throw new InvalidCastException($"{typeof(T).Name} has no name for {member}.");
        }
    }

    internal sealed class EntityConverter<T> : Converter<T> where T : class
    {
        [Preserve]
        public EntityConverter()
        {
        }

        public override RawType Type => RawType.Entity;

        public override T Read(RawValue argument, Agent agent)
        {
            object entity = agent.Crowd.Entities.Find(argument.As);
            if (entity == null || entity is T) return (T)entity;
            throw new InvalidCastException($"The brain passed {entity} for a {typeof(T).Name}.");
        }

        public override RawValue Write(T answer, Agent agent) => answer == null
            ? default(RawValue) : RawValue.Of(ValueKind.Entity, agent.Crowd.Entities.IdOf(answer));
    }
}
