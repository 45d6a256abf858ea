; What a worker can do. The game supplies the objects and the facts: list them with
;
;   wits check --game workers --list
;
; Each action costs the seconds that it takes, unless a profile says otherwise.
(define (domain workers)
  (:requirements :strips :typing :negative-preconditions :equality :action-costs)
  (:types place item animal)
  (:constants depot - place raw_meat - item)

  (:predicates
    ; These change.
    (at ?p - place) (near ?p - place) (open ?p - place) (built ?p - place)
    (holding ?i - item) (delivered ?i - item)
    ; These do not.
    (shop ?p - place) (laboratory ?p - place) (natural-place ?p - place) (building ?p - place)
    (sells ?p - place ?i - item) (provides ?p - place ?i - item) (needs ?p - place ?i - item)
    (lives-in ?a - animal ?p - place) (is-converted-to ?from ?to - item)
    (money ?i - item) (tool ?i - item) (weapon ?i - item))

  (:functions
    (total-cost) (walking-time ?from ?to - place) (work-time ?p - place)
    (hunting-time ?a - animal ?w - item))

  ; A worker on the road is at no place, but it is always near one.
  (:action walk
    :parameters (?from ?to - place)
    :precondition (and (near ?from) (not (= ?from ?to)))
    :effect (and (not (near ?from)) (not (at ?from)) (near ?to) (at ?to)
                 (increase (total-cost) (walking-time ?from ?to))))

  (:action arrive
    :parameters (?p - place)
    :precondition (and (near ?p) (not (at ?p)))
    :effect (and (at ?p) (increase (total-cost) 1)))

  (:action buy
    :parameters (?p - place ?i ?m - item)
    :precondition (and (shop ?p) (sells ?p ?i) (money ?m) (open ?p) (at ?p) (holding ?m))
    :effect (and (holding ?i) (not (holding ?m)) (increase (total-cost) (work-time ?p))))

  (:action harvest
    :parameters (?p - place ?i ?t - item)
    :precondition (and (natural-place ?p) (provides ?p ?i) (tool ?t) (open ?p) (at ?p) (holding ?t))
    :effect (and (holding ?i) (increase (total-cost) (work-time ?p))))

  (:action get
    :parameters (?p - place ?i - item)
    :precondition (and (building ?p) (provides ?p ?i) (open ?p) (at ?p))
    :effect (and (holding ?i) (increase (total-cost) (work-time ?p))))

  (:action produce
    :parameters (?p - place ?from ?to - item)
    :precondition (and (laboratory ?p) (is-converted-to ?from ?to) (open ?p) (at ?p) (holding ?from))
    :effect (and (holding ?to) (not (holding ?from)) (increase (total-cost) (work-time ?p))))

  (:action hunt
    :parameters (?p - place ?a - animal ?w - item)
    :precondition (and (lives-in ?a ?p) (weapon ?w) (open ?p) (at ?p) (holding ?w))
    :effect (and (holding raw_meat) (increase (total-cost) (hunting-time ?a ?w))))

  (:action deliver
    :parameters (?i - item)
    :precondition (and (at depot) (holding ?i))
    :effect (and (delivered ?i) (not (holding ?i)) (increase (total-cost) (work-time depot))))

  (:action build
    :parameters (?p - place ?i - item)
    :precondition (and (needs ?p ?i) (at ?p) (holding ?i) (not (built ?p)))
    :effect (and (built ?p) (not (holding ?i)) (increase (total-cost) (work-time ?p)))))
