using System;
using System.Runtime.InteropServices;
using static System.Runtime.InteropServices.CallingConvention;
using static Wits.Interop.NativeMethods;

namespace Wits.Interop
{
    /// <summary>
    /// The ways from a running brain into the game. An exception must not unwind native frames, so
    /// each is caught here and left in the frame.
    /// </summary>
    internal static unsafe class CrowdHooks
    {
        [UnmanagedFunctionPointer(Cdecl)]
        delegate RawValue QueryHook(RawCall* call);
        [UnmanagedFunctionPointer(Cdecl)]
        delegate Result RunHook(RawCall* call);
        [UnmanagedFunctionPointer(Cdecl)]
        delegate void BeginHook(RawCall* call);
        [UnmanagedFunctionPointer(Cdecl)]
        delegate void StopHook(RawCall* call, StopReason reason);
        [UnmanagedFunctionPointer(Cdecl)]
        delegate void PrintHook(IntPtr context, RawAgent agent, int level, byte* text);

        public static readonly IntPtr Query = Hooks.Pointer<QueryHook>(OnQuery);
        public static readonly IntPtr Run = Hooks.Pointer<RunHook>(OnRun);
        public static readonly IntPtr Start = Hooks.Pointer<BeginHook>(OnStart);
        public static readonly IntPtr Restored = Hooks.Pointer<BeginHook>(OnRestored);
        public static readonly IntPtr Stop = Hooks.Pointer<StopHook>(OnStop);
        public static readonly IntPtr Print = Hooks.Pointer<PrintHook>(OnPrint);

        [MonoPInvokeCallback(typeof(QueryHook))]
        static RawValue OnQuery(RawCall* call) => Invoke(Word.At(call->Context).Body, call);

        [MonoPInvokeCallback(typeof(RunHook))]
        static Result OnRun(RawCall* call)
        {
            RawValue answer = Invoke(Word.At(call->Context).Body, call);
            switch ((ValueKind)answer.Kind)
            {
                case ValueKind.Number: return (Result)(int)answer.Number;
                case ValueKind.Boolean: return answer.Boolean ? Result.Finished : Result.Failed;
                default: return Result.Failed;
            }
        }

        [MonoPInvokeCallback(typeof(BeginHook))]
        static void OnStart(RawCall* call) => Invoke(Word.At(call->Context).Start, call);

        [MonoPInvokeCallback(typeof(BeginHook))]
        static void OnRestored(RawCall* call)
        {
            // Restoring a crowd may have moved the agent.
            Frame.Current.Crowd.AgentAt(call->User).Raw = call->Agent;
            Invoke(Word.At(call->Context).Restore, call);
        }

        [MonoPInvokeCallback(typeof(StopHook))]
        static void OnStop(RawCall* call, StopReason reason)
        {
            Frame frame = Frame.Current;
            if (frame?.Crowd == null) return; // The crowd is being finalized.
            try
            {
                var argument =
                    new RawValue { Kind = (ushort)ValueKind.Atom, Choice = (ushort)reason };
                Word.At(call->Context).Stop(frame.Crowd.AgentAt(call->User), &argument);
            }
            catch (Exception thrown)
            {
                frame.Exceptions.Add(thrown);
            }
        }

        [MonoPInvokeCallback(typeof(PrintHook))]
        static void OnPrint(IntPtr context, RawAgent agent, int level, byte* text)
        {
            Frame frame = Frame.Current;
            if (frame?.Crowd == null) return;
            try
            {
                frame.Crowd.Print(wits_agent_user(agent), Utf8.Read(text));
            }
            catch (Exception thrown)
            {
                frame.Exceptions.Add(thrown);
            }
        }

        // Gives nil, and takes the agent out, if the method throws.
        static RawValue Invoke(Invoker method, RawCall* call)
        {
            Frame frame = Frame.Current;
            try
            {
                return method(frame.Crowd.AgentAt(call->User), call->Args);
            }
            catch (Exception thrown)
            {
                frame.Exceptions.Add(thrown);
                string cause = thrown.GetType().Name + ": " + thrown.Message;
                wits_call_fault(call, frame.Scratch.Text(ValueKind.Text, cause).Text);
                return default(RawValue);
            }
        }
    }
}
