using System;
using System.Collections.Generic;
using UnityEngine;

namespace Wits
{
    /// <summary>
    /// A brain with every file that it calls or includes, since a built game has no files.
    /// </summary>
    public sealed class BrainAsset : ScriptableObject
    {
        [SerializeField] string path;
        [SerializeField, HideInInspector] List<Source> sources = new List<Source>();
        [SerializeField, HideInInspector] ulong fingerprint;

        /// <summary>It changes when any of its files does.</summary>
        public ulong Fingerprint => fingerprint;

        /// <summary>
        /// Gathers the files. It throws if the brain is wrong, but keeps those that it read.
        /// </summary>
        /// <returns>The brain's warnings.</returns>
        public IReadOnlyList<Diagnostic> Gather(string brainPath, FileReader files)
        {
            path = brainPath;
            sources.Clear();
            fingerprint = 0;
            var options =
                new BrainOptions { Files = wanted => Read(wanted) ?? Keep(wanted, files(wanted)) };
            using (Brain brain = Brain.Load(path, null, options))
            {
                fingerprint = brain.Fingerprint;
                return brain.Warnings;
            }
        }

        public Brain Load(Vocabulary vocabulary) =>
            Brain.Load(path, vocabulary, new BrainOptions { Files = Read });

        byte[] Read(string wanted) => sources.Find(source => source.Path == wanted)?.Bytes;

        byte[] Keep(string wanted, byte[] bytes)
        {
            if (bytes != null) sources.Add(new Source { Path = wanted, Bytes = bytes });
            return bytes;
        }

        [Serializable]
        sealed class Source
        {
            public string Path;
            public byte[] Bytes;
        }
    }
}
