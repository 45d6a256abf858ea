; A guard in a first-person shooter has to wound an intruder, heal, and end up in cover.
; The level is a set of areas. Each has spots, where items, cover, doors and the intruder are.
(define (domain shooter)
  (:requirements :typing :negative-preconditions :disjunctive-preconditions
                 :existential-preconditions :action-costs)
  (:types area spot - object
          door cover switch intruder item - spot
          knife gun ammo medikit keycard - item)
  (:predicates
    (in ?a - area)
    (near ?s - spot)
    (in-the-open) ; The guard is at no spot.
    (lies ?s - spot ?a - area)
    (joins ?d - door ?from ?to - area)
    (locked ?d - door)
    (opens ?k - keycard ?d - door)
    (carrying ?i - item)
    (fits ?m - ammo ?g - gun)
    (loaded ?g - gun)
    (night-sight ?g - gun)
    (dark ?a - area)
    (hurt)
    (covered)
    (wounded ?i - intruder))
  (:functions (total-cost) - number)

  (:action approach
    :parameters (?s - spot ?a - area)
    :precondition (and (in ?a) (lies ?s ?a) (in-the-open))
    :effect (and (near ?s) (not (in-the-open)) (increase (total-cost) 2)))

  (:action step-away
    :parameters (?s - spot)
    :precondition (near ?s)
    :effect (and (in-the-open) (not (near ?s)) (not (covered)) (increase (total-cost) 1)))

  (:action unlock
    :parameters (?d - door ?k - keycard)
    :precondition (and (near ?d) (locked ?d) (opens ?k ?d) (carrying ?k))
    :effect (and (not (locked ?d)) (increase (total-cost) 1)))

  (:action go-through
    :parameters (?d - door ?from ?to - area)
    :precondition (and (in ?from) (near ?d) (joins ?d ?from ?to) (not (locked ?d)))
    :effect (and (in ?to) (in-the-open) (not (in ?from)) (not (near ?d))
                 (increase (total-cost) 1)))

  (:action take
    :parameters (?i - item ?a - area)
    :precondition (and (in ?a) (near ?i) (lies ?i ?a))
    :effect (and (carrying ?i) (in-the-open) (not (lies ?i ?a)) (not (near ?i))
                 (increase (total-cost) 1)))

  (:action switch-on
    :parameters (?s - switch ?a - area)
    :precondition (and (near ?s) (lies ?s ?a) (dark ?a))
    :effect (and (not (dark ?a)) (increase (total-cost) 1)))

  (:action take-cover
    :parameters (?c - cover)
    :precondition (near ?c)
    :effect (and (covered) (increase (total-cost) 1)))

  (:action heal
    :parameters (?m - medikit)
    :precondition (and (hurt) (carrying ?m))
    :effect (and (not (hurt)) (not (carrying ?m)) (increase (total-cost) 2)))

  (:action reload
    :parameters (?g - gun ?m - ammo)
    :precondition (and (carrying ?g) (carrying ?m) (fits ?m ?g) (not (loaded ?g)))
    :effect (and (loaded ?g) (not (carrying ?m)) (increase (total-cost) 2)))

  (:action shoot
    :parameters (?i - intruder ?g - gun ?a - area)
    :precondition (and (in ?a) (lies ?i ?a) (carrying ?g) (loaded ?g)
                       (or (not (dark ?a)) (night-sight ?g)))
    :effect (and (wounded ?i) (not (loaded ?g)) (increase (total-cost) 1)))

  ; The intruder fights back.
  (:action stab
    :parameters (?i - intruder)
    :precondition (and (near ?i) (exists (?k - knife) (carrying ?k)))
    :effect (and (wounded ?i) (hurt) (increase (total-cost) 1))))
