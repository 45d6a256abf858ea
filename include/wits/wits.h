/** @file
 * Wits gives game characters a mind. This includes all that a game needs to run brains.
 */
#ifndef WITS_H
#define WITS_H

#include <wits/base.h>
#include <wits/brain.h>
#include <wits/crowd.h>
#include <wits/facts.h>
#include <wits/mail.h>
#include <wits/perception.h>
#include <wits/services.h>
#include <wits/snapshot.h>
#include <wits/value.h>
#include <wits/vocabulary.h>

#endif
