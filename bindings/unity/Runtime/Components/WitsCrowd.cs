using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Wits
{
    /// <summary>
    /// Ticks the scene's agents, after the other scripts' Update. One is made if need be.
    /// </summary>
    [DefaultExecutionOrder(100)]
    public sealed class WitsCrowd : MonoBehaviour
    {
        [Tooltip("Decides each agent's random stream.")]
        public int Seed;

        [Tooltip("Work units for all agents in one frame, or 0 for no limit."), Min(0)]
        public int FrameBudget;

        readonly List<Loaded> brains = new List<Loaded>();
        Crowd crowd;

        public Crowd Crowd
        {
            get
            {
                if (crowd != null) return crowd;
                crowd = new Crowd(unchecked((ulong)Seed), (ulong)Math.Max(FrameBudget, 0));
                crowd.Warned += warning => Debug.LogWarning(warning, this);
                crowd.Printed += (agent, line) => Debug.Log(line, agent.Part<Component>());
                return crowd;
            }
        }

        internal static WitsCrowd FindOrMake()
        {
            var found = FindAnyObjectByType<WitsCrowd>();
            return found != null ? found : new GameObject("Wits crowd").AddComponent<WitsCrowd>();
        }

        /// <summary>Characters with the same asset and the same scripts share one brain.</summary>
        internal Brain BrainFor(BrainAsset asset, Type[] classes)
        {
            Loaded loaded =
                brains.Find(each => each.Asset == asset && each.Classes.SequenceEqual(classes));
            if (loaded == null)
            {
                loaded = new Loaded { Asset = asset, Classes = classes };
                loaded.Brain = loaded.Load();
                brains.Add(loaded);
            }
            return loaded.Brain;
        }

        void Update()
        {
            foreach (Loaded loaded in brains)
            {
                if (loaded.Asset != null && loaded.Asset.Fingerprint != loaded.Fingerprint)
                {
                    Reload(loaded);
                }
            }
            Crowd.Tick(Time.timeAsDouble);
        }

        void OnDestroy()
        {
            foreach (Loaded loaded in brains) loaded.Brain.Dispose();
            crowd?.Dispose();
        }

        // An edit with a mistake is shown once, and the agents keep the brain that they have.
        void Reload(Loaded loaded)
        {
            try
            {
                MoveAgents(loaded, loaded.Load());
            }
            catch (WitsException mistake)
            {
                Debug.LogException(mistake, loaded.Asset);
            }
        }

        // A stop callback may throw after they have moved, so only the agents can tell.
        void MoveAgents(Loaded loaded, Brain edited)
        {
            Brain old = loaded.Brain;
            try
            {
                Crowd.Reload(old, edited);
            }
            finally
            {
                bool moved = !Crowd.HasAgentWith(old);
                if (moved) loaded.Brain = edited;
                (moved ? old : edited).Dispose();
            }
        }

        sealed class Loaded
        {
            public BrainAsset Asset;
            public Type[] Classes;
            public ulong Fingerprint;
            public Brain Brain;

            public Brain Load()
            {
                Fingerprint = Asset.Fingerprint;
                using (var vocabulary = new Vocabulary(Classes))
                {
                    Brain brain = Asset.Load(vocabulary);
                    foreach (Diagnostic warning in brain.Warnings) Debug.LogWarning(warning, Asset);
                    return brain;
                }
            }
        }
    }
}
