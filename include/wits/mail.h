/** @file
 * Events from the host, mail between agents, and the directory in which agents find each other.
 * The `wits_agent_` functions are allowed in that agent's own callbacks.
 *
 * A message wakes its agent. In that agent's next tick it reaches each active brain, outermost
 * first, and callbacks can read it. Then it is gone.
 */
#ifndef WITS_MAIL_H
#define WITS_MAIL_H

#include <wits/crowd.h>

typedef struct wits_message {
    wits_value content;
    wits_value sender; /**< The sending agent's name as an atom, or nil. */
    wits_value verb;   /**< An atom such as `tell` or `achieve` for mail; nil for an event. */
} wits_message;

/** Raises an event in the agent's first tick at or after `due`. Pass 0 for its next tick. */
WITS_API wits_status wits_agent_post(wits_agent agent, wits_value event, wits_time due);

/** Drops the events equal to `event` that the agent has not seen yet. */
WITS_API wits_status wits_agent_cancel(wits_agent agent, wits_value event);

/**
 * Sends mail to the agent called `to`, or to all others if that is NULL. Gives
 * WITS_ERROR_NOT_FOUND if there is no such agent. Unread mail may fill a quarter of the
 * receiver's memory cap; past that it is the sender that faults. So does one whose mail, kept by
 * the receiver, is what takes that past half its cap.
 */
WITS_API wits_status wits_agent_send(wits_agent from, const char *to, const char *verb,
                                     wits_value content);

/**
 * Puts mail from the host in the agent's inbox, under the sender's name and the verb that `message`
 * gives. Past the agent's memory cap it gives _LIMIT and a fault.
 */
WITS_API wits_status wits_agent_deliver(wits_agent agent, const wits_message *message);

/** Reads the message number `index` of the tick under way. */
WITS_API bool wits_agent_message(wits_agent agent, uint32_t index, wits_message *message);

/** Lists a named agent under a service, until it withdraws or is destroyed. */
WITS_API wits_status wits_agent_offer(wits_agent agent, const char *service);
WITS_API wits_status wits_agent_withdraw(wits_agent agent, const char *service);

/**
 * Asks to be told of each agent that offers a service, now or later. The news is mail from `df`
 * that tells `provider(Name, "service")`.
 */
WITS_API wits_status wits_agent_subscribe(wits_agent agent, const char *service);

/**
 * The names of those who offer a service, earliest first, as `agent` sees the directory. Fills at
 * most `capacity` and returns how many there are.
 */
WITS_API uint32_t wits_agent_providers(wits_agent agent, const char *service, const char **names,
                                       uint32_t capacity);

#endif
