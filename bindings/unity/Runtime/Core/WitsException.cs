using System;
using System.Collections.Generic;
using Wits.Interop;

namespace Wits
{
    /// <summary>The library refused something, or an agent faulted.</summary>
    public sealed class WitsException : Exception
    {
        internal WitsException(Status status, Diagnostic[] diagnostics)
            : base(Explain(status, diagnostics))
        {
            Status = status;
            Diagnostics = diagnostics;
        }

        public Status Status { get; }

        public IReadOnlyList<Diagnostic> Diagnostics { get; }

        static unsafe string Explain(Status status, Diagnostic[] diagnostics) =>
            diagnostics.Length > 0 ? string.Join<Diagnostic>("\n", diagnostics)
                                   : Utf8.Read(NativeMethods.wits_status_text(status));
    }
}
