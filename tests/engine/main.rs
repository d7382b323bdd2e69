//! Tests that run the `engine` command as its users do. They share one binary, which links once.

mod ludo;
mod support;
mod tictactoe;
