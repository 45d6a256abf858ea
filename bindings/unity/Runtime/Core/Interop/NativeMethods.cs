using System;
using System.Runtime.InteropServices;

namespace Wits.Interop
{
    /// <summary>The functions of include/wits that the wrapper uses.</summary>
    internal static unsafe class NativeMethods
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "wits";
#endif
        const CallingConvention C = CallingConvention.Cdecl;

        public const uint None = uint.MaxValue;

        [DllImport(Library, CallingConvention = C)]
        public static extern byte* wits_status_text(Status status);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_runtime_create(RawRuntimeDef* def, IntPtr* runtime);
        [DllImport(Library, CallingConvention = C)]
        public static extern void wits_runtime_destroy(IntPtr runtime);
        [DllImport(Library, CallingConvention = C)]
        public static extern byte wits_diagnostic_print(RawDiagnostic* diagnostic, RawSink sink);

        [DllImport(Library, CallingConvention = C)]
        public static extern RawValue wits_term(
            RawScratch* scratch, byte* name, RawValue* args, uint count);
        [DllImport(Library, CallingConvention = C)]
        public static extern RawValue wits_list(RawScratch* scratch, RawValue* items, uint count);
        [DllImport(Library, CallingConvention = C)]
        public static extern RawValue wits_value_name(RawValue value);
        [DllImport(Library, CallingConvention = C)]
        public static extern uint wits_value_count(RawValue value);
        [DllImport(Library, CallingConvention = C)]
        public static extern RawValue wits_value_at(RawValue value, uint index);
        [DllImport(Library, CallingConvention = C)]
        public static extern RawValue wits_value_rest(RawValue list);
        [DllImport(Library, CallingConvention = C)]
        public static extern UIntPtr wits_value_size(RawValue value);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_vocabulary_create(IntPtr runtime, IntPtr* vocabulary);
        [DllImport(Library, CallingConvention = C)]
        public static extern void wits_vocabulary_release(IntPtr vocabulary);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_define_sense(IntPtr vocabulary, RawSenseDef* def);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_define_function(IntPtr vocabulary, RawSenseDef* def);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_define_action(IntPtr vocabulary, RawActionDef* def);
        [DllImport(Library, CallingConvention = C)]
        public static extern byte wits_vocabulary_export(IntPtr vocabulary, RawSink sink);
        [DllImport(Library, CallingConvention = C)]
        public static extern void wits_call_fault(RawCall* call, byte* message);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_resolve_beside(
            IntPtr context, IntPtr request, IntPtr brain);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_brain_load(
            IntPtr runtime, RawBrainDef* def, IntPtr* brain);
        [DllImport(Library, CallingConvention = C)]
        public static extern void wits_brain_release(IntPtr brain);
        [DllImport(Library, CallingConvention = C)]
        public static extern ulong wits_brain_fingerprint(IntPtr brain);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_crowd_create(
            IntPtr runtime, RawCrowdDef* def, IntPtr* crowd);
        [DllImport(Library, CallingConvention = C)]
        public static extern void wits_crowd_destroy(IntPtr crowd);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_crowd_tick(IntPtr crowd, long now, IntPtr report);
        [DllImport(Library, CallingConvention = C)]
        public static extern byte wits_crowd_next(IntPtr crowd, RawAgent* agent);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_crowd_assert(IntPtr crowd, RawValue fact);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_crowd_retract(IntPtr crowd, RawValue pattern);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_crowd_save(
            IntPtr crowd, byte* buffer, UIntPtr capacity, UIntPtr* size);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_crowd_restore(IntPtr crowd, RawRestoreDef* def);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_crowd_reload(
            IntPtr crowd, IntPtr* from, IntPtr* to, uint count, IntPtr log);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_agent_create(
            IntPtr crowd, RawAgentDef* def, RawAgent* agent);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_agent_destroy(RawAgent agent);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_agent_restart(RawAgent agent);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_agent_sleep(RawAgent agent, long until);
        [DllImport(Library, CallingConvention = C)]
        public static extern byte wits_agent_exists(RawAgent agent);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr wits_agent_user(RawAgent agent);
        [DllImport(Library, CallingConvention = C)]
        public static extern Outcome wits_agent_outcome(RawAgent agent);
        [DllImport(Library, CallingConvention = C)]
        public static extern byte* wits_agent_fault(RawAgent agent);
        [DllImport(Library, CallingConvention = C)]
        public static extern double wits_agent_random(RawAgent agent);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_agent_assert(RawAgent agent, RawValue fact, int source);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_agent_retract(RawAgent agent, RawValue pattern);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_agent_share(RawAgent agent, RawValue fact);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_agent_unshare(RawAgent agent, RawValue pattern);
        [DllImport(Library, CallingConvention = C)]
        public static extern byte wits_agent_query(
            RawAgent agent, RawValue pattern, RawCursor* cursor);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_agent_set_percepts(
            RawAgent agent, byte* name, uint arity, RawValue* args, uint count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_agent_post(RawAgent agent, RawValue raised, long due);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_agent_cancel(RawAgent agent, RawValue raised);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_agent_send(
            RawAgent from, byte* to, byte* verb, RawValue content);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_agent_deliver(RawAgent agent, RawMessage* message);
        [DllImport(Library, CallingConvention = C)]
        public static extern byte wits_agent_message(
            RawAgent agent, uint index, RawMessage* message);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_agent_save(
            RawAgent agent, byte* buffer, UIntPtr capacity, UIntPtr* size);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_agent_restore(RawAgent agent, RawRestoreDef* def);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_agent_reload(RawAgent agent, IntPtr brain, IntPtr log);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_domain_create(
            IntPtr runtime, RawDomainDef* def, IntPtr* domain);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_domain_load(
            IntPtr runtime, RawPddlDef* def, IntPtr* domain);
        [DllImport(Library, CallingConvention = C)]
        public static extern void wits_domain_destroy(IntPtr domain);
        [DllImport(Library, CallingConvention = C)]
        public static extern byte* wits_domain_text(IntPtr domain);
        [DllImport(Library, CallingConvention = C)]
        public static extern uint wits_domain_find_type(IntPtr domain, byte* name);
        [DllImport(Library, CallingConvention = C)]
        public static extern uint wits_domain_find_predicate(IntPtr domain, byte* name);
        [DllImport(Library, CallingConvention = C)]
        public static extern RawPredicate* wits_domain_predicate(IntPtr domain, uint index);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_problem_create(IntPtr domain, IntPtr* problem);
        [DllImport(Library, CallingConvention = C)]
        public static extern void wits_problem_destroy(IntPtr problem);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_problem_add_object(
            IntPtr problem, byte* name, uint type, ulong host, uint* index);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_problem_add_fact(
            IntPtr problem, uint predicate, uint* objects);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_problem_add_goal(
            IntPtr problem, uint predicate, uint* objects, byte negated);
        [DllImport(Library, CallingConvention = C)]
        public static extern uint wits_problem_find_object(IntPtr problem, byte* name);
        [DllImport(Library, CallingConvention = C)]
        public static extern byte* wits_problem_object_name(IntPtr problem, uint index);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_task_create(IntPtr problem, IntPtr def, IntPtr* task);
        [DllImport(Library, CallingConvention = C)]
        public static extern void wits_task_destroy(IntPtr task);
        [DllImport(Library, CallingConvention = C)]
        public static extern RawInstance wits_task_action(IntPtr task, uint action);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_costs_create(
            IntPtr task, IntPtr function, IntPtr context, IntPtr* costs);
        [DllImport(Library, CallingConvention = C)]
        public static extern void wits_costs_destroy(IntPtr costs);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_search_create(IntPtr task, IntPtr* search);
        [DllImport(Library, CallingConvention = C)]
        public static extern void wits_search_destroy(IntPtr search);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_search_start(IntPtr search, RawSearchDef* def);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_search_run(
            IntPtr search, ulong budget, SearchOutcome* outcome);
        [DllImport(Library, CallingConvention = C)]
        public static extern byte wits_search_plan(IntPtr search, RawPlan* plan);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status wits_explanation_create(
            IntPtr task, RawPlanRequest* request, RawExplanation** explanation);
        [DllImport(Library, CallingConvention = C)]
        public static extern void wits_explanation_destroy(RawExplanation* explanation);
    }
}
