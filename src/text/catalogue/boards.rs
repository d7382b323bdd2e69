//! The messages of ludo and tic-tac-toe.

catalogue! {
    LUDO_TURNS "ludo_turns" (turns) "Number of turns: {turns}" "Počet tahů: {turns}"
}
