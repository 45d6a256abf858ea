using System;
using System.Collections.Generic;
using Wits.Interop;
using static Wits.Interop.NativeMethods;

namespace Wits
{
    /// <summary>
    /// Agents that tick together, with their shared facts and mail. It belongs to one thread at a
    /// time, and calls senses and actions on that thread. Times are in seconds.
    /// </summary>
    public sealed unsafe class Crowd : IDisposable
    {
        readonly Handle handle;
        // An agent's place here is its user pointer, which a restore keeps while indices move.
        readonly List<Agent> places = new List<Agent>();
        readonly Stack<int> freePlaces = new Stack<int>();
        readonly Queue<Agent> leaving = new Queue<Agent>();
        bool busy;
        bool closing;

        /// <param name="seed">Decides each agent's random stream.</param>
        /// <param name="frameBudget">
        /// Work units for all agents in one tick, or 0 for no limit.
        /// </param>
        public Crowd(ulong seed = 0, ulong frameBudget = 0)
        {
            RawCrowdDef def = RawCrowdDef.Defaults;
            def.Seed = seed;
            def.FrameBudget = frameBudget;
            def.Services.Print = CrowdHooks.Print;
            using (Frame frame = Frame.Open())
            {
                IntPtr made;
                Status status = wits_crowd_create(frame.Hold(Hooks.Runtime), &def, &made);
                handle = frame.Own(status, nameof(Crowd), made, wits_crowd_destroy, Hooks.Runtime);
                Pointer = made;
            }
        }

        /// <summary>A warning, or a note of what a reload or a restore had to reset.</summary>
        public event Action<Diagnostic> Warned;

        /// <summary>A line that a brain printed.</summary>
        public event Action<Agent, string> Printed;

        public Entities Entities { get; } = new Entities();

        internal bool IsDisposed => handle.IsDisposed;

        // Good only within a frame of Enter.
        IntPtr Pointer { get; }

        /// <param name="parts">
        /// The character: an object for each class of the brain's vocabulary.
        /// </param>
        public Agent Add(Brain brain, params object[] parts) =>
            Add(brain, new AgentOptions(), parts);

        public Agent Add(Brain brain, AgentOptions options, params object[] parts)
        {
            if (brain == null) throw new ArgumentNullException(nameof(brain));
            if (options == null) throw new ArgumentNullException(nameof(options));
            int place = freePlaces.Count > 0 ? freePlaces.Peek() : places.Count;
            var agent = new Agent(this, place, brain, options.Name, parts);
            using (Frame frame = Enter())
            {
                RawAgentDef def = options.Describe(frame);
                def.Brain = frame.Hold(brain.Handle);
                def.User = (IntPtr)place;
                RawAgent made;
                Status status = wits_agent_create(Pointer, &def, &made);
                // The options were checked, so only the arguments are left to be wrong.
                if (frame.Diagnostics.Exists(found => found.Code == "bad-definition"))
                {
                    throw new ArgumentException($"The arguments do not fit those of {brain.Path}.");
                }
                frame.Check(status);
                agent.Raw = made;
            }
            if (place == places.Count) places.Add(agent);
            else places[freePlaces.Pop()] = agent;
            return agent;
        }

        /// <summary>
        /// Ticks the agents that are awake. One whose sense or action throws, or whose brain
        /// faults, is taken out. The others finish the tick, and then that is thrown.
        /// </summary>
        public void Tick(double now)
        {
            long time = Microseconds(now);
            using (Frame frame = Enter())
            {
                BeginChange();
                EndChange(frame, wits_crowd_tick(Pointer, time, IntPtr.Zero));
            }
        }

        /// <summary>Adds a fact that all agents see. During a tick, use Agent.Share.</summary>
        public void AddFact(Value fact)
        {
            using (Frame frame = Enter())
            {
                frame.Check(wits_crowd_assert(Pointer, WriteFact(frame, fact)));
            }
        }

        /// <summary>Removes the shared facts that match, and says whether there were any.</summary>
        public bool RemoveFacts(Value pattern)
        {
            using (Frame frame = Enter())
            {
                return frame.Found(wits_crowd_retract(Pointer, Write(frame, pattern)));
            }
        }

        /// <summary>Whether this is the own brain of any of its agents.</summary>
        public bool HasAgentWith(Brain brain) =>
            places.Exists(agent => agent != null && agent.Brain == brain);

