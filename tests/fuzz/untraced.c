// Takes the place of libFuzzer's tracing of comparisons. That finds magic numbers, which the seeds
// have already, and it took nearly half the time of a run.
void fuzz_ignore_comparison(void);

void fuzz_ignore_comparison(void) {
}
