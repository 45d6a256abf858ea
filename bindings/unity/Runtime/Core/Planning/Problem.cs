using System;
using System.Collections.Generic;
using System.Text.RegularExpressions;
using Wits.Interop;
using static Wits.Interop.NativeMethods;

namespace Wits
{
    /// <summary>What a step costs, given the schema's cost. Infinity forbids it.</summary>
    public delegate double CostFunction(Step step, double usual);

    /// <summary>
    /// Objects, what holds of them, and what is wanted. An object is any of the game's. A string
    /// also names a constant of the domain.
    /// </summary>
    public sealed unsafe class Problem
    {
        readonly List<KeyValuePair<object, uint>> tags = new List<KeyValuePair<object, uint>>();
        readonly List<Statement> statements = new List<Statement>();

        public Problem(Domain domain)
        {
            Domain = domain ?? throw new ArgumentNullException(nameof(domain));
        }

        enum Role { Fact, Goal, GoalNot }

        public Domain Domain { get; }

        /// <summary>Gives objects a tag. An object may have several.</summary>
        public Problem Tag(string tag, params object[] objects)
        {
            uint type = Domain.FindTag(tag);
            foreach (object each in Copy(objects))
            {
                tags.Add(new KeyValuePair<object, uint>(each, type));
            }
            return this;
        }

        public Problem Fact(string predicate, params object[] objects) =>
            State(Role.Fact, predicate, objects);

        public Problem Goal(string predicate, params object[] objects) =>
            State(Role.Goal, predicate, objects);

        public Problem GoalNot(string predicate, params object[] objects) =>
            State(Role.GoalNot, predicate, objects);

        /// <summary>
        /// Searches to the end, and gives null if no plan exists. See Search to take turns.
        /// </summary>
        public Plan Solve(SearchMethod method = SearchMethod.Optimal, CostFunction cost = null)
        {
            using (var search = new Search(this, method, cost))
            {
                SearchOutcome outcome;
                do outcome = search.Run(long.MaxValue);
                while (outcome == SearchOutcome.Improved);
                return search.BestPlan();
            }
        }

        /// <summary>Fills a native problem, and gives its objects by index.</summary>
        internal List<object> Fill(IntPtr problem, Frame frame)
        {
            var cast = new Cast(problem, frame);
            foreach (var tagged in tags) cast.Add(tagged.Key, tagged.Value);
            foreach (Statement statement in statements)
            {
                var objects = (uint*)frame.Scratch.Take(statement.Objects.Length, sizeof(uint));
                for (int i = 0; i < statement.Objects.Length; i++)
                {
                    objects[i] = cast.IndexOf(statement.Objects[i]);
                }
                byte negated = Convert.ToByte(statement.Role == Role.GoalNot);
                Status status = statement.Role == Role.Fact
                    ? wits_problem_add_fact(problem, statement.Predicate, objects)
                    : wits_problem_add_goal(problem, statement.Predicate, objects, negated);
                if (status == Status.Argument)
                {
                    throw new ArgumentException(
                        $"{new Step(statement.Name, statement.Objects)} cannot be stated: an " +
                        "object lacks the tag that it needs there, or the predicate is derived.");
                }
                frame.Check(status);
            }
            return cast.Objects;
        }

        static object[] Copy(object[] objects) =>
            objects == null || Array.IndexOf(objects, null) >= 0
                ? throw new ArgumentNullException(nameof(objects)) : (object[])objects.Clone();

        Problem State(Role role, string name, object[] objects)
        {
            objects = Copy(objects);
            uint index = Domain.FindPredicate(name, objects.Length);
            statements.Add(
                new Statement { Role = role, Name = name, Predicate = index, Objects = objects });
            return this;
        }

        sealed class Statement
        {
            public Role Role;
            public string Name;
            public uint Predicate;
            public object[] Objects;
        }

        // Gives each object a name of its own, which explanations show.
        sealed class Cast
        {
            const uint Untagged = 0;

            readonly IntPtr problem;
            readonly Frame frame;
            readonly Dictionary<object, uint> indices = new Dictionary<object, uint>();

            public Cast(IntPtr problem, Frame frame)
            {
                this.problem = problem;
                this.frame = frame;
                for (uint i = 0; wits_problem_object_name(problem, i) != null; i++)
                {
                    Objects.Add(Utf8.Read(wits_problem_object_name(problem, i)));
                }
                ConstantCount = Objects.Count;
            }

            public List<object> Objects { get; } = new List<object>();

            int ConstantCount { get; }

            public uint IndexOf(object thing) =>
                indices.TryGetValue(thing, out uint index) ? index : Add(thing, Untagged);

            public uint Add(object thing, uint type)
            {
                string name = indices.TryGetValue(thing, out uint known)
                    ? Utf8.Read(wits_problem_object_name(problem, known)) : NewName(thing);
                uint index;
                frame.Check(
                    wits_problem_add_object(problem, frame.Scratch.Text(name), type, 0, &index));
                if (index == Objects.Count) Objects.Add(thing);
                return indices[thing] = index;
            }

            string NewName(object thing)
            {
                string name = "o" + Objects.Count;
                string shown = Regex.Replace(Step.NameOf(thing), "[^A-Za-z0-9_]+", "-").Trim('-');
                if (shown.Length > 0) name = char.IsLetter(shown[0]) ? shown : "o" + shown;
                if (thing is string && Find(name) < ConstantCount) return name;
                while (Find(name) != None) name += "-" + Objects.Count;
                return name;
            }

            uint Find(string name) => wits_problem_find_object(problem, frame.Scratch.Text(name));
        }
    }
}
