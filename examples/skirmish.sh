#!/bin/sh
# A skirmish with split attacks, a spell and a healing.
set -e
export TARRY_JOURNAL="$(mktemp -d)/example.tarry"

tarry pc add Brann --class fighter --level 3 --ac 4 --to-hit +1 --hp 18
tarry pc add Pip --class thief --level 4 --ac 7 --hp 12 --current-hp 5
tarry pc add Mira --class wizard --level 3 --ac 9 --hp 7
tarry pc add Osric --class cleric --level 2 --ac 5 --hp 9
tarry skirmish start "The cave" --party --foe "4 goblins" --foe ogre
tarry skirmish round --spell Mira=Ogre:1 --attack Osric=Ogre --attack "Goblins=Pip:2,Mira:2" \
  --dice 12,5,18,13,12,9,12,3,10,17,15,14,2,20
tarry skirmish round --attack Brann=Ogre --heal Osric=Brann:1 --attack Goblins=Pip \
  --dice 13,16,4,16,7,1
tarry skirmish round --attack "Ogre=Brann:1,Pip:1" --dice 19,14,17,6,11
tarry next --dice 4,5,6,15,4,8
tarry export
