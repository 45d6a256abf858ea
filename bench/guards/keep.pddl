(define (domain keep)
  (:predicates (link ?a ?b) (rack ?room) (crate ?room) (at ?room) (post ?room)
               (noisy ?room) (armed) (loaded) (cleared ?room) (watched ?room))
  (:action walk
    :parameters (?from ?to)
    :precondition (and (at ?from) (link ?from ?to))
    :effect (and (at ?to) (not (at ?from))))
  (:action take-gun
    :parameters (?room)
    :precondition (and (at ?room) (rack ?room))
    :effect (armed))
  (:action load
    :parameters (?room)
    :precondition (and (at ?room) (crate ?room) (armed))
    :effect (loaded))
  (:action attack
    :parameters (?room)
    :precondition (and (at ?room) (noisy ?room) (loaded))
    :effect (and (cleared ?room) (not (loaded))))
  (:action watch
    :parameters (?room)
    :precondition (and (at ?room) (post ?room))
    :effect (watched ?room)))
