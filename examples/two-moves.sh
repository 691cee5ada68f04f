#!/bin/sh
# One character, two moves: the talk fails, and the blow lands.
set -e
export TARRY_JOURNAL="$(mktemp -d)/example.tarry"

tarry pc add Thrip --class warlock --level 2 --hp 15 --slay +5 --flee +2 --parley +5 --strong-uses 2
tarry start "Two angry goblins" --pc Thrip --foe "2 goblins" --slay 19 --flee 17 --parley 10
tarry odds
tarry parley --total 6 --say "Stay back!"
tarry slay --power strong --dice 17
tarry export
