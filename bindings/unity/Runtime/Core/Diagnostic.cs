using Wits.Interop;

namespace Wits
{
    /// <summary>One finding in a brain, a domain or a save.</summary>
    public sealed class Diagnostic
    {
        readonly string printed;

        internal unsafe Diagnostic(RawDiagnostic* raw, string printed)
        {
            Severity = raw->Severity;
            Code = Utf8.Read(raw->Code);
            Message = Utf8.Read(raw->Message);
            Path = Utf8.Read(raw->Path);
            Line = (int)raw->Line;
            Column = (int)raw->Column;
            this.printed = printed;
        }

        public Severity Severity { get; }

        /// <summary>Stable across releases, such as "unknown-sense".</summary>
        public string Code { get; }

        public string Message { get; }

        /// <summary>Null if it concerns no file.</summary>
        public string Path { get; }

        /// <summary>From 1; 0 if it concerns the whole file.</summary>
        public int Line { get; }

        public int Column { get; }

        /// <summary>As a compiler would print it, with the line and a caret.</summary>
        public override string ToString() => printed;
    }
}