        /// <summary>Moves every agent of one brain to an edited one, or none.</summary>
        public void Reload(Brain brain, Brain edited)
        {
            if (brain == null) throw new ArgumentNullException(nameof(brain));
            if (edited == null) throw new ArgumentNullException(nameof(edited));
            List<Agent> moving = places.FindAll(agent => agent?.Brain == brain);
            foreach (Agent agent in moving) agent.CheckFits(edited);
            using (Frame frame = Enter())
            {
                IntPtr from = frame.Hold(brain.Handle);
                IntPtr to = frame.Hold(edited.Handle);
                BeginChange();
                Status status = wits_crowd_reload(Pointer, &from, &to, 1, IntPtr.Zero);
                if (status == Status.Ok) moving.ForEach(agent => agent.Brain = edited);
                EndChange(frame, status);
            }
        }

        /// <summary>
        /// All the agents' minds, in a form that any platform and later release loads.
        /// </summary>
        public byte[] Save()
        {
            using (Frame frame = Enter())
            {
                return Saves.Take(frame,
                    (bytes, room, size) => wits_crowd_save(Pointer, bytes, room, size));
            }
        }

        /// <summary>
        /// Goes back to a save. The crowd must have each saved agent, under its name. Others
        /// vanish.
        /// </summary>
        /// <param name="findEntity">
        /// Gives the object that a saved id means now. By default ids stay.
        /// </param>
        public void Restore(byte[] save, Func<ulong, object> findEntity = null)
        {
            using (Frame frame = Enter())
            {
                RawRestoreDef def = Saves.Describe(frame, save, findEntity);
                BeginChange();
                Status status = wits_crowd_restore(Pointer, &def);
                if (status == Status.Ok) FindAgentsAgain();
                EndChange(frame, status);
            }
        }

        /// <summary>
        /// Stops all actions. From a sense or an action, it waits for the tick to end.
        /// </summary>
        public void Dispose()
        {
            if (IsDisposed) return;
            closing = true;
            if (!busy) Settle();
        }

        internal static long Microseconds(double seconds)
        {
            const double Latest = 1e12;
            if (seconds >= 0 && seconds <= Latest) return (long)Math.Round(seconds * 1e6);
            throw new ArgumentOutOfRangeException(nameof(seconds), seconds,
                "A time is from 0 to 1e12.");
        }

        internal Agent AgentAt(IntPtr user) => places[(int)user];

        internal void Print(IntPtr user, string line) => Printed?.Invoke(AgentAt(user), line);

        internal void Warn(Diagnostic[] warnings)
        {
            foreach (Diagnostic warning in warnings) Warned?.Invoke(warning);
        }

        internal RawValue Write(Frame frame, Value value) =>
            Values.Write(value, frame.Scratch, Entities);

        internal RawValue WriteFact(Frame frame, Value fact) =>
            fact.Kind == ValueKind.Atom || fact.Kind == ValueKind.Term ? Write(frame, fact)
                : throw new ArgumentException($"A fact is an atom or a term, unlike {fact}.");

        internal Frame Enter()
        {
            if (IsDisposed) throw new ObjectDisposedException(nameof(Crowd));
            Frame frame = Frame.Open();
            frame.Hold(handle);
            frame.Crowd = this;
            return frame;
        }

        /// <summary>
        /// Precedes a call that may reach the game. Nothing may throw until EndChange.
        /// </summary>
        internal void BeginChange()
        {
            if (busy) throw new WitsException(Status.Busy, Array.Empty<Diagnostic>());
            busy = true;
        }

        /// <summary>
        /// Does the disposing that callbacks asked for, and throws what went wrong.
        /// </summary>
        internal void EndChange(Frame frame, Status status)
        {
            while (leaving.Count > 0) Destroy(leaving.Dequeue());
            for (int i = 0; closing && i < places.Count; i++) Destroy(places[i]);
            if (closing) handle.Dispose();
            busy = false;
            frame.Check(status);
        }

        internal void Remove(Agent agent)
        {
            if (IsDisposed) return;
            leaving.Enqueue(agent);
            if (!busy) Settle();
        }

        void Settle()
        {
            using (Frame frame = Enter())
            {
                BeginChange();
                EndChange(frame, Status.Ok);
            }
        }

        void Destroy(Agent agent)
        {
            if (agent == null || places[agent.Place] != agent) return;
            wits_agent_destroy(agent.Raw);
            Vacate(agent);
        }

        void Vacate(Agent agent)
        {
            agent.Raw = default(RawAgent);
            places[agent.Place] = null;
            freePlaces.Push(agent.Place);
        }

        void FindAgentsAgain()
        {
            var gone = new HashSet<Agent>(places);
            gone.Remove(null);
            for (var raw = default(RawAgent); wits_crowd_next(Pointer, &raw) != 0;)
            {
                Agent agent = AgentAt(wits_agent_user(raw));
                agent.Raw = raw;
                gone.Remove(agent);
            }
            foreach (Agent agent in gone) Vacate(agent);
        }
    }
}
