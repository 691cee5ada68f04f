#!/bin/sh
# Three players, by posts alone: a traitor chosen in secret, a sealed check, a prepared ambush,
# and orders that arrive one at a time. The dice are sealed, so each run ends in its own way.
# Paste all that it prints into check.html, which `tarry checker` writes.
set -e
export TARRY_HOME="$(mktemp -d)"

reply() { printf '\n> %s\n\n' "$1"; }
unposted() { tarry "$@" >/dev/null; }

unposted use ferry
unposted pc add Brann --class fighter --level 6 --ac 2 --hp 36
unposted pc add Mira --class wizard --level 5 --ac 9 --hp 14
unposted pc add Pip --class thief --level 6 --ac 7 --hp 20
unposted npc Marrow "The ferryman. He has sold the party to the ogre." --hidden
unposted skirmish start "Ambush at the ferry" --party --foe "6 goblins" --foe ogre --sealed --later

unposted note "The ferry noses into the reeds. Nothing sings."
tarry check "Spot the ambush" --pc Pip --dc 14 --mod +3 --sealed --post --for whatsapp
reply "Pip: heron"
tarry check --word heron --post
echo
tarry begin Ambush --post

reply "Brann: I go for the ogre, and keep at it"
unposted skirmish order Brann --attack Ogre --standing
reply "Mira: a bolt at the ogre. Our word is ember"
unposted skirmish order Mira --spell Ogre:1 --say "Burn!"
tarry games
reply "Pip says nothing for two days"
tarry skirmish round --word ember --post

reply "Mira: play it out. Our word is willow"
tarry finish --word willow --post
echo
tarry reveal Marrow --post
tarry verify
