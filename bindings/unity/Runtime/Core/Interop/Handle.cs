using System;
using System.Runtime.InteropServices;

namespace Wits.Interop
{
    /// <summary>
    /// Owns one native object. It counts as a user of its parent, so the native objects go children
    /// first, in whatever order their owners are disposed or finalized.
    /// </summary>
    internal sealed class Handle : SafeHandle
    {
        readonly Action<IntPtr> destroy;
        readonly Handle parent;
        readonly string owner;

        public Handle(string owner, IntPtr made, Action<IntPtr> destroy, Handle parent)
            : base(IntPtr.Zero, true)
        {
            this.owner = owner;
            this.destroy = destroy;
            parent?.Acquire();
            this.parent = parent;
            SetHandle(made);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>Unlike IsClosed, it does not wait for the last user to leave.</summary>
        public bool IsDisposed { get; private set; }

        /// <summary>The pointer, which is good until the matching DangerousRelease.</summary>
        public IntPtr Acquire()
        {
            if (IsDisposed) throw new ObjectDisposedException(owner);
            bool acquired = false;
            DangerousAddRef(ref acquired);
            return handle;
        }

        protected override void Dispose(bool disposing)
        {
            // Mono takes a second disposal for a user leaving.
            if (IsDisposed) return;
            IsDisposed = true;
            base.Dispose(disposing);
        }

        protected override bool ReleaseHandle()
        {
            destroy(handle);
            parent?.DangerousRelease();
            return true;
        }
    }
}
