/** @file
 * For hosts whose actions take AgentSpeak terms as text.
 */
#ifndef WITS_AGENTSPEAK_H
#define WITS_AGENTSPEAK_H

#include <wits/value.h>

/**
 * Reads one term, such as `goto(1, 0, 2)`, into `scratch`. `dialect` is "jason1", or else the text
 * is read as Jason 3 would. It fails with WITS_ERROR_LIMIT if scratch is full. At a mistake in the
 * text it fails with WITS_ERROR_INPUT, and writes the cause to `why` if that can `write`.
 */
WITS_API wits_status wits_agentspeak_read(const char *text, const char *dialect,
                                          wits_scratch *scratch, wits_value *value, wits_sink why);

#endif
