; One hand stacks blocks on a table that has room for them all.
(define (domain blocks)
  (:requirements :strips :typing :equality :negative-preconditions)
  (:types block)
  (:predicates
    (on ?top ?below - block)
    (on-table ?b - block)
    (clear ?b - block) ; Nothing is on it, and it is not in the hand.
    (holding ?b - block)
    (hand-empty))

  (:action pick-up
    :parameters (?b - block)
    :precondition (and (hand-empty) (clear ?b) (on-table ?b))
    :effect (and (holding ?b) (not (hand-empty)) (not (clear ?b)) (not (on-table ?b))))

  (:action put-down
    :parameters (?b - block)
    :precondition (holding ?b)
    :effect (and (on-table ?b) (clear ?b) (hand-empty) (not (holding ?b))))

  (:action unstack
    :parameters (?top ?below - block)
    :precondition (and (hand-empty) (clear ?top) (on ?top ?below))
    :effect (and (holding ?top) (clear ?below)
                 (not (hand-empty)) (not (clear ?top)) (not (on ?top ?below))))

  (:action stack
    :parameters (?top ?below - block)
    :precondition (and (holding ?top) (clear ?below) (not (= ?top ?below)))
    :effect (and (on ?top ?below) (clear ?top) (hand-empty)
                 (not (holding ?top)) (not (clear ?below)))))
