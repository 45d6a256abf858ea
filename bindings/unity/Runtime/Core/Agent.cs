using System;
using Wits.Interop;
using static Wits.Interop.NativeMethods;

namespace Wits
{
    /// <summary>One character's mind. It lasts until it or its crowd is disposed.</summary>
    public sealed unsafe partial class Agent : IDisposable
    {
        readonly object[] parts;
        Scratch answer;

        internal Agent(Crowd crowd, int place, Brain brain, string name, object[] parts)
        {
            this.parts = (object[])parts?.Clone() ?? throw new ArgumentNullException(nameof(parts));
            CheckFits(brain);
            Crowd = crowd;
            Place = place;
            Brain = brain;
            Name = name;
        }

        public Crowd Crowd { get; }

        public Brain Brain { get; internal set; }

        public string Name { get; }

        /// <summary>False once it is disposed, killed by a brain or dropped by a restore.</summary>
        public bool Exists
        {
            get
            {
                if (Crowd.IsDisposed) return false;
                using (Crowd.Enter()) return wits_agent_exists(Raw) != 0;
            }
        }

        public Outcome Outcome
        {
            get { using (Enter()) return wits_agent_outcome(Raw); }
        }

        /// <summary>Why it was taken out, as `file:line:column: message`; or null.</summary>
        public string Fault
        {
            get { using (Enter()) return Utf8.Read(wits_agent_fault(Raw)); }
        }

        internal int Place { get; }

        internal RawAgent Raw { get; set; }

        /// <summary>The part of its character that is a T, or null.</summary>
        public T Part<T>() where T : class
        {
            foreach (object part in parts)
            {
                if (part is T found) return found;
            }
            return null;
        }

        /// <summary>
        /// The next number of its own stream, which seeds and saves cover: from 0, under 1.
        /// </summary>
        public double NextRandom()
        {
            using (Enter()) return wits_agent_random(Raw);
        }

        /// <summary>
        /// Leaves it out of ticks until that time, a message or a change of its facts.
        /// </summary>
        public void Sleep(double until)
        {
            long time = double.IsPositiveInfinity(until) ? long.MaxValue
                : Crowd.Microseconds(until);
            using (Frame frame = Enter()) frame.Check(wits_agent_sleep(Raw, time));
        }

        /// <summary>
        /// Stops its actions, clears any fault and starts afresh. Facts and mail stay.
        /// </summary>
        public void Restart()
        {
            using (Frame frame = Enter())
            {
                Crowd.BeginChange();
                Crowd.EndChange(frame, wits_agent_restart(Raw));
            }
        }

        /// <summary>
        /// Moves it to an edited brain. What still exists by name keeps its state.
        /// </summary>
        public void Reload(Brain edited)
        {
            if (edited == null) throw new ArgumentNullException(nameof(edited));
            CheckFits(edited);
            using (Frame frame = Enter())
            {
                IntPtr brain = frame.Hold(edited.Handle);
                Crowd.BeginChange();
                Status status = wits_agent_reload(Raw, brain, IntPtr.Zero);
                if (status == Status.Ok) Brain = edited;
                Crowd.EndChange(frame, status);
            }
        }

        /// <summary>
        /// Its facts, timers, mail and open actions, but nothing of its character.
        /// </summary>
        public byte[] Save()
        {
            using (Frame frame = Enter())
            {
                return Saves.Take(frame,
                    (bytes, room, size) => wits_agent_save(Raw, bytes, room, size));
            }
        }

        /// <summary>
        /// Loads a save into the brain that it has now. A bad save changes nothing.
        /// </summary>
        /// <param name="findEntity">
        /// Gives the object that a saved id means now. By default ids stay.
        /// </param>
        public void Restore(byte[] save, Func<ulong, object> findEntity = null)
        {
            using (Frame frame = Enter())
            {
                RawRestoreDef def = Saves.Describe(frame, save, findEntity);
                Crowd.BeginChange();
                Crowd.EndChange(frame, wits_agent_restore(Raw, &def));
            }
        }

        /// <summary>
        /// Stops its actions. From a sense or an action, it waits for the tick to end.
        /// </summary>
        public void Dispose() => Crowd.Remove(this);

        internal void CheckFits(Brain brain)
        {
            foreach (Type needed in brain.Classes)
            {
                if (!Array.Exists(parts, needed.IsInstanceOfType))
                {
                    throw new ArgumentException(
                        $"{brain.Path} needs a character of the class {needed.Name}.");
                }
            }
        }

        /// <summary>A sense's answer, which lasts until this agent's next one.</summary>
        internal RawValue Answer(Value value)
        {
            answer = answer ?? new Scratch();
            answer.Reset();
            return Values.Write(value, answer, Crowd.Entities);
        }

        Frame Enter() =>
            Raw.Crowd != IntPtr.Zero ? Crowd.Enter()
                : throw new ObjectDisposedException(nameof(Agent));
    }
}
