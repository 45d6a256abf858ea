// A vocabulary as a page of reference.
#ifndef WT_GLOSSARY_H
#define WT_GLOSSARY_H

#include <wits/vocabulary.h>

void wt_glossary_print(const wits_vocabulary *vocabulary);

#endif
