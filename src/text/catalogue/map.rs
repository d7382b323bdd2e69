//! The words on maps.

catalogue! {
    TITLE "map_title" () "Map" "Mapa"
    FIRST_LEVEL "map_first_level" () "Main level" "Hlavní podlaží"
    LEVEL_ABOVE "map_level_above" (floors) "Level +{floors}" "Podlaží +{floors}"
    LEVEL_BELOW "map_level_below" (floors) "Level -{floors}" "Podlaží -{floors}"
    DARK_ROOM "map_dark_room" () "Darkness" "Tma"
    LEFT_OUT "map_left_out" (rooms) "Visited rooms too far to show: {rooms}" "Navštívené místnosti mimo mapu: {rooms}"
    MORE_EXITS "map_more_exits" (exits) "more exits: {exits}" "další východy: {exits}"

    PLAYER "map_player" () "you are here" "tady jsi"
    START "map_start" () "start" "začátek"
    WIN "map_win" () "winning ending" "vítězný konec"
    LOSE "map_lose" () "losing ending" "neúspěšný konec"
    MONSTER "map_monster" () "monster" "příšera"
    HAUNTED "map_haunted" () "a monster may start here" "může tu být příšera"
    UNREACHABLE "map_unreachable" () "cannot be reached" "nedosažitelná místnost"
    ONE_WAY "map_one_way" () "one way" "jen jedním směrem"
    DOOR "map_door" () "door" "dveře"
    CONDITIONAL "map_conditional" () "conditional" "s podmínkou"
    UNEXPLORED "map_unexplored" () "not explored" "neprozkoumáno"
    NOTES "map_notes" () "has exits that are written out" "má východy vypsané slovy"
}
