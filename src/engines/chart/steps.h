// The compact form of the native path: steps of a stack machine, each with an operand above its
// lowest eight bits.
#ifndef WT_CHART_STEPS_H
#define WT_CHART_STEPS_H

#include <stddef.h>
#include <stdint.h>

enum {
    WT_CHART_STACK = 96,
    WT_CHART_LARGEST_OPERAND = 0xFFFFFF
};

typedef enum wt_chart_opcode {
    WT_OP_END,
    WT_OP_CELL,  // Pushes a constant of one cell.
    WT_OP_TERM,  // Pushes a longer one.
    WT_OP_LOAD,  // A variable.
    WT_OP_PEEK,  // The same for `typeof`, to which one that does not exist is undefined.
    WT_OP_STORE, // Leaves the value on the stack.
    WT_OP_EVENT, // A wt_chart_event_field, or WT_CHART_EVENT_TYPE.
    WT_OP_SESSION_ID,
    WT_OP_IN,
    WT_OP_NOW,
    WT_OP_RANDOM,
    WT_OP_CALL,  // Of a sense, a function or an action. The next step is the count of arguments.
    WT_OP_MATHS, // Likewise.
    WT_OP_LIST,
    WT_OP_UNKNOWN, // Raises an error about the name that is the constant.
    WT_OP_POP,
    WT_OP_COPY,
    WT_OP_JUMP,
    WT_OP_JUMP_UNLESS,
    WT_OP_AND, // These two jump with the value, or drop it.
    WT_OP_OR,
    WT_OP_NOT,
    WT_OP_NEGATE,
    WT_OP_TO_NUMBER,
    WT_OP_INVERT,
    WT_OP_TYPEOF,
    WT_OP_MEMBER,
    // The rest take two values. With an operand, the second is the constant number before that.
    WT_OP_ADD,
    WT_OP_SUBTRACT,
    WT_OP_MULTIPLY,
    WT_OP_DIVIDE,
    WT_OP_REMAINDER,
    WT_OP_LESS,
    WT_OP_AT_MOST,
    WT_OP_GREATER,
    WT_OP_AT_LEAST,
    WT_OP_EQUAL,
    WT_OP_UNEQUAL,
    WT_OP_SAME,
    WT_OP_DIFFERENT,
    WT_OP_BIT_AND,
    WT_OP_BIT_OR,
    WT_OP_BIT_XOR,
    WT_OP_SHIFT_LEFT,
    WT_OP_SHIFT_RIGHT,
    WT_OP_SHIFT_UNSIGNED
} wt_chart_opcode;

// The members of `_event` in the order that an event holds them, and two more.
typedef enum wt_chart_event_field {
    WT_CHART_EVENT_NAME,
    WT_CHART_EVENT_DATA,
    WT_CHART_EVENT_SEND_ID,
    WT_CHART_EVENT_ORIGIN,
    WT_CHART_EVENT_ORIGIN_TYPE,
    WT_CHART_EVENT_INVOKE_ID,
    WT_CHART_EVENT_TARGET, // Where a delayed event is to go. Scripts do not see it.
    WT_CHART_EVENT_FIELDS,
    WT_CHART_EVENT_TYPE = WT_CHART_EVENT_FIELDS
} wt_chart_event_field;

// As scripts spell it, or NULL.
const char *wt_chart_event_field_name(uint32_t field);

// The operand of WT_OP_MATHS for a function of `Math`, or WITS_NONE.
uint32_t wt_chart_find_maths(const char *name, size_t length);
double wt_chart_apply_maths(uint32_t function, const double *args, uint32_t count);

#endif
