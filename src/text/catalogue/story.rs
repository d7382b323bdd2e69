//! What an adventure shows: the player, rooms, fights and endings.

catalogue! {
    PROMPT "prompt" () "Your command:" "Zadej příkaz:"
}
