// What a C runtime's printf, its maths or a 32-bit long would get wrong.
!go.
+!go <- .print(0.1 + 0.2, " ", 1e21, " ", 1e-7, " ", 4294967296 * 3, " ", -9007199254740991);
        .print(10000000000 div 3, " ", 10000000000 mod 7, " ", math.round(12345678901.5));
        .print(math.sin(1e10), " ", math.log(7), " ", 2 ** 0.3, " ", math.atan(0.7));
        .random(R); .print(R);
        .sort([b, 3, "é", f(x), -1e300, a, [1]], L); .print(L);
        .nth(4294967296, [wrapped], X); .print(X).
-!go <- .print("no such item").
