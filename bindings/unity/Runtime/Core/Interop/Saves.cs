using System;
using System.Runtime.InteropServices;

namespace Wits.Interop
{
    /// <summary>What saving an agent and saving a crowd share.</summary>
    internal static unsafe class Saves
    {
        public delegate Status Writer(byte* buffer, UIntPtr capacity, UIntPtr* size);

        public static byte[] Take(Frame frame, Writer write)
        {
            UIntPtr size = UIntPtr.Zero;
            Status measured = write(null, UIntPtr.Zero, &size);
            frame.Check(measured == Status.Limit ? Status.Ok : measured);
            var save = new byte[(int)size];
            fixed (byte* bytes = save) frame.Check(write(bytes, size, &size));
            return save;
        }

        public static RawRestoreDef Describe(Frame frame, byte[] save,
                                             Func<ulong, object> findEntity)
        {
            if (save == null) throw new ArgumentNullException(nameof(save));
            byte* bytes = frame.Scratch.Take(save.Length + 1, 1);
            Marshal.Copy(save, 0, (IntPtr)bytes, save.Length);
            frame.Hook = findEntity;
            return new RawRestoreDef
            {
                Size = (uint)sizeof(RawRestoreDef),
                Bytes = bytes,
                ByteCount = (UIntPtr)save.Length,
                RemapEntity = findEntity == null ? IntPtr.Zero : Hooks.RemapEntity,
            };
        }
    }
}
