using System;
using System.Collections.Generic;
using static Wits.Interop.NativeMethods;

namespace Wits.Interop
{
    /// <summary>Carries values to and from the library.</summary>
    internal static unsafe class Values
    {
        // An array can be made to hold its own term, and a brain can nest terms without end.
        const int Deepest = 256;

        public static RawValue Write(Value value, Scratch scratch, Entities entities, int depth = 0)
        {
            switch (value.Kind)
            {
                case ValueKind.Nil: return default(RawValue);
                case ValueKind.Boolean: return RawValue.Of(value.Boolean);
                case ValueKind.Number: return RawValue.Of(value.Number);
                case ValueKind.Text:
                case ValueKind.Atom: return scratch.Text(value.Kind, value.Name);
                case ValueKind.Entity:
                    return RawValue.Of(ValueKind.Entity, entities.IdOf(value.Entity));
                case ValueKind.List:
                case ValueKind.Term:
                    RawValue* parts = WriteAll(value.Items, scratch, entities, depth + 1);
                    string name = value.Kind == ValueKind.Term ? value.Name : null;
                    return scratch.Compound(name, parts, value.Items.Count);
                case ValueKind.Variable: return RawValue.Of(ValueKind.Variable, 0);
                default:
                    throw new ArgumentException("An engine's own object cannot be passed back.");
            }
        }

        public static RawValue* WriteAll(IReadOnlyList<Value> values, Scratch scratch,
                                         Entities entities, int depth = 0)
        {
            CheckDepth(depth);
            var all = (RawValue*)scratch.Take(values.Count, sizeof(RawValue));
            for (int i = 0; i < values.Count; i++)
            {
                all[i] = Write(values[i], scratch, entities, depth);
            }
            return all;
        }

        public static Value Read(RawValue raw, Entities entities, int depth = 0)
        {
            switch ((ValueKind)raw.Kind)
            {
                case ValueKind.Nil: return Value.Nil;
                case ValueKind.Boolean: return raw.Boolean;
                case ValueKind.Number: return raw.Number;
                case ValueKind.Text: return Value.Text(Utf8.Recall(raw));
                case ValueKind.Atom: return Utf8.Recall(raw);
                case ValueKind.Entity: return Value.Of(entities.Find(raw.As));
                case ValueKind.List: return Value.List(ReadParts(raw, entities, depth + 1));
                case ValueKind.Term:
                    string name = Utf8.Recall(wits_value_name(raw));
                    return Value.Term(name, ReadParts(raw, entities, depth + 1));
                case ValueKind.Variable: return Value.Any;
                default: return Value.Opaque;
            }
        }

        static Value[] ReadParts(RawValue whole, Entities entities, int depth)
        {
            CheckDepth(depth);
            bool isList = (ValueKind)whole.Kind == ValueKind.List;
            var parts = new Value[wits_value_count(whole)];
            for (uint i = 0; i < parts.Length; i++)
            {
                parts[i] = Read(wits_value_at(whole, isList ? 0 : i), entities, depth);
                if (isList) whole = wits_value_rest(whole);
            }
            return parts;
        }

        static void CheckDepth(int depth)
        {
            if (depth > Deepest) throw new ArgumentException($"A value nests over {Deepest} deep.");
        }
    }
}
