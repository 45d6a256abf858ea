wits_test(maths)
wits_test(number)
