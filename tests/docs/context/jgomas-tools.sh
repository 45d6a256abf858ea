# shellcheck shell=sh
echo 'team("AXIS"). type("CLASS_MEDIC"). { include("jgomas.asl") }' >medic.asl
troop=es.upv.dsic.gti_ia.JasonJGomas.BasicTroopJasonArch
echo "java jade.Boot -container \"T1:$troop(medic.asl)\"" >my_axis.bat
