using System;
using System.Collections.Generic;
using Wits.Interop;

namespace Wits
{
    public sealed class AgentOptions
    {
        /// <summary>
        /// Optional, and unique in the crowd. Mail and saves find the agent by it.
        /// </summary>
        public string Name { get; set; }

        /// <summary>For the brain's parameters, in order.</summary>
        public IReadOnlyList<Value> Arguments { get; set; }

        /// <summary>
        /// Seconds between its ticks, or 0. Agents with one period are spread over it.
        /// </summary>
        public double Period { get; set; }

        /// <summary>Work units in a tick. A sense or a step of a brain costs about one.</summary>
        public int Budget { get; set; } = (int)RawAgentDef.Defaults.Budget;

        /// <summary>Bytes of state past which it faults.</summary>
        public int MemoryCap { get; set; } = (int)RawAgentDef.Defaults.MemoryCap;

        internal unsafe RawAgentDef Describe(Frame frame)
        {
            if (Budget <= 0 || MemoryCap <= 0)
            {
                throw new ArgumentException("An agent's Budget and MemoryCap must be above 0.");
            }
            IReadOnlyList<Value> arguments = Arguments ?? Array.Empty<Value>();
            RawAgentDef def = RawAgentDef.Defaults;
            def.Name = frame.Scratch.Text(Name);
            def.Args = Values.WriteAll(arguments, frame.Scratch, frame.Crowd.Entities);
            def.ArgCount = (uint)arguments.Count;
            def.Period = Crowd.Microseconds(Period);
            def.Budget = (uint)Budget;
            def.MemoryCap = (uint)MemoryCap;
            return def;
        }
    }
}
