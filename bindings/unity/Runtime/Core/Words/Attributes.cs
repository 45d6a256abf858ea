using System;
using Wits.Interop;

namespace Wits
{
    /// <summary>Offers a member to brains.</summary>
    public abstract class WordAttribute : PreserveAttribute
    {
        protected WordAttribute(string name)
        {
            Name = name;
        }

        /// <summary>What brains call it. By default, WalkTo is walk_to.</summary>
        public string Name { get; }

        /// <summary>For tools that list the vocabulary.</summary>
        public string Description { get; set; }
    }

    /// <summary>A question about the world. Between two actions it must keep its answer.</summary>
    [AttributeUsage(AttributeTargets.Method | AttributeTargets.Property)]
    public sealed class SenseAttribute : WordAttribute
    {
        public SenseAttribute(string name = null) : base(name) { }
    }

    /// <summary>A pure function of its arguments.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    public sealed class FunctionAttribute : WordAttribute
    {
        public FunctionAttribute(string name = null) : base(name) { }
    }

    /// <summary>Something to do. It returns a Result, or whether it worked, or nothing.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    public sealed class ActionAttribute : WordAttribute
    {
        public ActionAttribute(string name = null) : base(name) { }
    }

    /// <summary>Ties a method to a moment in the life of an action of the same class.</summary>
    public abstract class MomentAttribute : PreserveAttribute
    {
        protected MomentAttribute(string action)
        {
            Action = action;
        }

        /// <summary>The name of the action's method, as nameof gives it.</summary>
        public string Action { get; }
    }

    /// <summary>Before the first run. It takes the action's parameters, or the first few.</summary>
    [AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
    public sealed class OnStartAttribute : MomentAttribute
    {
        public OnStartAttribute(string action) : base(action) { }
    }

    /// <summary>In place of the start, when a save brings the action back.</summary>
    [AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
    public sealed class OnRestoreAttribute : MomentAttribute
    {
        public OnRestoreAttribute(string action) : base(action) { }
    }

    /// <summary>Exactly once, however the action ends. It may take a StopReason.</summary>
    [AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
    public sealed class OnStopAttribute : MomentAttribute
    {
        public OnStopAttribute(string action) : base(action) { }
    }

    /// <summary>Says what a parameter is for.</summary>
    [AttributeUsage(AttributeTargets.Parameter)]
    public sealed class DescribeAttribute : Attribute
    {
        public DescribeAttribute(string description)
        {
            Description = description;
        }

        public string Description { get; }
    }
}
