using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.ExceptionServices;

namespace Wits.Interop
{
    /// <summary>
    /// One call into the library. It keeps handles alive, and is how the static callbacks find
    /// their objects and leave what went wrong. So native code holds no reference to a managed
    /// object, and on the finalizer's thread, which has no frame, it reaches none of the game's
    /// code.
    /// </summary>
    internal sealed class Frame : IDisposable
    {
        [ThreadStatic] static Frame current;
        [ThreadStatic] static Frame outermost;

        readonly Frame outer;
        readonly List<Handle> held = new List<Handle>();
        Frame inner;

        Frame(Frame outer)
        {
            this.outer = outer;
        }

        public static Frame Current => current;

        public Scratch Scratch { get; } = new Scratch();
        public MemoryStream Output { get; } = new MemoryStream();
        public List<Diagnostic> Diagnostics { get; } = new List<Diagnostic>();
        public List<Exception> Exceptions { get; } = new List<Exception>();

        /// <summary>The crowd whose agents may be called.</summary>
        public Crowd Crowd { get; set; }

        /// <summary>The delegate that this call's hook stands for.</summary>
        public object Hook { get; set; }

        /// <summary>Frames are kept for reuse, one for each depth of callbacks.</summary>
        public static Frame Open()
        {
            if (current == null) return current = outermost = outermost ?? new Frame(null);
            current.inner = current.inner ?? new Frame(current);
            return current = current.inner;
        }

        /// <summary>The handle's pointer, which is good until the frame closes.</summary>
        public IntPtr Hold(Handle handle)
        {
            IntPtr pointer = handle.Acquire();
            held.Add(handle);
            return pointer;
        }

        /// <summary>
        /// Throws what callbacks threw and what the library found wrong, if anything.
        /// </summary>
        public void Check(Status status)
        {
            if (status == Status.Ok && Exceptions.Count == 0 && Diagnostics.Count == 0) return;
            bool explained = Exceptions.Count > 0;
            // A host fault only repeats the exception that caused it.
            Diagnostics.RemoveAll(found => found.Code == "host-fault");
            bool failed = status != Status.Ok ? !explained : Diagnostics.Exists(IsError);
            if (failed) Exceptions.Add(new WitsException(status, Diagnostics.ToArray()));
            else if (status == Status.Ok) Crowd?.Warn(Diagnostics.ToArray());
            Diagnostics.Clear();
            if (Exceptions.Count > 1) throw new AggregateException(Exceptions);
            if (Exceptions.Count == 1) ExceptionDispatchInfo.Capture(Exceptions[0]).Throw();
        }

        /// <summary>The same where finding nothing is no error.</summary>
        public bool Found(Status status)
        {
            Check(status == Status.NotFound ? Status.Ok : status);
            return status == Status.Ok;
        }

        /// <summary>Takes over what a call made, and destroys it if the call is to throw.</summary>
        public Handle Own(Status status, string owner, IntPtr made, Action<IntPtr> destroy,
                          Handle parent)
        {
            if (status == Status.Ok && Exceptions.Count == 0)
            {
                return new Handle(owner, made, destroy, parent);
            }
            if (status == Status.Ok) destroy(made);
            Check(status);
            return null;
        }

        public void Dispose()
        {
            Crowd = null;
            Hook = null;
            for (int i = held.Count - 1; i >= 0; i--) held[i].DangerousRelease();
            held.Clear();
            Scratch.Reset();
            Diagnostics.Clear();
            Exceptions.Clear();
            current = outer;
        }

        static bool IsError(Diagnostic found) => found.Severity == Severity.Error;
    }
}
