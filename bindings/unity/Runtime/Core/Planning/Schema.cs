using System;
using System.Collections.Generic;
using System.Linq;
using Wits.Interop;

namespace Wits
{
    /// <summary>An action with parameters: what it needs, and what it brings about.</summary>
    public sealed unsafe class Schema
    {
        readonly string name;
        readonly string parameters;
        readonly double cost;
        readonly List<Pattern> preconditions = new List<Pattern>();
        readonly List<Pattern> effects = new List<Pattern>();

        /// <param name="parameters">
        /// Only objects with a parameter's tag fit it: "?from ?to - place".
        /// </param>
        public Schema(string name, string parameters = "", double cost = 1)
        {
            this.name = name ?? throw new ArgumentNullException(nameof(name));
            this.parameters = parameters ?? throw new ArgumentNullException(nameof(parameters));
            this.cost = cost;
        }

        internal IEnumerable<string> Tags
        {
            get
            {
                string[] words = Domain.Words(parameters);
                return words.Where((word, i) => i > 0 && words[i - 1] == "-");
            }
        }

        /// <param name="arguments">
        /// Parameters and constants, separated by blanks: "?from ?to".
        /// </param>
        public Schema Needs(string predicate, string arguments = "") =>
            With(preconditions, predicate, arguments, false);

        public Schema NeedsNot(string predicate, string arguments = "") =>
            With(preconditions, predicate, arguments, true);

        public Schema Adds(string predicate, string arguments = "") =>
            With(effects, predicate, arguments, false);

        public Schema Removes(string predicate, string arguments = "") =>
            With(effects, predicate, arguments, true);

        internal RawSchemaSketch Sketch(Scratch scratch) => new RawSchemaSketch
        {
            Name = scratch.Text(name),
            Parameters = scratch.Text(parameters),
            Preconditions = Sketch(preconditions, scratch),
            PreconditionCount = (UIntPtr)preconditions.Count,
            Effects = Sketch(effects, scratch),
            EffectCount = (UIntPtr)effects.Count,
            Cost = cost,
        };

        static RawFactPattern* Sketch(List<Pattern> patterns, Scratch scratch)
        {
            var all = (RawFactPattern*)scratch.Take(patterns.Count, sizeof(RawFactPattern));
            for (int i = 0; i < patterns.Count; i++)
            {
                all[i].Predicate = scratch.Text(patterns[i].Predicate);
                all[i].Arguments = scratch.Text(patterns[i].Arguments);
                all[i].Negated = Convert.ToByte(patterns[i].Negated);
            }
            return all;
        }

        Schema With(List<Pattern> patterns, string predicate, string arguments, bool negated)
        {
            if (predicate == null) throw new ArgumentNullException(nameof(predicate));
            patterns.Add(
                new Pattern { Predicate = predicate, Arguments = arguments, Negated = negated });
            return this;
        }

        sealed class Pattern
        {
            public string Predicate, Arguments;
            public bool Negated;
        }
    }
}
