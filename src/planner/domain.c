// What a domain tells about itself.
#include "base/text.h"
#include "planner/model.h"

void wits_domain_destroy(wits_domain *domain) {
    if (!domain) {
        return;
    }
    const wits_allocator *allocator = wt_domain_allocator(domain);
    WT_FREE_ARRAY(allocator, &domain->types);
    wt_names_free(&domain->type_names, allocator);
    wt_objects_free(&domain->constants, allocator);
    WT_FREE_ARRAY(allocator, &domain->predicates.all);
    wt_names_free(&domain->predicates.names, allocator);
    WT_FREE_ARRAY(allocator, &domain->functions.all);
    wt_names_free(&domain->functions.names, allocator);
    WT_FREE_ARRAY(allocator, &domain->schemas);
    wt_names_free(&domain->schema_names, allocator);
    WT_FREE_ARRAY(allocator, &domain->derivations);
    wt_region_free(&domain->region);
    wt_free(allocator, domain, sizeof *domain);
}

const char *wits_domain_name(const wits_domain *domain) {
    return domain->name;
}

const char *wits_domain_text(const wits_domain *domain) {
    return domain->source.text;
}

const char *wits_domain_type(const wits_domain *domain, uint32_t index) {
    return index < domain->types.count ? domain->types.items[index] : NULL;
}

const wits_predicate *wits_domain_predicate(const wits_domain *domain, uint32_t index) {
    return index < domain->predicates.all.count ? &wt_predicate_at(domain, index)->shown : NULL;
}

const wits_predicate *wits_domain_function(const wits_domain *domain, uint32_t index) {
    return index < domain->functions.all.count ? &domain->functions.all.items[index].shown : NULL;
}

const wits_schema *wits_domain_schema(const wits_domain *domain, uint32_t index) {
    return index < domain->schemas.count ? &domain->schemas.items[index].shown : NULL;
}

char *wt_pddl_lower(wt_region *region, const char *text, size_t length) {
    char *lower = wt_region_text(region, text, length);
    for (size_t i = 0; lower && i < length; i++) {
        lower[i] = wt_lower(lower[i]);
    }
    return lower;
}

uint32_t wt_pddl_find(const wt_names *names, const char *name) {
    char lower[WT_LONGEST_PDDL_NAME];
    size_t length = 0;
    for (; name && name[length]; length++) {
        if (length == sizeof lower) {
            return WITS_NONE;
        }
        lower[length] = wt_lower(name[length]);
    }
    return length ? wt_names_find(names, lower, length) : WITS_NONE;
}

uint32_t wits_domain_find_type(const wits_domain *domain, const char *name) {
    return wt_pddl_find(&domain->type_names, name);
}

uint32_t wits_domain_find_predicate(const wits_domain *domain, const char *name) {
    return wt_pddl_find(&domain->predicates.names, name);
}

uint32_t wits_domain_find_function(const wits_domain *domain, const char *name) {
    return wt_pddl_find(&domain->functions.names, name);
}

uint32_t wits_domain_find_schema(const wits_domain *domain, const char *name) {
    return wt_pddl_find(&domain->schema_names, name);
}
