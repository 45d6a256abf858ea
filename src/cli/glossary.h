// A vocabulary as a page of reference.
#ifndef WT_GLOSSARY_H
#define WT_GLOSSARY_H

#include <wits/perception.h>

void wt_glossary_print(const wits_vocabulary *vocabulary);
void wt_glossary_print_percepts(const wits_percept *percepts, uint32_t count);

#endif
