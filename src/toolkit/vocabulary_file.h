// Reads the JSON of wits_vocabulary_export back, to check brains for a game that is not here.
#ifndef WT_VOCABULARY_FILE_H
#define WT_VOCABULARY_FILE_H

#include <wits/vocabulary.h>

// Tells `log` of every mistake. The words fault if they are ever called.
wits_status wt_vocabulary_file_load(wits_runtime *runtime, const char *path, wits_log log,
                                    wits_vocabulary **vocabulary);

#endif
