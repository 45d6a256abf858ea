using System;
using System.Collections.Generic;
using System.Linq;

namespace Wits
{
    /// <summary>A schema applied to the game's objects.</summary>
    public sealed class Step
    {
        internal Step(string name, object[] objects)
        {
            Name = name;
            Objects = objects;
        }

        /// <summary>The schema's, in lower case.</summary>
        public string Name { get; }

        public IReadOnlyList<object> Objects { get; }

        public override string ToString() =>
            $"({string.Join(" ", Objects.Select(NameOf).Prepend(Name))})";

        // Unity's objects print as "name (type)".
        internal static string NameOf(object thing)
        {
            string printed = thing.ToString() ?? string.Empty;
            string type = $" ({thing.GetType().FullName})";
            return printed.EndsWith(type, StringComparison.Ordinal)
                ? printed.Remove(printed.Length - type.Length) : printed;
        }
    }

    public sealed class Plan
    {
        internal Plan(Step[] steps, double cost, bool isOptimal)
        {
            Steps = steps;
            Cost = cost;
            IsOptimal = isOptimal;
        }

        public IReadOnlyList<Step> Steps { get; }

        public double Cost { get; }

        /// <summary>It is proved that no plan is cheaper.</summary>
        public bool IsOptimal { get; }

        public override string ToString() => string.Join(" ", Steps);
    }
}
