"""The post's four moves."""

from tarry.rules.combat.moveset import Author, Cost, MoveRule, MoveSet

DAMAGE_CHART = {"strong": Cost(10, 50), "moderate": Cost(25, 75), "weak": Cost(50, 100)}

COMBAT = MoveSet(
    "combat",
    (
        MoveRule(
            "slay",
            "kill them or knock them out",
            follow_ups=("flee",),
            at_disadvantage=("parley",),
            damage=DAMAGE_CHART,
            foes="slain",
            attack=True,
        ),
        MoveRule(
            "disarm",
            "make the foe harmless",
            follow_ups=("slay", "flee"),
            boons=(
                "The foe is just where you want them",
                "Their weapon or magic item is in your hands",
                "They are stuck until you let them go",
                "They will not give chase if you run",
            ),
            foes="disarmed",
            single_foe=True,
        ),
        MoveRule(
            "flee",
            "get away",
            follow_ups=("slay", "disarm"),
            at_disadvantage=("parley",),
            boons=(
                "They lose your trail",
                "They overlook something important",
                "Something else distracts them",
            ),
            foes="left behind",
            escape=True,
        ),
        MoveRule(
            "parley",
            "talk them round",
            follow_ups=("slay", "flee"),
            boons=(
                "They grant a further small request",
                "They let slip something useful",
                "They are impressed, and you can use that later",
            ),
            foes="persuaded",
        ),
    ),
    "Slay, Disarm, Flee and Parley",
    author=Author.POST,
)
