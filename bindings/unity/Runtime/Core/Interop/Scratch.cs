using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using static Wits.Interop.NativeMethods;

namespace Wits.Interop
{
    /// <summary>
    /// Native memory for what is passed to the library. Reusing it makes no garbage.
    /// </summary>
    internal sealed unsafe class Scratch
    {
        const int SmallestBlock = 256;

        readonly List<Handle> blocks = new List<Handle>();
        byte* block;
        int capacity;
        int used;

        /// <summary>Frees all for reuse, and keeps the largest block.</summary>
        public void Reset()
        {
            used = 0;
            while (blocks.Count > 1)
            {
                blocks[0].Dispose();
                blocks.RemoveAt(0);
            }
        }

        /// <summary>Bytes that are aligned to 8, and not cleared.</summary>
        public byte* Take(int count, int size)
        {
            int bytes = checked(count * size + 7) & ~7;
            if (bytes > capacity - used)
            {
                int larger = Math.Max(checked(2 * capacity + bytes), SmallestBlock);
                IntPtr made = Marshal.AllocHGlobal(larger);
                blocks.Add(new Handle(nameof(Scratch), made, Marshal.FreeHGlobal, null));
                block = (byte*)made;
                capacity = larger;
                used = 0;
            }
            used += bytes;
            return block + used - bytes;
        }

        /// <summary>A C string, or null for null.</summary>
        public byte* Text(string text)
        {
            if (text == null) return null;
            if (text.IndexOf('\0') >= 0)
            {
                throw new ArgumentException($"\"{text.Replace("\0", "\\0")}\" cannot hold a NUL.");
            }
            return Text(ValueKind.Text, text).Text;
        }

        /// <summary>C strings that end in NULL, or null for null.</summary>
        public byte** Texts(IReadOnlyList<string> texts)
        {
            if (texts == null) return null;
            var all = (byte**)Take(texts.Count + 1, sizeof(byte*));
            for (int i = 0; i < texts.Count; i++) all[i] = Text(texts[i]);
            all[texts.Count] = null;
            return all;
        }

        public RawValue Text(ValueKind kind, string text)
        {
            int length = Encoding.UTF8.GetByteCount(text);
            byte* bytes = Take(length + 1, 1);
            fixed (char* characters = text)
            {
                Encoding.UTF8.GetBytes(characters, text.Length, bytes, length);
            }
            bytes[length] = 0;
            return new RawValue { Kind = (ushort)kind, Length = (uint)length, As = (ulong)bytes };
        }

        /// <summary>A term, or a list if it has no name.</summary>
        public RawValue Compound(string name, RawValue* parts, int count)
        {
            // Beside its own bytes, no part takes more than this many cells.
            const int Overhead = 4;
            int cells = Overhead + (name?.Length ?? 0);
            for (int i = 0; i < count; i++)
            {
                cells = checked(cells + Overhead + (int)wits_value_size(parts[i]) / sizeof(ulong));
            }
            var room =
                new RawScratch { Cells = Take(cells, sizeof(ulong)), Capacity = (uint)cells };
            return name == null ? wits_list(&room, parts, (uint)count)
                                : wits_term(&room, Text(name), parts, (uint)count);
        }
    }
}
