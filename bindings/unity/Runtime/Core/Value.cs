using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Wits
{
    /// <summary>
    /// What facts and messages are made of. Booleans and numbers convert to it, and a string
    /// converts to an atom, which is a name.
    /// </summary>
    public struct Value : IEquatable<Value>
    {
        readonly double number;
        readonly object payload;
        readonly Value[] items;

        Value(ValueKind kind, double number = 0, object payload = null, Value[] items = null)
        {
            Kind = kind;
            this.number = number;
            this.payload = payload;
            this.items = items;
        }

        public static Value Nil => default(Value);

        /// <summary>In a pattern, matches anything.</summary>
        public static Value Any => new Value(ValueKind.Variable);

        internal static Value Opaque => new Value(ValueKind.Object);

        public ValueKind Kind { get; }

        public bool Boolean => Kind == ValueKind.Boolean ? number != 0 : throw IsNot("a boolean");

        public double Number => Kind == ValueKind.Number ? number : throw IsNot("a number");

        /// <summary>The characters of text or of an atom, or the name of a term.</summary>
        public string Name =>
            Kind == ValueKind.Text || Kind == ValueKind.Atom || Kind == ValueKind.Term
                ? (string)payload : throw IsNot("text, an atom or a term");

        public object Entity => Kind == ValueKind.Entity ? payload : throw IsNot("an entity");

        /// <summary>The arguments of a term, or the items of a list.</summary>
        public IReadOnlyList<Value> Items => items ?? Array.Empty<Value>();

        public Value this[int index] => Items[index];

        /// <summary>What a brain writes in quotes.</summary>
        public static Value Text(string text) =>
            text == null ? Nil : new Value(ValueKind.Text, payload: text);

        /// <summary>One of the game's objects, as an entity.</summary>
        public static Value Of(object entity) =>
            entity == null ? Nil : new Value(ValueKind.Entity, payload: entity);

        /// <summary>
        /// The array is not copied, so filling it anew changes the term without garbage.
        /// </summary>
        public static Value Term(string name, params Value[] arguments)
        {
            if (name == null) throw new ArgumentNullException(nameof(name));
            if (arguments == null) throw new ArgumentNullException(nameof(arguments));
            return arguments.Length == 0 ? name : new Value(ValueKind.Term, 0, name, arguments);
        }

        public static Value List(params Value[] items) =>
            new Value(ValueKind.List,
                items: items ?? throw new ArgumentNullException(nameof(items)));

        public static implicit operator Value(bool boolean) =>
            new Value(ValueKind.Boolean, boolean ? 1 : 0);

        public static implicit operator Value(double number) => new Value(ValueKind.Number, number);

        public static implicit operator Value(string name) =>
            name == null ? Nil : new Value(ValueKind.Atom, payload: name);

        public static bool operator ==(Value left, Value right) => left.Equals(right);

        public static bool operator !=(Value left, Value right) => !left.Equals(right);

        public bool Equals(Value other) =>
            Kind == other.Kind && number.Equals(other.number) && Equals(payload, other.payload) &&
            (items == other.items || items.SequenceEqual(other.items));

        public override bool Equals(object obj) => obj is Value && Equals((Value)obj);

        public override int GetHashCode() =>
            (int)Kind ^ (number == 0 ? 0 : number.GetHashCode()) ^ (payload?.GetHashCode() ?? 0);

        public override string ToString()
        {
            switch (Kind)
            {
                case ValueKind.Nil: return "nil";
                case ValueKind.Boolean: return Boolean ? "true" : "false";
                case ValueKind.Number: return number.ToString("R", CultureInfo.InvariantCulture);
                case ValueKind.Text: return $"\"{payload}\"";
                case ValueKind.Atom: return Name;
                case ValueKind.Entity: return $"<{payload}>";
                case ValueKind.List: return $"[{string.Join(",", items)}]";
                case ValueKind.Term: return $"{payload}({string.Join(",", items)})";
                case ValueKind.Variable: return "_";
                default: return "<object>";
            }
        }

        InvalidCastException IsNot(string wanted) =>
            new InvalidCastException($"{this} is not {wanted}.");
    }
}
