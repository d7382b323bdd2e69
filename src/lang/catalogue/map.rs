//! The words on maps.

catalogue! {
    TITLE "map_title" ()
    FIRST_LEVEL "map_first_level" ()
    LEVEL_ABOVE "map_level_above" (floors)
    LEVEL_BELOW "map_level_below" (floors)
    DARK_ROOM "map_dark_room" ()
    LEFT_OUT "map_left_out" (rooms)
    MORE_EXITS "map_more_exits" (exits)

    PLAYER "map_player" ()
    START "map_start" ()
    WIN "map_win" ()
    LOSE "map_lose" ()
    MONSTER "map_monster" ()
    HAUNTED "map_haunted" ()
    UNREACHABLE "map_unreachable" ()
    ONE_WAY "map_one_way" ()
    DOOR "map_door" ()
    CONDITIONAL "map_conditional" ()
    UNEXPLORED "map_unexplored" ()
    NOTES "map_notes" ()
}
