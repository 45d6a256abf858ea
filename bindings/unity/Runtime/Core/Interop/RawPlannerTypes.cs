// The structs of wits/planner.h, named as those of RawTypes.cs are.
using System;

#pragma warning disable 649 // The library writes the fields that C# does not.

namespace Wits.Interop
{
    internal unsafe struct RawPddlDef
    {
        public uint Size;
        public byte* Path, Text;
        public UIntPtr Length;
        public RawLog Log;
        public byte Lint;
    }

    internal unsafe struct RawPredicate
    {
        public byte* Name;
        public RawSpan Span;
        public IntPtr Parameters;
        public uint ParameterCount;
        public byte Derived, Added, Deleted;
    }

    internal unsafe struct RawFactPattern
    {
        public byte* Predicate, Arguments;
        public byte Negated;
    }

    internal unsafe struct RawSchemaSketch
    {
        public byte* Name, Parameters;
        public RawFactPattern* Preconditions;
        public UIntPtr PreconditionCount;
        public RawFactPattern* Effects;
        public UIntPtr EffectCount;
        public double Cost;
    }

    internal unsafe struct RawDomainDef
    {
        public uint Size;
        public byte* Name, Tags, Constants;
        public RawSchemaSketch* Schemas;
        public uint SchemaCount;
        public byte* Pddl;
        public RawLog Log;
    }

    internal unsafe struct RawInstance
    {
        public byte* Name;
        public uint Index, ObjectCount;
        public uint* Objects;
    }

    internal struct RawPlanRequest
    {
        public IntPtr Start, Goal;
        public uint GoalCount;
        public IntPtr Costs;
    }

    internal unsafe struct RawSearchDef
    {
        public uint Size;
        public SearchMethod Method;
        public uint Heuristic;
        public double Weight;
        public RawPlanRequest Request;
        public IntPtr Estimate, Context;
        public ulong MemoryLimit;

        public static RawSearchDef Defaults =>
            new RawSearchDef { Size = (uint)sizeof(RawSearchDef), Weight = 2 };
    }

    internal unsafe struct RawPlan
    {
        public uint* Actions;
        public uint Length;
        public double Cost;
        public byte Optimal;
    }

    internal unsafe struct RawExplanation
    {
        public IntPtr Chain;
        public uint Length;
        public IntPtr Others;
        public uint OtherCount;
        public byte* Text;
    }
}
