using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Wits.Interop;
using static Wits.Interop.NativeMethods;

namespace Wits
{
    /// <summary>
    /// A search that can be spread over frames. Later changes to its problem do not reach it.
    /// </summary>
    public sealed unsafe class Search : IDisposable
    {
        static readonly IntPtr CostPointer = Hooks.Pointer<CostHook>(OnCost);

        // Each is the parent of the next.
        readonly List<Handle> chain = new List<Handle>();
        readonly List<object> objects;
        readonly CostFunction cost;
        // These are good while the last handle is held.
        readonly IntPtr task;
        readonly RawPlanRequest request;

        public Search(Problem problem, SearchMethod method = SearchMethod.Optimal,
            CostFunction cost = null)
        {
            if (problem == null) throw new ArgumentNullException(nameof(problem));
            this.cost = cost;
            using (Frame frame = Frame.Open())
            {
                IntPtr made;
                Status status = wits_problem_create(frame.Hold(problem.Domain.Handle), &made);
                chain.Add(frame.Own(status, nameof(Search), made, wits_problem_destroy,
                    problem.Domain.Handle));
                objects = problem.Fill(made, frame);
                status = wits_task_create(made, IntPtr.Zero, &made);
                task = Link(frame, status, made, wits_task_destroy);
                if (cost != null)
                {
                    frame.Hook = this;
                    status = wits_costs_create(task, CostPointer, IntPtr.Zero, &made);
                    request.Costs = Link(frame, status, made, wits_costs_destroy);
                }
                status = wits_search_create(task, &made);
                RawSearchDef def = RawSearchDef.Defaults;
                def.Method = method;
                def.Request = request;
                frame.Check(
                    wits_search_start(Link(frame, status, made, wits_search_destroy), &def));
            }
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate double CostHook(IntPtr context, RawInstance action, double usual);

        Handle Last => chain[chain.Count - 1];

        /// <summary>Spends at most so many units, each about one state.</summary>
        public SearchOutcome Run(long budget)
        {
            if (budget < 0) throw new ArgumentOutOfRangeException(nameof(budget));
            using (Frame frame = Frame.Open())
            {
                SearchOutcome outcome;
                frame.Check(wits_search_run(frame.Hold(Last), (ulong)budget, &outcome));
                return outcome;
            }
        }

        /// <summary>The best plan so far, or null.</summary>
        public Plan BestPlan()
        {
            using (Frame frame = Frame.Open())
            {
                RawPlan plan;
                if (wits_search_plan(frame.Hold(Last), &plan) == 0) return null;
                var steps = new Step[plan.Length];
                for (int i = 0; i < steps.Length; i++)
                {
                    steps[i] = StepOf(wits_task_action(task, plan.Actions[i]));
                }
                return new Plan(steps, plan.Cost, plan.Optimal != 0);
            }
        }

        /// <summary>Says in words why there is no plan.</summary>
        public string Explain()
        {
            using (Frame frame = Frame.Open())
            {
                frame.Hold(Last);
                RawPlanRequest asked = request;
                RawExplanation* explanation;
                frame.Check(wits_explanation_create(task, &asked, &explanation));
                string text = Utf8.Read(explanation->Text);
                wits_explanation_destroy(explanation);
                return text;
            }
        }

        public void Dispose() => chain.ForEach(handle => handle.Dispose());

        [MonoPInvokeCallback(typeof(CostHook))]
        static double OnCost(IntPtr context, RawInstance action, double usual)
        {
            const double Dearest = 1e9;
            Frame frame = Frame.Current;
            if (frame.Exceptions.Count > 0) return usual;
            try
            {
                var search = (Search)frame.Hook;
                Step step = search.StepOf(action);
                double cost = search.cost(step, usual);
                if ((cost >= 0 && cost <= Dearest) || double.IsPositiveInfinity(cost)) return cost;
                throw new ArgumentException(
                    $"{step} costs {(Value)cost}, but a cost is from 0 to 1e9.");
            }
            catch (Exception thrown)
            {
                frame.Exceptions.Add(thrown);
                return usual;
            }
        }

        IntPtr Link(Frame frame, Status status, IntPtr made, Action<IntPtr> destroy)
        {
            chain.Add(frame.Own(status, nameof(Search), made, destroy, Last));
            return frame.Hold(Last);
        }

        Step StepOf(RawInstance action)
        {
            var arguments = new object[action.ObjectCount];
            for (int i = 0; i < arguments.Length; i++)
            {
                arguments[i] = objects[(int)action.Objects[i]];
            }
            return new Step(Utf8.Read(action.Name), arguments);
        }
    }
}
