#!/bin/sh
# A battle a stage at a time, with dice rolled by hand, and then the pursuit.
set -e
export TARRY_JOURNAL="$(mktemp -d)/example.tarry"

tarry pc add Brann --class fighter --level 3 --ac 4 --hp 18 --current-hp 16 --magic-weapon
tarry pc add Hilda --class fighter --level 2 --ac 5 --hp 11 --current-hp 4
tarry pc add Mira --class wizard --level 2 --ac 9 --hp 4
tarry pc add Pip --class thief --level 2 --ac 7 --hp 7
tarry battle start "Orcs at the ford" --party --foe "6 Orcs: AC 6, HD 1, hp 4"
tarry battle roll --dice 5,2
tarry battle damage --take Brann=1 --take Hilda=1 --dice 4,2,5,3,14,5
tarry battle flee "Orc 1" "Orc 2" "Orc 3" --dice 2,10,3,11,4
tarry fate captured "Orc 2" "Orc 4"
tarry fate killed
tarry battle pursue
tarry finish
tarry export --all
