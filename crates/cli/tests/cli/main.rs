//! The `queens` command, run as a user runs it.

mod boards;
mod count;
mod support;
