// The structs of include/wits. RawBrainDef.TextSize is wits_brain_def.text_size, and the tests
// hold each to the C compiler's layout by that rule. A byte stands for a bool, so that all are
// blittable.
using System;

#pragma warning disable 649 // The library writes the fields that C# does not.

namespace Wits.Interop
{
    internal struct RawAllocator { public IntPtr Resize, Context; }

    internal struct RawSink { public IntPtr Write, Context; }

    internal struct RawFileHook { public IntPtr Read, Context, List, Write; }

    internal struct RawLog { public IntPtr Report, Context; }

    internal struct RawResolver { public IntPtr Resolve, Context; }

    internal struct RawTaskHook { public IntPtr Run, Context; }

    internal struct RawSpan { public uint Begin, End; }

    internal unsafe struct RawDiagnostic
    {
        public Severity Severity;
        public byte* Code, Message, Path;
        public uint Line, Column;
        public RawSpan Span;
        public byte* LineText;
        public uint LineLength;
    }

    internal struct RawRuntimeDef
    {
        public uint Size;
        public RawAllocator Allocator;
        public RawFileHook Files;
        public RawLog Log;
    }

    internal unsafe struct RawValue
    {
        public ushort Kind, Choice;
        public uint Length;
        public ulong As;

        public bool Boolean => (byte)As != 0;
        public double Number => BitConverter.Int64BitsToDouble((long)As);
        public byte* Text => (byte*)As;

        public static RawValue Of(ValueKind kind, ulong bits) =>
            new RawValue { Kind = (ushort)kind, As = bits };

        public static RawValue Of(bool boolean) => Of(ValueKind.Boolean, boolean ? 1UL : 0UL);

        public static RawValue Of(double number) =>
            Of(ValueKind.Number, (ulong)BitConverter.DoubleToInt64Bits(number));
    }

    internal unsafe struct RawScratch
    {
        public byte* Cells;
        public uint Capacity, Used;
    }

    internal struct RawAgent
    {
        public IntPtr Crowd;
        public uint Index, Generation;
    }

    internal unsafe struct RawCall
    {
        public IntPtr User, Context;
        public RawValue* Args;
        public uint ArgCount;
        public IntPtr State;
        public long Now;
        public RawAgent Agent;
    }

    internal unsafe struct RawParameter
    {
        public byte* Name, Description;
        public RawType Type;
        public byte** Choices;
        public byte Optional;
        public RawValue Fallback;
    }

    internal enum RawType { Any, Boolean, Number, Text, Entity }

    internal unsafe struct RawSenseDef
    {
        public uint Size;
        public byte* Name, Description;
        public IntPtr Query, Context;
        public RawType Type;
        public RawParameter* Parameters;
        public uint ParameterCount;
        public byte Variadic;
    }

    internal unsafe struct RawActionDef
    {
        public uint Size;
        public byte* Name, Description;
        public IntPtr Start, Run, Stop, Restored, Context;
        public RawParameter* Parameters;
        public uint ParameterCount;
        public byte Variadic;
        public IntPtr Fields;
        public uint FieldCount, Results;
        public IntPtr Changes;
    }

    internal unsafe struct RawBrainDef
    {
        public uint Size;
        public byte* Path, Text;
        public UIntPtr TextSize;
        public IntPtr Vocabulary;
        public byte* Engine, Dialect;
        public byte Lint;
        public RawResolver Resolver;
        public RawLog Log;
        public byte** SearchPaths, Roots;
        public byte AllowDuktape;
    }

    internal struct RawServices
    {
        public IntPtr Print, Stop, SupplyAgent, Permit;
        public byte AllowFiles;
        public IntPtr Context;
        public long Epoch;
    }

    internal unsafe struct RawCrowdDef
    {
        public uint Size;
        public ulong Seed;
        public uint Threads;
        public RawTaskHook Tasks;
        public uint ParallelThreshold;
        public ulong FrameBudget;
        public byte SurviveStalls;
        public uint SharedMemoryCap;
        public RawLog Log;
        public RawServices Services;
        public ulong PreparationBudget;
        public uint PreparationsKept;

        public static RawCrowdDef Defaults => new RawCrowdDef
        {
            Size = (uint)sizeof(RawCrowdDef),
            Threads = 1,
            ParallelThreshold = 256,
            SharedMemoryCap = 256U << 20,
            PreparationBudget = 100000,
            PreparationsKept = 32,
        };
    }

    internal unsafe struct RawAgentDef
    {
        public uint Size;
        public IntPtr Brain;
        public byte* Name;
        public IntPtr User;
        public RawValue* Args;
        public uint ArgCount, Budget, MemoryCap;
        public long Period;

        public static RawAgentDef Defaults => new RawAgentDef
        {
            Size = (uint)sizeof(RawAgentDef),
            Budget = 10000,
            MemoryCap = 16U << 20,
        };
    }

    internal unsafe struct RawCursor
    {
        public RawValue Fact;
        public uint Sources;
        public byte Shared;
        public fixed ulong Place[6];
    }

    internal struct RawMessage { public RawValue Content, Sender, Verb; }

    internal unsafe struct RawRestoreDef
    {
        public uint Size;
        public byte* Bytes;
        public UIntPtr ByteCount;
        public IntPtr RemapEntity, SupplyAgent, Context;
        public RawLog Log;
    }
}
