using System;
using System.Collections.Generic;
using Wits.Interop;
using static Wits.Interop.NativeMethods;

namespace Wits
{
    // All of these may be used between ticks, and in the agent's own senses and actions.
    public sealed unsafe partial class Agent
    {
        const int SourcePercept = 2;

        /// <summary>Adds an atom or a term to what it holds true.</summary>
        public void AddFact(Value fact)
        {
            using (Frame frame = Enter())
            {
                frame.Check(wits_agent_assert(Raw, Crowd.WriteFact(frame, fact), SourcePercept));
            }
        }

        /// <summary>Removes its own facts that match, and says whether there were any.</summary>
        public bool RemoveFacts(Value pattern)
        {
            using (Frame frame = Enter())
            {
                return frame.Found(wits_agent_retract(Raw, Crowd.Write(frame, pattern)));
            }
        }

        /// <summary>
        /// Adds a fact to the crowd's. In a tick, the others see it when that ends.
        /// </summary>
        public void Share(Value fact)
        {
            using (Frame frame = Enter())
            {
                frame.Check(wits_agent_share(Raw, Crowd.WriteFact(frame, fact)));
            }
        }

        public bool Unshare(Value pattern)
        {
            using (Frame frame = Enter())
            {
                return frame.Found(wits_agent_unshare(Raw, Crowd.Write(frame, pattern)));
            }
        }

        /// <summary>Whether any of its facts, or of the crowd's, matches.</summary>
        public bool Knows(Value pattern)
        {
            using (Frame frame = Enter())
            {
                var cursor = default(RawCursor);
                return wits_agent_query(Raw, Crowd.Write(frame, pattern), &cursor) != 0;
            }
        }

        /// <summary>The facts that match: its own in order, then the crowd's.</summary>
        public IReadOnlyList<Value> Facts(Value pattern)
        {
            var found = new List<Value>();
            using (Frame frame = Enter())
            {
                RawValue wanted = Crowd.Write(frame, pattern);
                for (var cursor = default(RawCursor); wits_agent_query(Raw, wanted, &cursor) != 0;)
                {
                    found.Add(Values.Read(cursor.Fact, Crowd.Entities));
                }
            }
            return found;
        }

        /// <summary>
        /// Makes name(value) its only such percept; for nil, none. Only a change wakes it.
        /// </summary>
        public void Perceive(string name, Value value)
        {
            using (Frame frame = Enter())
            {
                RawValue argument = Crowd.Write(frame, value);
                SetPercepts(frame, name, 1, &argument, value.Kind == ValueKind.Nil ? 0 : 1);
            }
        }

        /// <summary>
        /// The same for many: `arity` arguments for each fact, one fact after another.
        /// </summary>
        public void Perceive(string name, int arity, IReadOnlyList<Value> arguments)
        {
            if (arguments == null) throw new ArgumentNullException(nameof(arguments));
            if (arity < 1 || arguments.Count % arity != 0)
            {
                throw new ArgumentException(
                    $"{arguments.Count} values are not facts of {arity} each.");
            }
            using (Frame frame = Enter())
            {
                RawValue* all = Values.WriteAll(arguments, frame.Scratch, Crowd.Entities);
                SetPercepts(frame, name, arity, all, arguments.Count / arity);
            }
        }

        void SetPercepts(Frame frame, string name, int arity, RawValue* arguments, int count) =>
            frame.Check(wits_agent_set_percepts(
                Raw, frame.Scratch.Text(name), (uint)arity, arguments, (uint)count));
    }
}
