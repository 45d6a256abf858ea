// It must reach its memory cap at the same fact, whatever the size of a pointer.
!keep(0).
+!keep(N) <- .concat("item ", N, Text); +item(N, Text, [N, N]); !keep(N + 1).
