; A keeper pushes boxes, one at a time, until every goal has one. Each move costs 1.
; Boxes have no names, since it does not matter which ends up where.
(define (domain sokoban)
  (:requirements :strips :typing)
  (:types cell direction)
  (:constants up down left right - direction)
  (:predicates
    (next ?from ?to - cell ?way - direction)
    (keeper ?c - cell)
    (box ?c - cell)
    (vacant ?c - cell)) ; It has no box.

  (:action walk
    :parameters (?from ?to - cell ?way - direction)
    :precondition (and (keeper ?from) (next ?from ?to ?way) (vacant ?to))
    :effect (and (keeper ?to) (not (keeper ?from))))

  (:action push
    :parameters (?from ?to ?beyond - cell ?way - direction)
    :precondition (and (keeper ?from) (next ?from ?to ?way) (box ?to)
                       (next ?to ?beyond ?way) (vacant ?beyond))
    :effect (and (keeper ?to) (not (keeper ?from))
                 (box ?beyond) (not (vacant ?beyond))
                 (vacant ?to) (not (box ?to)))))
