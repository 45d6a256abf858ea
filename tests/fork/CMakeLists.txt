wits_test(fork LIBRARIES wits_fork)
