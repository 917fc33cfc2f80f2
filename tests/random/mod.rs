//! What holds for any sequence of steps.

mod history;
mod secrecy;
mod views;
