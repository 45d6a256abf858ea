#include "contract/engines.h"

extern const contract_sources posh_sources;
extern const contract_sources bdi_sources;
extern const contract_sources jason1_sources;
extern const contract_sources chart_sources;
extern const contract_sources goap_sources;
extern const contract_sources production_sources;
extern const contract_sources network_sources;

const contract_engine contract_engines[] = {
    {"posh", "yaposh", &posh_sources, .stalls = true, .hash = UINT64_C(0xC45FBCA141629621)},
    {"posh", "pogamut", &posh_sources, .stalls = true, .retries_in_place = true,
     .hash = UINT64_C(0xC45FBCA141629621)},
    {"posh", "classic", &posh_sources, .hash = UINT64_C(0xC45FBCA141629621)},
    {"bdi", "jason3", &bdi_sources, .warns_of_unknown_actions = true,
     .hash = UINT64_C(0xF83F23E5E77F84FF)},
    {"bdi", "jason1", &jason1_sources, .warns_of_unknown_actions = true,
     .hash = UINT64_C(0xDA2F0358D0C9743A)},
#ifdef WITS_TEST_XML
    {"chart", "scxml", &chart_sources, .stalls = true, .hash = UINT64_C(0xC45FBCA141629621)},
#endif
    {"goap", "goap", &goap_sources, .hash = UINT64_C(0x73464E4EC15A318B)},
    {"rules", "productions", &production_sources, .hash = UINT64_C(0xC45FBCA141629621)},
    {"rules", "network", &network_sources, .hash = UINT64_C(0xC45FBCA141629621)},
    {0},
};
