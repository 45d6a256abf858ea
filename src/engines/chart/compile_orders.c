// Executable content.
#include "engines/chart/compiler.h"

const wt_chart_code *wt_chart_compile_delay(wt_chart_compiler *compiler, uint32_t node,
                                            const wt_chart_either *delay) {
    const char *text = delay->literal.text;
    wits_time time = 0;
    if (text && !wt_chart_parse_delay(text, strlen(text), &time)) {
        wt_error(compiler->reporter, delay->literal.span, "bad-delay",
                 "'%s' is not a length of time; write one such as '2s', '250ms' or '1.5min'", text);
    }
    return wt_chart_add_either(compiler, node, "delay", delay);
}

static wt_chart_field **add_field(wt_chart_compiler *compiler, wt_chart_field **link, uint32_t node,
                                  const char *name, wt_chart_text value) {
    wt_chart_field *field = WT_NEW(compiler->region, wt_chart_field, 1);
    if (!field) {
        return link;
    }
    *field = (wt_chart_field){
        .name = name, .value = wt_chart_add_code(compiler, node, WT_CHART_EXPRESSION, value)};
    *link = field;
    return &field->next;
}

wt_chart_cargo wt_chart_compile_cargo(wt_chart_compiler *compiler, uint32_t node,
                                      const wt_chart_payload *payload) {
    wt_chart_field *first = NULL;
    wt_chart_field **link = &first;
    const char *word = payload->names.text;
    for (size_t length = 0; word && wt_chart_next_word(&word, &length);) {
        wt_chart_text name = {wt_region_text(compiler->region, word, length),
                              wt_chart_span_of(compiler, payload->names, word, length)};
        link = add_field(compiler, link, node, name.text, name);
    }
    for (const wt_chart_datum *at = payload->parameters; at; at = at->next) {
        link = add_field(compiler, link, node, at->name.text,
                         at->expression.text ? at->expression : at->location);
        wt_chart_add_editable(compiler, node, "value", at->expression);
    }
    return (wt_chart_cargo){
        first,
        payload->content.expression.text
            ? wt_chart_add_code(compiler, node, WT_CHART_EXPRESSION, payload->content.expression)
            : wt_chart_add_content(compiler, node, payload->content.literal)};
}

static const wt_chart_dispatch *compile_send(wt_chart_compiler *compiler, uint32_t node,
                                             const wt_chart_send *send) {
    wt_chart_dispatch dispatch = {0};
    compiler->program->sends = true;
    dispatch.event = wt_chart_add_either(compiler, node, "event", &send->event);
    dispatch.target = wt_chart_add_either(compiler, node, "target", &send->target);
    dispatch.type = wt_chart_add_either(compiler, node, "type", &send->type);
    dispatch.delay = wt_chart_compile_delay(compiler, node, &send->delay);
    dispatch.id = wt_chart_add_code(compiler, node, WT_CHART_CONSTANT, send->id);
    dispatch.id_location = wt_chart_add_code(compiler, node, WT_CHART_LOCATION, send->id_location);
    dispatch.cargo = wt_chart_compile_cargo(compiler, node, &send->payload);
    if (send->type.literal.text && strstr(send->type.literal.text, "HTTP")) {
        wt_chart_complain(compiler, send->type.literal.span, "no-http",
                          "Wits has no HTTP event processor; call an action of the game instead");
    }
    return wt_region_copy(compiler->region, &dispatch, 1, sizeof dispatch);
}

static uint32_t add_order_node(wt_chart_compiler *compiler, uint32_t parent,
                               const wt_chart_action *action) {
    static const char *const kinds[] = {"script",  "raise", "assign", "log",  "if",
                                        "foreach", "send",  "cancel", "call", "reward"};
    const char *name = action->send ? action->send->event.literal.text : action->name.text;
    const char *expression = action->expression.text;
    char storage[256];
    wt_buffer label = wt_buffer_in(storage, sizeof storage);
    if (action->kind != WT_CHART_SCRIPT && action->kind != WT_CHART_ASSIGN) {
        wt_buffer_printf(&label, "%s ", kinds[action->kind]);
    }
    wt_buffer_printf(&label, "%s%s%s", name ? name : "",
                     action->kind == WT_CHART_ASSIGN ? " = " : " ", expression ? expression : "");
    uint32_t node =
        wt_chart_add_hashed_node(compiler, parent, kinds[action->kind], kinds[action->kind],
                                 wt_chart_hash_tokens(wt_chart_hash_tokens(0, name), expression),
                                 wt_buffer_text(&label), action->span);
    wt_chart_add_editable(compiler, node, "name", action->name);
    wt_chart_add_editable(compiler, node, "value", action->expression);
    return node;
}

