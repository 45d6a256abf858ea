// Terms as deep as any may be, and then deeper.
!nest(0, x).
+!nest(N, T) : N < 2000 <- if (N mod 330 == 0) { !use(N, T) }; !nest(N + 1, f(T, 1)).
+!use(N, T) <- +kept(T); ?kept(T); .sort([T, T], [U, _]); U == T; .term2string(T, Text);
               .print(N, " deep, in ", .length(Text), " bytes").
