#include "contract/engines.h"

extern const contract_sources posh_sources;

const contract_engine contract_engines[] = {
    {"posh", "yaposh", &posh_sources, .stalls = true, .hash = UINT64_C(0xC45FBCA141629621)},
    {"posh", "pogamut", &posh_sources, .stalls = true, .retries_in_place = true,
     .hash = UINT64_C(0xC45FBCA141629621)},
    {"posh", "classic", &posh_sources, .hash = UINT64_C(0xC45FBCA141629621)},
    {0},
};
