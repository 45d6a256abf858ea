// Notes where it is, and signs the book.
!report.

+!report : at(Room) <- -+last_report(Room); sign(Room).
