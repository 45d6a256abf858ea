using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;
using static System.Runtime.InteropServices.CallingConvention;
using static Wits.Interop.NativeMethods;

namespace Wits.Interop
{
    /// <summary>
    /// The process's runtime, and the hooks for its log and files. None of them throws.
    /// </summary>
    internal static unsafe class Hooks
    {
        [UnmanagedFunctionPointer(Cdecl)]
        delegate byte WriteHook(IntPtr context, byte* bytes, UIntPtr size);
        [UnmanagedFunctionPointer(Cdecl)]
        delegate void ReportHook(IntPtr context, RawDiagnostic* diagnostic);
        [UnmanagedFunctionPointer(Cdecl)]
        delegate Status ReadHook(IntPtr context, byte* path, RawSink sink);
        [UnmanagedFunctionPointer(Cdecl)]
        delegate Status ResolveHook(IntPtr context, IntPtr request, IntPtr brain);
        [UnmanagedFunctionPointer(Cdecl)]
        delegate ulong RemapHook(IntPtr context, ulong saved);

        static readonly List<Delegate> Kept = new List<Delegate>();
        // This mode tries again after a failure, when the library may have been added.
        static readonly Lazy<Handle> Shared =
            new Lazy<Handle>(CreateRuntime, LazyThreadSafetyMode.PublicationOnly);

        /// <summary>Writes to the frame's Output, from where TakeOutput gets it.</summary>
        public static readonly RawSink Sink = new RawSink { Write = Pointer<WriteHook>(Write) };
        public static readonly IntPtr ResolveBeside = Pointer<ResolveHook>(Resolve);
        public static readonly IntPtr RemapEntity = Pointer<RemapHook>(Remap);

        public static Handle Runtime => Shared.Value;

        /// <summary>A pointer to a static method, which stays good for ever.</summary>
        public static IntPtr Pointer<T>(T callback)
        {
            lock (Kept) Kept.Add((Delegate)(object)callback);
            return Marshal.GetFunctionPointerForDelegate(callback);
        }

        public static string TakeOutput(Frame frame)
        {
            string text = Encoding.UTF8.GetString(frame.Output.ToArray());
            frame.Output.SetLength(0);
            return text;
        }

        static Handle CreateRuntime()
        {
            var def = new RawRuntimeDef { Size = (uint)sizeof(RawRuntimeDef) };
            def.Files.Read = Pointer<ReadHook>(Read);
            def.Log.Report = Pointer<ReportHook>(Report);
            using (Frame frame = Frame.Open())
            {
                IntPtr made;
                Status status;
                try
                {
                    status = wits_runtime_create(&def, &made);
                }
                catch (DllNotFoundException missing)
                {
                    throw new DllNotFoundException(
                        "Wits's native library, or one that it needs, is missing. Run " +
                        "`make unity` in the checkout, and add the package that it makes.",
                        missing);
                }
                return frame.Own(status, "Runtime", made, wits_runtime_destroy, null);
            }
        }

        [MonoPInvokeCallback(typeof(WriteHook))]
        static byte Write(IntPtr context, byte* bytes, UIntPtr size)
        {
            try
            {
                for (ulong i = 0; i < (ulong)size; i++) Frame.Current.Output.WriteByte(bytes[i]);
                return 1;
            }
            catch (Exception thrown)
            {
                Frame.Current.Exceptions.Add(thrown);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(ReportHook))]
        static void Report(IntPtr context, RawDiagnostic* diagnostic)
        {
            Frame frame = Frame.Current;
            if (frame == null) return;
            try
            {
                wits_diagnostic_print(diagnostic, Sink);
                frame.Diagnostics.Add(new Diagnostic(diagnostic, TakeOutput(frame).TrimEnd('\n')));
            }
            catch (Exception thrown)
            {
                frame.Exceptions.Add(thrown);
            }
        }

        [MonoPInvokeCallback(typeof(ReadHook))]
        static Status Read(IntPtr context, byte* path, RawSink sink)
        {
            try
            {
                byte[] content = (Frame.Current.Hook as FileReader)?.Invoke(Utf8.Read(path));
                if (content == null) return Status.NotFound;
                if (content.Length == 0) return Status.Ok;
                var write = Marshal.GetDelegateForFunctionPointer<WriteHook>(sink.Write);
                fixed (byte* bytes = content)
                {
                    byte taken = write(sink.Context, bytes, (UIntPtr)content.Length);
                    return taken != 0 ? Status.Ok : Status.Memory;
                }
            }
            catch (Exception thrown)
            {
                Frame.Current.Exceptions.Add(thrown);
                return Status.File;
            }
        }

        [MonoPInvokeCallback(typeof(ResolveHook))]
        static Status Resolve(IntPtr context, IntPtr request, IntPtr brain) =>
            wits_resolve_beside(context, request, brain);

        [MonoPInvokeCallback(typeof(RemapHook))]
        static ulong Remap(IntPtr context, ulong saved)
        {
            Frame frame = Frame.Current;
            try
            {
                object found = ((Func<ulong, object>)frame.Hook)(saved);
                return found == null ? 0 : frame.Crowd.Entities.IdOf(found);
            }
            catch (Exception thrown)
            {
                frame.Exceptions.Add(thrown);
                return 0;
            }
        }
    }
}
