using System;
using System.Collections.Generic;
using System.IO;
using System.Text;
using Wits.Interop;
using static Wits.Interop.NativeMethods;

namespace Wits
{
    /// <summary>The bytes of the file at a path, or null if there is none.</summary>
    public delegate byte[] FileReader(string path);

    public sealed class BrainOptions
    {
        /// <summary>
        /// Finds the brain, and the files that it calls or includes. By default, the disk.
        /// </summary>
        public FileReader Files { get; set; }

        /// <summary>Such as "posh". By default the extension decides.</summary>
        public string Engine { get; set; }

        /// <summary>Such as "classic". By default the text decides.</summary>
        public string Dialect { get; set; }

        /// <summary>Also warn of what is legal but probably unwise.</summary>
        public bool Lint { get; set; }

        /// <summary>More folders in which to look for included files.</summary>
        public IReadOnlyList<string> SearchPaths { get; set; }
    }

    /// <summary>
    /// A compiled source file of any engine. Any number of agents and crowds may share it.
    /// </summary>
    public sealed unsafe class Brain : IDisposable
    {
        Brain(string path, Vocabulary vocabulary, BrainOptions options, FileReader files)
        {
            Path = path ?? throw new ArgumentNullException(nameof(path));
            Classes = vocabulary?.Classes ?? Type.EmptyTypes;
            using (Frame frame = Frame.Open())
            {
                frame.Hook = files;
                var def = new RawBrainDef
                {
                    Size = (uint)sizeof(RawBrainDef),
                    Path = frame.Scratch.Text(path),
                    Vocabulary = vocabulary == null ? IntPtr.Zero : frame.Hold(vocabulary.Handle),
                    Engine = frame.Scratch.Text(options?.Engine),
                    Dialect = frame.Scratch.Text(options?.Dialect),
                    Lint = Convert.ToByte(options?.Lint ?? false),
                    Resolver = new RawResolver { Resolve = Hooks.ResolveBeside },
                    SearchPaths = frame.Scratch.Texts(options?.SearchPaths),
                };
                IntPtr made;
                Status status = wits_brain_load(frame.Hold(Hooks.Runtime), &def, &made);
                Handle = frame.Own(status, nameof(Brain), made, wits_brain_release, Hooks.Runtime);
                Warnings = frame.Diagnostics.ToArray();
                Fingerprint = wits_brain_fingerprint(made);
            }
        }

        public string Path { get; }

        public IReadOnlyList<Diagnostic> Warnings { get; }

        /// <summary>
        /// It differs if the text of the brain, or of one that it calls, has changed.
        /// </summary>
        public ulong Fingerprint { get; }

        internal Handle Handle { get; }

        internal Type[] Classes { get; }

        /// <summary>
        /// An action that the vocabulary lacks is the brain of that name beside the caller. Without
        /// a vocabulary names go unchecked, and an agent that uses one faults.
        /// </summary>
        public static Brain Load(string path, Vocabulary vocabulary, BrainOptions options = null) =>
            new Brain(path, vocabulary, options, options?.Files ?? ReadDisk);

        /// <summary>The same from text. The name's extension chooses the engine.</summary>
        public static Brain Parse(string name, string text, Vocabulary vocabulary,
                                  BrainOptions options = null)
        {
            if (text == null) throw new ArgumentNullException(nameof(text));
            FileReader others = options?.Files ?? ReadDisk;
            return new Brain(name, vocabulary, options,
                             path => path == name ? Encoding.UTF8.GetBytes(text) : others(path));
        }

        /// <summary>Agents that have it go on working.</summary>
        public void Dispose() => Handle.Dispose();

        static byte[] ReadDisk(string path) => File.Exists(path) ? File.ReadAllBytes(path) : null;
    }
}
