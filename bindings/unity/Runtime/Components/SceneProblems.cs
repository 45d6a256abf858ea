using System;
using System.Linq;
using UnityEngine;

namespace Wits
{
    public static class SceneProblems
    {
        /// <summary>
        /// Adds the active game objects that have these Unity tags, each under its tag.
        /// </summary>
        public static Problem TagFromScene(this Problem problem, params string[] tags)
        {
            if (problem == null) throw new ArgumentNullException(nameof(problem));
            if (tags == null) throw new ArgumentNullException(nameof(tags));
            foreach (string tag in tags)
            {
                // Unity promises no order, and the order chooses among equal plans.
                problem.Tag(tag, GameObject.FindGameObjectsWithTag(tag)
                    .OrderBy(found => found.name, StringComparer.Ordinal).ToArray<object>());
            }
            return problem;
        }
    }
}
