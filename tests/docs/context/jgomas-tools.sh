# shellcheck shell=sh
wits new ctf myteam
mkdir ours
echo 'team("ALLIED"). type("CLASS_SOLDIER"). { include("jgomas.asl") }' >ours/soldier.asl
echo 'team("AXIS"). type("CLASS_MEDIC"). { include("jgomas.asl") }' >ours/medic.asl
troop='es.upv.dsic.gti_ia.JasonJGomas.BasicTroopJasonArch'
echo "java jade.Boot -container \"A1:$troop(ours/soldier.asl);T1:$troop(ours/medic.asl)\"" \
    >jgomas_launcher.sh
echo 'java jade.Boot "Manager:es.upv.dsic.gti_ia.jgomas.CManager(2,village,125,1)"' >jgomas_manager.sh
echo "java jade.Boot -container \"T1:$troop(ours/medic.asl)\"" >my_axis.bat
