# shellcheck shell=sh
cat >workers.pddl <<'END'
(define (domain workers)
  (:constants food-ration swamp)
  (:predicates (at ?place) (open ?place) (holding ?item) (built ?site))
  (:action walk :parameters (?from ?to) :precondition (at ?from) :effect (at ?to))
  (:action buy :parameters (?shop ?item) :precondition (open ?shop) :effect (holding ?item))
  (:action hunt :effect (holding food-ration))
  (:action build :parameters (?site) :effect (built ?site)))
END
echo '(define (agent parts) (:domain "workers.pddl") @SAMPLE@ @SAMPLE@ @SAMPLE@)' >parts.goap
