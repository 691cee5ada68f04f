"""Random command lines, legal or not, for property tests."""

from hypothesis import strategies as st

PARTY = (
    "pc add Ann --class fighter --level 3 --hp 14 --ac 4 --dex 12 --slay +4 --parley +2",
    "pc add Bo --class cleric --level 2 --hp 6 --ac 6 --dex 9 --con 12",
)
STARTS = (
    "start One --pc Ann --foe ogre",
    "start Two --pc Bo --foe '2 goblins' --slay 12 --flee 12 --parley 12",
    "start Three --pc Ann --moves sneak",
    "battle start Four --party --foe '1d4 Orcs: AC 6, HD 1'",
    "battle start Five --pc Ann --ally guard --foe '3 wolves' --surprise party",
    "skirmish start Six --party --foe '3 goblins' --foe wolf",
    "skirmish start Seven --pc Bo --foe kobold --finish",
)
STEPS = (
    "slay --power strong", "slay --power weak --dice 3", "slay --power moderate --advantage",
    "disarm", "flee --declare", "parley --total 9", "parley --dice 20", "move creep", "boon 1",
    "surrender", "fate captured", "fate ignored", "fate killed", "battle roll",
    "battle roll --dice 3,3", "battle damage", "battle flee --none", "battle pursue",
    "skirmish round", "skirmish round --withdraw Bo", "skirmish round --heal Bo=Ann:1",
    "finish", "abandon", "next --reroll", "next -e Ann", "undo -e Bo", "undo -e Ann",
)  # fmt: skip
ASIDES = (
    "note 'Café 龍'", "roll 4d6dl1+1d4!", "ask 'Is it so?'", "track gold +3", "hurt Ann 4",
    "hurt Bo 9", "heal Bo 2", "rest long", "rest days 2", "pc set Ann --level 4 --hp 20",
    "pc set Bo --name Bob", "pc set Ann --revive", "pc set Bo --free", "house death table",
    "house skirmish-order foes-first",
)  # fmt: skip

STORY = (
    "scene Mill", "session Two", "session --new", "npc Marrow Ferryman --tag wary",
    "npc mar --close",
    "npc Marrow --name Morrow", "npc Morrow --reopen --untag wary", "place Weir", "thread Mirror",
    "npc --pick", "clock Ritual 1/4", "clock rit +2", "clock Ritual --drop",
    "gear Torch +2 --pc Ann",
    "gear torch -1 --pc Ann", "day 3", "day +1", "check Leap --dc 12 --pc Ann --ability dex",
    "check Leap --under --ability dex --pc Bo --advantage", "check Lore --dc 9 --total 11",
    "note --tags '[N:Hag|old] at [L:Weir|loud] [Clock:Flood 2/6]'",
    "npc Marrow --add Limps", "npc Marrow --alias Ferry", "scene Weir --amend 1",
    "session First --amend 1", "house session-gap never", "redo", "tension 5", "tension +1",
    "scene Ford --test", "event", "npc --roll", "place --roll", "table draw weather",
    "table shuffle weather", "table roll motive --mod 9", "table roll trait -n 2 --unique",
    "check Stealth --dc 12 --party", "check Swim --dc 9 --party --ask", "check --pc Ann",
    "pc set Bo --slots 1=2", "cast Bless --pc Bo", "condition poisoned --pc Ann --until rest",
    "xp +400", "pc level Ann", "pc save Bo",
)  # fmt: skip

SECRETS = (
    "note --hidden Plot", "npc Spy Traitor --hidden", "npc Spy --tag caught", "reveal Spy",
    "clock Doom 1/6 --hidden", "clock Doom +1", "reveal Doom", "roll 2d6 --hidden",
    "check Spot --dc 12 --pc Ann --hidden", "start Trap --foe wolf --later", "begin Trap --pc Bo",
    "skirmish order Bo --withdraw", "check Vault --dc 9 --pc Ann --sealed --post",
    "check --word ember", "check --cancel", "npc Marrow --secret Traitor", "reveal Marrow",
    "event --hidden", "check Notice --dc 12 --party --hidden", "npc --roll --hidden",
)  # fmt: skip

lines = st.one_of(
    st.sampled_from(STORY),
    st.sampled_from(STARTS),
    st.sampled_from(STEPS),
    st.sampled_from(ASIDES),
    st.sampled_from(["next", "next", "undo"]),
    st.just("next"),
)
campaigns = st.tuples(st.sampled_from(STARTS), st.lists(lines, min_size=8, max_size=25)).map(
    lambda drawn: [drawn[0], *drawn[1]]
)
