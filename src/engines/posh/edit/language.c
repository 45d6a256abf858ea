// The kinds of part in a plan, and their fields.
#include "engines/posh/edit/plans.h"

#define NAME(text)                                                                                 \
    { "name", "name", .help = (text), .is_required = true }
#define COMMENT                                                                                    \
    { "comment", "text", .help = "A remark that is kept with it." }
#define ARGUMENTS                                                                                  \
    { "arguments", "code", .help = "Such as 'ENEMY, $speed=2.", .only = POSH_VARIANT_YAPOSH }
#define TIMEOUT                                                                                    \
    {"timeout", "number", .help = "It ends after this long.", .only = POSH_VARIANT_CLASSIC}, {     \
        "unit", "choice", "Of the time-out; none is milliseconds.", "hours minutes seconds none",  \
            .only = POSH_VARIANT_CLASSIC                                                           \
    }
#define RULE                                                                                       \
    NAME("It stands in traces."),                                                                  \
        {"trigger", "code", .help = "Tests that must all hold, such as (Health 50 <)."}, {         \
        "action", "action", .help = "What it runs, with any arguments.", .is_required = true       \
    }
#define RENAMED NAME("Renaming it renames its calls too.")

static const wt_field_def root_fields[] = {NAME("The name of the plan."), {0}};
static const wt_field_def element_fields[] = {RENAMED, TIMEOUT, COMMENT, {0}};
static const wt_field_def adopt_fields[] = {RENAMED, {0}};
static const wt_field_def drive_fields[] = {
    RULE,
    {"frequency", "number", .help = "The least time between its firings, or their highest rate."},
    {"unit", "choice", "Of the frequency; none is milliseconds, and pm times a minute.",
     .choices = "hours minutes seconds none hz pm"},
    {"parallel", "flag", .help = "The drives of its group fire together.",
     .only = POSH_VARIANT_CLASSIC},
    COMMENT,
    {0}};
static const wt_field_def step_fields[] = {
    RULE,
    {"retries", "number", .help = "How often it may be chosen.", .only = POSH_VARIANT_CLASSIC},
    COMMENT,
    {0}};
static const wt_field_def test_fields[] = {
    {"name", "sense", .help = "The sense that is asked.", .is_required = true},
    ARGUMENTS,
    {"value", "value", .help = "What the answer is compared with. Without one it must be true."},
    {"operator", "choice", "How they are compared. Without one they must be equal.",
     .choices = "== != < > <= >="},
    {0}};
static const wt_field_def action_fields[] = {
    {"name", "action", .help = "An action, a competence or a pattern.", .is_required = true},
    ARGUMENTS,
    {0}};
static const wt_field_def argument_fields[] = {
    {"name", "name", .help = "The parameter that it is for. Without one it goes by position."},
    {"value", "value", .help = "A value, or a $variable.", .is_required = true},
    {0}};
static const wt_field_def parameter_fields[] = {
    NAME("Renaming it renames its uses in this element, and in calls of it."),
    {"value", "value", .help = "Its default.", .is_required = true},
    {0}};

// In the order of posh_part.
static const wt_kind kinds[] = {
    {"plan", .help = "The whole file."},
    {"root", "The drive collection: the first ready drive runs.", .fields = root_fields},
    {"competence", "Steps, of which the first ready one runs.", .fields = element_fields},
    {"pattern", "Actions, one after another.", .fields = element_fields},
    {"adopt", "Runs a call until its goal holds.", adopt_fields, .only = POSH_VARIANT_YAPOSH},
    {"drive", "A rule of the root.", .fields = drive_fields},
    {"step", "A rule of a competence.", .fields = step_fields},
    {"test", "Asks a sense.", .fields = test_fields},
    {"goal", "A test of whether it is done.", .fields = test_fields},
    {"action", "Runs an action, a competence or a pattern.", .fields = action_fields},
    {"argument", "A value for a call.", argument_fields, .only = POSH_VARIANT_YAPOSH},
    {"parameter", "A variable with a default.", parameter_fields, .only = POSH_VARIANT_YAPOSH},
    {0}};

#define CLASSIC_MARK "# A comment like this one marks the plan as classic POSH.\n"
#define BLANK(root) "(\n  (" root " life\n    (drives\n      ((rest DoNothing))\n    )\n  )\n)\n"

static const wt_start starts[] = {
    {"yaposh", BLANK("DC")}, {"classic", CLASSIC_MARK BLANK("SRDC")}, {0}};

static void stay(wt_step *step) {
    if (posh_is_classic(step->document)) {
        wt_insert(step, 0, CLASSIC_MARK);
    }
}

static const char *const extensions[] = {".lap", NULL};

const wt_language wt_posh_language = {
    .name = "posh",
    .extensions = extensions,
    .starts = starts,
    .kinds = kinds,
    .read = wt_posh_outline,
    .check = wits_brain_load,
    .add = wt_posh_add,
    .set = wt_posh_set,
    .move = wt_posh_move,
    .remove = wt_posh_remove,
    .stay = stay,
};
