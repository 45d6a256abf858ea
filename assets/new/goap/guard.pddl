; What each of the guard's actions needs, and what it brings about.
(define (domain guard)
  (:requirements :strips :typing)

  ; An object exists while a fact is named after its type, such as weapon(sword).
  (:types weapon enemy)
  (:predicates (on-rack ?w - weapon) (holding ?w - weapon) (beaten ?e - enemy) (at-post))

  (:action take
    :parameters (?w - weapon)
    :precondition (on-rack ?w)
    :effect (and (holding ?w) (not (on-rack ?w))))

  (:action attack
    :parameters (?e - enemy ?w - weapon)
    :precondition (holding ?w)
    :effect (and (beaten ?e) (not (at-post))))

  (:action go_back
    :parameters ()
    :effect (at-post)))
