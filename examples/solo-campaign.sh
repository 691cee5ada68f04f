#!/bin/sh
# Three play sessions of a solo campaign, with all three systems, exported as a story.
set -e
export TARRY_JOURNAL="$(mktemp -d)/example.tarry"

tarry pc add Brann --class fighter --level 3 --ac 4 --dex 12 --hp 18 --slay +5 --parley +1
tarry session "The ferryman's price"
tarry scene "The last crossing"
tarry note "Nine days of rain, and the Sallow has eaten both its bridges. That leaves the ferry, and the thing that poles it."
tarry npc Marrow "Ferryman. Older than his boat, and leakier." --tag wary
tarry ask "Will Marrow cross after dark?" --odds unlikely --dice 17,1
tarry note "He will, but not for coin. A hag has shut his reflection in a mirror, and he has not been able to shave since. He wants it back before the moon is full."
tarry thread "The hag's mirror" "Bring Marrow his reflection."
tarry clock Moonrise 0/4
tarry gear Torch +3 --pc Brann
tarry scene "The towpath"
tarry note "The far bank is all nettles and mist. Something has been keeping pace with me since the landing."
tarry start "A wolf in the nettles" --foe wolf --slay 14 --parley 15
tarry parley --dice 4 --say "Easy, now. I am mostly gristle."
tarry note "It has a collar of plaited reeds. Somebody sent it."
tarry slay --power moderate --dice 12
tarry clock Moonrise +1

tarry session "The drowned mill"
tarry note "I wake stiff and wet. The wolf's tracks lead back upstream, so I follow them."
tarry scene "At the mill gate"
tarry place "Sallow Mill" "Sunk to its eaves. The wheel turns against the current."
tarry note "Sallow Mill stands in its own pond, with a light in the loft. Two orcs in reed collars are sharing an eel at the gate."
tarry check "Creep along the weir" --dc 14 --ability dex --dice 6
tarry battle start "Orcs at the gate" --foe "2 orcs" --finish --dice 6,1,3
tarry note --tags "Under the gatehouse stairs I find a very small prisoner, who bites me and then apologises. [N:Quillwort|grateful]"
tarry npc Quillwort "A newt, and formerly the miller."
tarry gear Torch -1 --pc Brann
tarry clock Moonrise +2

tarry session "What the mirror kept"
tarry scene "The loft"
tarry ask "Is the hag at home?" --dice 4,3
tarry note "She is out, gathering whatever hags gather. The loft is hung with mirrors, forty at least, and a different face is asleep in every one.

Quillwort points out the one that needs a shave."
tarry skirmish start "The keeper of the glass" --foe kobold --finish --dice 20,1,1,20,2
tarry check "Carry the mirror down the wheel" --dc 10 --ability dex --dice 15
tarry gear "Marrow's mirror" --pc Brann
tarry scene "The ferry again"
tarry note "Marrow looks into the glass for a long time. Then he asks if he may borrow my knife."
tarry npc Marrow --untag wary --tag ally
tarry thread "The hag's mirror" --close
tarry thread "Thirty-nine other faces"
tarry rest days 2 --dice 3,2
tarry export --story --title "The Hag of Sallow Mill"
