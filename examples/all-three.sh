#!/bin/sh
# One sheet through all three systems: the wounds carry from each fight to the next.
set -e
export TARRY_JOURNAL="$(mktemp -d)/example.tarry"

tarry pc add Brann --class fighter --level 3 --ac 4 --dex 12 --hp 18 --slay +5
tarry start "A wolf on the road" --foe wolf
tarry slay --power moderate --dice 12
tarry battle start "Orcs at the gate" --foe "2 orcs" --finish --dice 6,1,3
tarry skirmish start "The kobold's last stand" --foe kobold --finish --dice 20,1,1,20,2
tarry rest days 2 --dice 3,2
tarry pc set Brann --level 4 --hp 24
tarry pc show Brann
tarry export --all
