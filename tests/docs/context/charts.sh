# shellcheck shell=sh
cat >parts.scxml <<'END'
<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:wits="urn:wits:chart" initial="graze">
  <datamodel><data id="tries" expr="0"/><data id="item" expr="1"/><data id="count" expr="1"/></datamodel>
  <state id="hurt"><onentry>@SAMPLE@</onentry>@SAMPLE@</state>
  @SAMPLE@ @SAMPLE@ @SAMPLE@
  <state id="wander"/><state id="sleep"/><state id="corner"/><state id="centre"/>
  <state id="retreat"/><state id="safe"/>
</scxml>
END
cp examples/planning/village.pddl .
echo '(define (agent fetch) (:domain "village.pddl") (:parameters ?item ?count)
  (:goal fetch :achieve (holding ?item)))' >fetch.goap
