using System;
using System.Linq;
using UnityEngine;

namespace Wits
{
    /// <summary>
    /// Gives a game object a brain, which uses the senses and actions of its other scripts.
    /// </summary>
    [DisallowMultipleComponent]
    public sealed class WitsAgent : MonoBehaviour
    {
        [Tooltip("A brain file in the project.")]
        public BrainAsset Brain;

        [Tooltip("Optional, and unique in the crowd. Mail and saves find the agent by it.")]
        public string AgentName;

        [Tooltip("Seconds between its ticks, or 0 for every frame."), Min(0)]
        public float Period;

        [Tooltip("Optional. By default, any in the scene.")]
        public WitsCrowd Crowd;

        WitsCrowd joined;
        Agent agent;

        /// <summary>Its mind. It gets a new one each time that it is enabled.</summary>
        public Agent Agent
        {
            get
            {
                if (joined == null && enabled && gameObject.activeInHierarchy) Join();
                return agent;
            }
        }

        // Not OnEnable: an action may enable it, and no agent can be added during a tick.
        void Update()
        {
            if (joined != null) return;
            try
            {
                Join();
            }
            catch (Exception mistake)
                when (mistake is WitsException || mistake is ArgumentException)
            {
                Debug.LogException(mistake, this);
                enabled = false;
            }
        }

        void OnDisable()
        {
            try
            {
                agent?.Dispose();
            }
            finally
            {
                joined = null;
            }
        }

        void Join()
        {
            if (Brain == null)
            {
                throw new ArgumentException($"The Wits Agent of {name} has no brain.");
            }
            object[] parts = GetComponents<MonoBehaviour>()
                .Where(script => script != null && Vocabulary.HasWords(script.GetType()))
                .ToArray<object>();
            Type[] classes = parts.Select(part => part.GetType()).Distinct().ToArray();
            WitsCrowd home = Crowd != null ? Crowd : WitsCrowd.FindOrMake();
            var options = new AgentOptions
            {
                Name = string.IsNullOrEmpty(AgentName) ? null : AgentName,
                Period = Period,
            };
            agent = home.Crowd.Add(home.BrainFor(Brain, classes), options, parts);
            joined = home;
        }
    }
}
