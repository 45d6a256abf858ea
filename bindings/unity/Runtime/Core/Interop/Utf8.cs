using System;
using System.Collections.Generic;
using System.Text;

namespace Wits.Interop
{
    /// <summary>Reads the library's text.</summary>
    internal static unsafe class Utf8
    {
        const int MostKept = 4096;
        const int LongestKept = 256;

        [ThreadStatic] static Dictionary<ulong, KeyValuePair<byte[], string>> kept;

        public static string Read(byte* text)
        {
            if (text == null) return null;
            int length = 0;
            while (text[length] != 0) length++;
            return Read(text, length);
        }

        public static string Read(byte* text, int length) =>
            length == 0 ? string.Empty : Encoding.UTF8.GetString(text, length);

        /// <summary>
        /// Gives the same string each time, since brains pass the same few in every tick.
        /// </summary>
        public static string Recall(RawValue value)
        {
            int length = (int)value.Length;
            if (length > LongestKept) return Read(value.Text, length);
            kept = kept ?? new Dictionary<ulong, KeyValuePair<byte[], string>>();
            ulong hash = Fnv1a(value.Text, length);
            if (kept.TryGetValue(hash, out var known) && Same(known.Key, value.Text, length))
            {
                return known.Value;
            }
            if (kept.Count == MostKept) kept.Clear();
            string text = Read(value.Text, length);
            kept[hash] = new KeyValuePair<byte[], string>(Encoding.UTF8.GetBytes(text), text);
            return text;
        }

        static ulong Fnv1a(byte* bytes, int length)
        {
            ulong hash = 14695981039346656037;
            for (int i = 0; i < length; i++) hash = unchecked((hash ^ bytes[i]) * 1099511628211);
            return hash;
        }

        static bool Same(byte[] known, byte* bytes, int length)
        {
            if (known.Length != length) return false;
            for (int i = 0; i < length; i++)
            {
                if (known[i] != bytes[i]) return false;
            }
            return true;
        }
    }
}
