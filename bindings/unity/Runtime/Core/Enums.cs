namespace Wits
{
    /// <summary>
    /// Why a call failed. It is Ok where the call worked, but an agent faulted in it.
    /// </summary>
    public enum Status { Ok, Memory, Argument, Input, File, NotFound, Limit, Busy, Stale }

    public enum Severity { Note, Warning, Error }

    public enum ValueKind { Nil, Boolean, Number, Text, Atom, Entity, List, Term, Variable, Object }

    /// <summary>What an action answers.</summary>
    public enum Result
    {
        /// <summary>Not done: run it again next tick.</summary>
        Running,
        /// <summary>Done, but the world must move before the brain decides again.</summary>
        RunningOnce,
        /// <summary>Done: the brain may go on within this tick.</summary>
        Finished,
        Failed,
    }

    public enum StopReason { Finished, Failed, Interrupted, Reloaded, Destroyed }

    /// <summary>
    /// How an agent's last tick ended. After the last three it must be restarted.
    /// </summary>
    public enum Outcome
    {
        None, Yield, Idle, Blocked, Paused, Goal, Stalled, Finished, Failed, Faulted,
    }

    public enum SearchMethod
    {
        /// <summary>Any plan, soon.</summary>
        Fast,
        /// <summary>A cheapest plan.</summary>
        Optimal,
        /// <summary>Ever cheaper plans, until one is proved the cheapest.</summary>
        Anytime,
        DepthFirst,
        BreadthFirst,
        BestFirst,
        AStar,
        WeightedAStar,
    }

    public enum SearchOutcome
    {
        /// <summary>The budget is spent.</summary>
        Paused,
        /// <summary>It is over, with a plan.</summary>
        Found,
        /// <summary>An anytime search has a cheaper plan, and can go on.</summary>
        Improved,
        /// <summary>It is over, and has proved that no plan exists.</summary>
        NoPlan,
    }
}
