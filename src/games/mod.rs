//! The games. Each has its rules, then its evaluation, then its search, and knows no other.

pub mod gomoku;
pub mod reversi;
pub mod tictactoe;
