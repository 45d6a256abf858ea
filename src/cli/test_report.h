// How a suite of tests went, on standard output.
#ifndef WT_TEST_REPORT_H
#define WT_TEST_REPORT_H

#include "script/suite.h"

// With `all_parts` false, it names only the first few parts that were never reached.
void wt_test_report_text(const wt_suite *suite, bool all_parts);

// Version 13 of the Test Anything Protocol.
void wt_test_report_tap(const wt_suite *suite);

void wt_test_report_junit(const wt_suite *suite);

wits_status wt_test_report_json(const wt_suite *suite);

// For the formats' own files. Each writes lines, with the users' text in them made harmless.
void wt_test_write_coverage(const wt_coverage *coverage, uint32_t most_parts, wits_sink sink);
void wt_test_write_findings(const wt_test_result *result, wits_sink sink);

#endif
