; What a hunter can do. It is the NPC, and the target is the player. The game supplies the
; objects and the facts: list them with
;
;   wits check --game stealth --list
(define (domain stealth)
  (:requirements :strips :typing)
  (:types location direction weapon)

  (:predicates
    ; These change.
    (npc-at ?l - location) (npc-facing ?d - direction) (npc-empty-hands) (npc-holding ?w - weapon)
    (object-at ?w - weapon ?l - location) (player-at ?l - location) (player-down)
    ; These do not.
    (knife ?w - weapon) (gun ?w - weapon) (can-turn ?from ?to - direction)
    (adjacent ?from ?to - location ?d - direction) (in-line ?from ?to - location ?d - direction))

  (:action turn
    :parameters (?from ?to - direction)
    :precondition (and (can-turn ?from ?to) (npc-facing ?from))
    :effect (and (not (npc-facing ?from)) (npc-facing ?to)))

  (:action move
    :parameters (?from ?to - location ?d - direction)
    :precondition (and (adjacent ?from ?to ?d) (npc-at ?from) (npc-facing ?d))
    :effect (and (not (npc-at ?from)) (npc-at ?to)))

  (:action pickup
    :parameters (?w - weapon ?l - location)
    :precondition (and (object-at ?w ?l) (npc-at ?l) (npc-empty-hands))
    :effect (and (not (object-at ?w ?l)) (not (npc-empty-hands)) (npc-holding ?w)))

  (:action stab
    :parameters (?l - location ?w - weapon)
    :precondition (and (knife ?w) (npc-holding ?w) (npc-at ?l) (player-at ?l))
    :effect (player-down))

  (:action shoot
    :parameters (?from ?to - location ?d - direction ?w - weapon)
    :precondition (and (gun ?w) (in-line ?from ?to ?d)
                       (npc-holding ?w) (npc-at ?from) (npc-facing ?d) (player-at ?to))
    :effect (player-down)))
