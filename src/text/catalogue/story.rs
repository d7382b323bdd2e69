//! What an adventure shows: the player, rooms, fights and endings.
//!
//! Without its diacritics, the Czech is the format that the course requires, so it must not change.

catalogue! {
    ASK_NAME "ask_name" () "What is your name?" "Zadej své jméno:"
    PROMPT "prompt" () "Your command:" "Zadej příkaz:"
    PRESS_ENTER "press_enter" () "Press Enter:" "Stiskni enter:"
    BYLINE "byline" (author) "by {author}" "autor: {author}"

    PLAYER_NAME "player_name" (name) "Name: {name}" "Jméno hráče: {name}"
    UNNAMED_PLAYER "unnamed_player" () "stranger" "cizinec"
    HEALTH "health" (left, full) "Health: {left}/{full}" "Zdraví: {left}/{full}"
    CAPACITY "capacity" (left) "Room left in your bag: {left}" "Zbývající kapacita batohu: {left}"
    BAG_EMPTY "bag_empty" () "Your bag is empty." "Prázdný batoh."
    BAG "bag" () "You carry:" "Obsah batohu:"
    WEAPON "weapon" (weapon) "Weapon: {weapon}" "Zbraň: {weapon}"
    WEAPON_NUMBERS "weapon_numbers" (attack, defence)
        "(attack: {attack}, defence: {defence})" "(útok: {attack}, obrana: {defence})"
    ITEM_NUMBERS "item_numbers" (value, weight) "(value: {value}, weight: {weight})" "(cena: {value}, váha: {weight})"
    ITEM_VALUE "item_value" (value) "(value: {value})" "(cena: {value})"
    ITEM_WEIGHT "item_weight" (weight) "(weight: {weight})" "(váha: {weight})"
    ITEM_DEFENCE "item_defence" (defence) "(defence: {defence})" "(obrana: {defence})"
    WORN "worn" () "(worn)" "(na sobě)"
    CLOSED "closed" () "(closed)" "(zavřeno)"

    WEAPONS_HERE "weapons_here" () "Weapons here:" "V místnosti se nacházejí následující zbraně:"
    ITEMS_HERE "items_here" () "Things here:" "V místnosti se nacházejí následující cenné předměty:"
    IN_THING "in_thing" (thing) "In {the thing}:" "Uvnitř ({thing}):"
    ON_THING "on_thing" (thing) "On {the thing}:" "Odloženo ({thing}):"
    EXITS "exits" () "Exits:" "Z místnosti se dá odejít následujícími směry:"
    OPEN_DOOR "open_door" (door) "({door}, open)" "({door}, otevřeno)"
    CLOSED_DOOR "closed_door" (door) "({door}, closed)" "({door}, zavřeno)"
    CHARACTER_HERE "character_here" (thing) "{A thing} is here." "Je tu {thing}."
    MONSTER_ASLEEP "monster_asleep" (thing) "{A thing} is here, asleep." "V místnosti je {thing}. Spí."
    MONSTER_AWAKE "monster_awake" (thing) "{A thing} is here, and awake!" "V místnosti je {thing}. Je vzhůru!"
    DARK "dark" () "It is too dark to see anything." "Je tu tma, nic nevidíš."
    DARKENED "darkened" () "Darkness closes in." "Padla tma."

    NOTHING_SPECIAL "nothing_special" (thing) "You see nothing special about {the thing}." "Nevidíš na tom nic zvláštního."
    SEEN_OPEN "seen_open" () "It is open." "Je otevřeno."
    SEEN_CLOSED "seen_closed" () "It is closed." "Je zavřeno."
    SEEN_EMPTY "seen_empty" () "There is nothing inside." "Uvnitř nic není."
    MONSTER_NUMBERS "monster_numbers" (attack, defence, left)
        "(attack: {attack}, defence: {defence}, health: {left})" "(útok: {attack}, obrana: {defence}, zdraví: {left})"
    TOPICS "topics" (thing) "You could ask {the thing} about:" "{Thing} poslouchá. Můžeš se zeptat na tato témata:"
    NO_TOPICS "no_topics" (thing) "{The thing} has nothing to tell you just now." "{Thing} ti teď nemá co říct."

    WAKES "wakes" (thing) "{The thing} wakes up!" "{Thing} se probouzí!"
    FIGHT "fight" (thing, left) "You fight {the thing} (health: {left})" "Souboj s protivníkem: {thing} ({left} zdraví)"
    YOUR_HEALTH "your_health" (left, full) "Your health: {left}/{full}" "Tvoje zdraví: {left}/{full}"
    MONSTER_STRIKES "monster_strikes" (thing) "{The thing} strikes at you." "Protivník \"{thing}\" na tebe útočí."
    DAMAGE_TAKEN "damage_taken" (damage) "You take {damage} damage." "Tento útok ti způsobil {damage} zranění."
    PLAYER_STRIKES "player_strikes" (thing) "You strike at {the thing}." "Útočíš na protivníka."
    DAMAGE_DEALT "damage_dealt" (damage) "You deal {damage} damage." "Tvůj útok způsobil {damage} zranění."
    MONSTER_HEALTH "monster_health" (left) "Your foe's health: {left}" "Protivníkovo zdraví: {left}"
    DEFEATED "defeated" (thing) "You have beaten {the thing}!" "Protivník je poražen!"
    STANDOFF "standoff" (thing)
        "A standoff: neither of you can beat the other, and the fight stops."
        "Nerozhodně: ani jeden nedokážete toho druhého porazit a souboj ustává."
    KILLED "killed" (thing) "{The thing} has beaten you." "Protivník tě porazil."

    SCORE_UP "score_up" (points) "[Score: +{points}]" "[Skóre: +{points}]"
    SCORE_DOWN "score_down" (points) "[Score: -{points}]" "[Skóre: -{points}]"
    WON "won" () "--- congratulations, you have won ---" "--- gratuluji, úspěšný konec hry ---"
    LOST "lost" () "--- you have lost ---" "--- neúspěšný konec hry ---"
    GOODBYE "goodbye" () "Goodbye." "Na shledanou."
    SCORE "score" (points) "Score: {points}" "Skóre: {points}"
    STEPS "steps" (steps) "Steps: {steps}" "Počet kroků: {steps}"
    SEED "seed" (seed) "Seed: {seed}" "Semínko hry (seed): {seed}"
    RESTS_LEFT "rests_left" (rests) "Rests left: {rests}" "Zbývající odpočinky: {rests}"
}
