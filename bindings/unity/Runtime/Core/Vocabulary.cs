using System;
using Wits.Interop;
using static Wits.Interop.NativeMethods;

namespace Wits
{
    /// <summary>
    /// What characters can sense and do: the marked members of one or more classes.
    /// </summary>
    public sealed unsafe class Vocabulary : IDisposable
    {
        public Vocabulary(params Type[] classes)
        {
            if (classes == null) throw new ArgumentNullException(nameof(classes));
            foreach (Type type in classes)
            {
                if (type == null || !type.IsClass || !HasWords(type))
                {
                    throw new ArgumentException(
                        $"{type?.Name ?? "null"} is not a class with a [Sense] or an [Action].");
                }
            }
            Classes = (Type[])classes.Clone();
            using (Frame frame = Frame.Open())
            {
                IntPtr made;
                Status status = wits_vocabulary_create(frame.Hold(Hooks.Runtime), &made);
                Handle = frame.Own(status, nameof(Vocabulary), made, wits_vocabulary_release,
                                   Hooks.Runtime);
                frame.Hold(Handle);
                foreach (Type type in classes)
                {
                    foreach (Word word in Word.Of(type))
                    {
                        frame.Check(word.Define(made, frame.Scratch));
                    }
                }
            }
        }

        internal Handle Handle { get; }

        internal Type[] Classes { get; }

        /// <summary>Whether a class marks any sense, action or function.</summary>
        public static bool HasWords(Type type) => Word.Of(type).Length > 0;

        /// <summary>The JSON that `wits check --vocabulary` reads.</summary>
        public string Export()
        {
            using (Frame frame = Frame.Open())
            {
                byte written = wits_vocabulary_export(frame.Hold(Handle), Hooks.Sink);
                string json = Hooks.TakeOutput(frame);
                frame.Check(written != 0 ? Status.Ok : Status.Memory);
                return json;
            }
        }

        /// <summary>Brains that were loaded against it go on working.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
