; A village in which a worker can buy, fetch, make or hunt for what it needs.
(define (domain village)
  (:requirements :strips :typing :equality)
  (:types place item animal)
  (:constants coins meat - item)
  (:predicates
    (at ?p - place) (holding ?i - item) (open ?p - place)
    (sells ?p - place ?i - item) (provides ?p - place ?i - item)
    (grows ?p - place ?i ?tool - item) (converts ?p - place ?from ?to - item)
    (lives-in ?a - animal ?p - place) (weapon ?i - item))

  (:action walk
    :parameters (?from ?to - place)
    :precondition (and (at ?from) (not (= ?from ?to)))
    :effect (and (not (at ?from)) (at ?to)))

  (:action buy
    :parameters (?p - place ?i - item)
    :precondition (and (at ?p) (open ?p) (sells ?p ?i) (holding coins))
    :effect (and (holding ?i) (not (holding coins))))

  (:action get
    :parameters (?p - place ?i - item)
    :precondition (and (at ?p) (open ?p) (provides ?p ?i))
    :effect (holding ?i))

  (:action harvest
    :parameters (?p - place ?i ?tool - item)
    :precondition (and (at ?p) (open ?p) (grows ?p ?i ?tool) (holding ?tool))
    :effect (holding ?i))

  (:action produce
    :parameters (?p - place ?from ?to - item)
    :precondition (and (at ?p) (open ?p) (converts ?p ?from ?to) (holding ?from))
    :effect (and (holding ?to) (not (holding ?from))))

  (:action hunt
    :parameters (?p - place ?a - animal ?w - item)
    :precondition (and (at ?p) (open ?p) (lives-in ?a ?p) (weapon ?w) (holding ?w))
    :effect (holding meat)))
