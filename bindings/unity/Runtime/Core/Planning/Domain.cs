using System;
using System.Collections.Generic;
using System.Linq;
using Wits.Interop;
using static Wits.Interop.NativeMethods;

namespace Wits
{
    /// <summary>The actions that plans are made of. Names ignore letter case.</summary>
    public sealed unsafe class Domain : IDisposable
    {
        public Domain(params Schema[] schemas) : this(schemas, string.Empty)
        {
        }

        /// <param name="tags">For tags that belong to others: "knife gun - weapon".</param>
        /// <param name="constants">Objects that schemas name: "home - place".</param>
        public Domain(IReadOnlyList<Schema> schemas, string tags, string constants = null)
        {
            if (schemas == null || schemas.Contains(null))
            {
                throw new ArgumentNullException(nameof(schemas));
            }
            IEnumerable<string> plainTags = schemas.SelectMany(schema => schema.Tags)
                .Except(Words(tags).Append("object"), StringComparer.OrdinalIgnoreCase);
            using (Frame frame = Frame.Open())
            {
                Scratch scratch = frame.Scratch;
                var def = new RawDomainDef
                {
                    Size = (uint)sizeof(RawDomainDef),
                    Name = scratch.Text("game"),
                    Tags = scratch.Text(tags + " " + string.Join(" ", plainTags)),
                    Constants = scratch.Text(constants),
                    Schemas =
                        (RawSchemaSketch*)scratch.Take(schemas.Count, sizeof(RawSchemaSketch)),
                    SchemaCount = (uint)schemas.Count,
                };
                for (int i = 0; i < schemas.Count; i++) def.Schemas[i] = schemas[i].Sketch(scratch);
                IntPtr made;
                Status status = wits_domain_create(frame.Hold(Hooks.Runtime), &def, &made);
                Handle =
                    frame.Own(status, nameof(Domain), made, wits_domain_destroy, Hooks.Runtime);
            }
        }

        Domain(Handle handle)
        {
            Handle = handle;
        }

        /// <summary>Its PDDL, which a .goap brain can use too.</summary>
        public string Text
        {
            get
            {
                using (Frame frame = Frame.Open())
                {
                    return Utf8.Read(wits_domain_text(frame.Hold(Handle)));
                }
            }
        }

        internal Handle Handle { get; }

        /// <param name="name">What diagnostics call it.</param>
        public static Domain Parse(string name, string pddl)
        {
            if (pddl == null) throw new ArgumentNullException(nameof(pddl));
            using (Frame frame = Frame.Open())
            {
                var def = new RawPddlDef
                {
                    Size = (uint)sizeof(RawPddlDef),
                    Path = frame.Scratch.Text(name),
                    Text = frame.Scratch.Text(pddl),
                };
                IntPtr made;
                Status status = wits_domain_load(frame.Hold(Hooks.Runtime), &def, &made);
                return new Domain(
                    frame.Own(status, nameof(Domain), made, wits_domain_destroy, Hooks.Runtime));
            }
        }

        /// <summary>Searches that have started go on working.</summary>
        public void Dispose() => Handle.Dispose();

        internal static string[] Words(string text) =>
            (text ?? string.Empty).Split((char[])null, StringSplitOptions.RemoveEmptyEntries);

        internal uint FindTag(string tag)
        {
            if (tag == null) throw new ArgumentNullException(nameof(tag));
            using (Frame frame = Frame.Open())
            {
                uint type = wits_domain_find_type(frame.Hold(Handle), frame.Scratch.Text(tag));
                return type != None ? type
                    : throw new ArgumentException($"The domain has no tag '{tag}'.");
            }
        }

        internal uint FindPredicate(string name, int arity)
        {
            if (name == null) throw new ArgumentNullException(nameof(name));
            using (Frame frame = Frame.Open())
            {
                IntPtr domain = frame.Hold(Handle);
                uint predicate = wits_domain_find_predicate(domain, frame.Scratch.Text(name));
                if (predicate == None)
                {
                    throw new ArgumentException($"The domain has no predicate '{name}'.");
                }
                uint wanted = wits_domain_predicate(domain, predicate)->ParameterCount;
                return wanted == arity ? predicate
                    : throw new ArgumentException(
                        $"'{name}' has {wanted} parameters, not {arity}.");
            }
        }
    }
}
