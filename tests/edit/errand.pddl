; A problem for examples/planning/village.pddl.
(define (problem errand)
  (:domain village)
  (:objects home shop lab - place ; The lab is shut.
            ration rice - item)
  (:init
    (at home)
    (holding coins) ; Enough for one thing.
    ; What is on offer.
    (open shop)
    (sells shop ration)
    (converts lab rice ration))
  (:goal (and (holding ration) (or (at home) (at lab)))))