static const wt_chart_code *compile_script(wt_chart_compiler *compiler, uint32_t node,
                                           const wt_chart_action *action) {
    wt_chart_text text = action->expression;
    if (action->name.text) {
        const char *read = wt_chart_read_text(compiler, action->name);
        text = (wt_chart_text){read ? wt_region_string(compiler->region, read) : NULL,
                               action->name.span};
    }
    text.text = text.text ? text.text : "";
    return wt_chart_add_code(compiler, node, WT_CHART_STATEMENTS, text);
}

static void compile_order(wt_chart_compiler *compiler, wt_chart_order *order,
                          const wt_chart_action *action, uint32_t depth) {
    uint32_t node = order->node;
    wt_chart_text name = action->name;
    order->value = action->kind == WT_CHART_SCRIPT
                       ? compile_script(compiler, node, action)
                       : wt_chart_add_code(compiler, node, WT_CHART_EXPRESSION, action->expression);
    if ((action->kind == WT_CHART_RAISE || action->kind == WT_CHART_LOG) && name.text) {
        order->text = wt_chart_keep_text(compiler, WT_ATOM, name.text, strlen(name.text));
    } else if (action->kind == WT_CHART_ASSIGN) {
        wt_chart_text content = {action->content.text ? action->content.text : "", action->span};
        order->location = wt_chart_add_code(compiler, node, WT_CHART_LOCATION, name);
        order->value = order->value ? order->value : wt_chart_add_content(compiler, node, content);
    } else if (action->kind == WT_CHART_FOREACH) {
        order->location = wt_chart_declare_location(compiler, node, name);
        order->index = wt_chart_declare_location(compiler, node, action->index);
    } else if (action->kind == WT_CHART_CANCEL && !order->value) {
        order->value = wt_chart_add_code(compiler, node, WT_CHART_CONSTANT, name);
    } else if (action->kind == WT_CHART_SEND) {
        order->dispatch = compile_send(compiler, node, action->send);
    }
    order->body = wt_chart_compile_orders(compiler, node, action->body, depth + 1);
    order->otherwise = wt_chart_compile_orders(compiler, node, action->otherwise, depth + 1);
}

const wt_chart_order *wt_chart_compile_orders(wt_chart_compiler *compiler, uint32_t parent,
                                              const wt_chart_action *actions, uint32_t depth) {
    if (actions && depth > WT_CHART_DEEPEST) {
        wt_error(compiler->reporter, actions->span, "chart-too-deep",
                 "actions may be nested %d deep at most, and each <elseif> counts as a level",
                 WT_CHART_DEEPEST);
        return NULL;
    }
    wt_chart_order *first = NULL;
    wt_chart_order **link = &first;
    for (const wt_chart_action *action = actions; action; action = action->next) {
        wt_chart_order *order = *link = WT_NEW(compiler->region, wt_chart_order, 1);
        if (!order) {
            break;
        }
        link = &order->next;
        order->kind = action->kind;
        if (action->kind == WT_CHART_CALL) {
            order->call =
                wt_chart_compile_call(compiler, parent, "action", action->expression, action->span);
            order->node = order->call ? order->call->site.node : parent;
        } else {
            order->node = add_order_node(compiler, parent, action);
            compile_order(compiler, order, action, depth);
        }
    }
    return first;
}

const wt_chart_routine *wt_chart_compile_blocks(wt_chart_compiler *compiler, uint32_t parent,
                                                const char *kind, const wt_chart_block *blocks) {
    const wt_chart_routine *first = NULL;
    const wt_chart_routine **link = &first;
    for (const wt_chart_block *block = blocks; block; block = block->next) {
        wt_chart_routine *routine = WT_NEW(compiler->region, wt_chart_routine, 1);
        *link = routine;
        if (!routine) {
            break;
        }
        link = &routine->next;
        // Brackets keep its id apart from that of a state called "entry".
        const char *name = strcmp(kind, "entry") == 0 ? "(entry)" : "(exit)";
        uint32_t node = wt_chart_add_node(compiler, parent, kind, name, kind, block->span);
        routine->orders = wt_chart_compile_orders(compiler, node, block->actions, 0);
    }
    return first;
}
