// What each part of an item is there for. A term gives roles to its parts, so one pass in prefix
// order does it at any depth.
#include "engines/bdi/lint.h"

static void assign(const bdi_linted *linted, wt_term part, bdi_role role) {
    linted->roles[part - linted->item.term] = (uint8_t)role;
}

// A letter for each argument: formula, step, clause, value, belief, or else pattern. The last
// letter serves for all further arguments.
static void assign_arguments(const bdi_linted *linted, wt_term compound, const char *letters) {
    for (wt_term arg = wt_first_arg(compound); arg < wt_after(compound); arg = wt_after(arg)) {
        assign(linted, arg,
               *letters == 'f'   ? BDI_ROLE_FORMULA
               : *letters == 's' ? BDI_ROLE_STEP
               : *letters == 'c' ? BDI_ROLE_CLAUSE
               : *letters == 'v' ? BDI_ROLE_VALUE
               : *letters == 'b' ? BDI_ROLE_BELIEF
                                 : BDI_ROLE_PATTERN);
        letters += letters[1] != '\0';
    }
}

static const char *letters_for_call(wt_term call) {
    static const char *const known[][2] = {{"&", "f"},         {"|", "f"},
                                           {"not", "f"},       {"<", "v"},
                                           {"<=", "v"},        {">", "v"},
                                           {">=", "v"},        {"==", "v"},
                                           {"\\==", "v"},      {".if_then_else", "fs"},
                                           {".foreach", "fs"}, {".loop", "fs"},
                                           {".fork", "ps"},    {".findall", "vfp"},
                                           {".setof", "vfp"},  {".count", "fp"},
                                           {".eval", "pf"},    {".abolish", "f"},
                                           {".asserta", "b"},  {".assertz", "b"},
                                           {".print", "v"},    {".println", "v"},
                                           {".printf", "v"},   {".log", "v"},
                                           {".range", "pv"},   {".length", "vp"},
                                           {".member", "pv"},  {".nth", "pvp"},
                                           {".sort", "vp"},    {".min", "vp"},
                                           {".max", "vp"},     {".kill_agent", "v"}};
    if (wt_is_named(call, ".send") || wt_is_named(call, ".broadcast")) {
        bool sends = wt_is_named(call, ".send");
        bool tells = wt_is_named(wt_arg(call, sends), "tell");
        return &(tells ? "vvvp" : "vvp")[!sends];
    }
    if (wt_is_named(call, ".wait")) {
        return wt_is(wt_first_arg(call), WT_VARIABLE) ? "vvp" : "pvp";
    }
    for (size_t i = 0; i < WT_COUNT(known); i++) {
        if (wt_is_named(call, known[i][0])) {
            return known[i][1];
        }
    }
    return "p";
}

static void assign_in_step(const bdi_linted *linted, wt_term step) {
    const char *prefix = wt_text_or(wt_arg(step, 0), "");
    wt_term literal = wt_arg(step, 1);
    bool adds = strchr(prefix, '+') != NULL;
    assign(linted, literal,
           prefix[0] == '!' ? BDI_ROLE_GOAL
           : adds           ? BDI_ROLE_BELIEF
                            : BDI_ROLE_FORMULA);
    if (adds && wt_is(wt_bare(literal), WT_COMPOUND)) {
        assign_arguments(linted, wt_bare(literal), "v");
    }
}

static void assign_in_compound(const bdi_linted *linted, wt_term term, bdi_role role) {
    wt_term bare = wt_bare(term);
    bool runs = role == BDI_ROLE_FORMULA || role == BDI_ROLE_STEP;
    if (role == BDI_ROLE_CLAUSE) {
        assign_arguments(linted, bare, bdi_is(bare, BDI_RULE, 2) ? "bf" : "ppfsfc");
        if (bdi_is(bare, BDI_PLAN, BDI_PLAN_ARITY)) {
            assign(linted, wt_arg(bare, BDI_PLAN_TRIGGER), BDI_ROLE_NAME);
        }
    } else if (role == BDI_ROLE_STEP && bdi_is(bare, BDI_STEP, 2)) {
        assign_in_step(linted, bare);
    } else if (role == BDI_ROLE_STEP && bdi_is(bare, BDI_BODY, 1)) {
        assign_arguments(linted, bare, "s");
    } else if (runs && !wt_bdi_is_belief(bare)) {
        assign_arguments(linted, bare, letters_for_call(bare));
    } else if (bdi_is(bare, ".count", 1)) {
        assign_arguments(linted, bare, "f");
    } else if (role == BDI_ROLE_STEP || role == BDI_ROLE_VALUE ||
               bdi_arithmetic_of(bare) != BDI_NOT_ARITHMETIC ||
               strncmp(bdi_name_of(bare), "math.", strlen("math.")) == 0) {
        assign_arguments(linted, bare, "v");
    }
}

static bool is_quotation(wt_term term, bdi_role role) {
    return bdi_is_quoted(term) && role != BDI_ROLE_CLAUSE && role != BDI_ROLE_STEP &&
           role != BDI_ROLE_NAME;
}

void wt_bdi_assign_roles(const bdi_linted *linted) {
    bdi_item_kind kind = linted->item.kind;
    wt_term at = linted->item.term;
    assign(linted, at,
           kind == BDI_ITEM_BELIEF ? BDI_ROLE_BELIEF
           : kind == BDI_ITEM_GOAL ? BDI_ROLE_GOAL
                                   : BDI_ROLE_CLAUSE);
    for (wt_term end = wt_after(at); at < end;) {
        bdi_role role = bdi_role_in(linted, at);
        if (is_quotation(at, role)) {
            memset(linted->roles + (at - linted->item.term), BDI_ROLE_QUOTED, wt_size(at));
            at = wt_after(at);
            continue;
        }
        if (wt_is(at, WT_CONS) && role != BDI_ROLE_FORMULA && role < BDI_ROLE_GOAL) {
            assign(linted, wt_first(at), role);
            assign(linted, wt_rest(at), role);
        } else if (wt_is(wt_bare(at), WT_COMPOUND) && role != BDI_ROLE_NAME) {
            assign_in_compound(linted, at, role);
        }
        if (wt_is(at, WT_COMPOUND)) {
            assign(linted, wt_name(at), BDI_ROLE_NAME);
        } else if (wt_bare(at) != at && wt_is_literal(at)) {
            assign(linted, wt_bare(at), BDI_ROLE_NAME);
        }
        at = wt_descend(at);
    }
}
