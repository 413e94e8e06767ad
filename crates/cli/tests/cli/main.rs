//! The `queens` command, run as a user runs it.

mod boards;
mod check;
mod count;
mod ledger;
mod ledger_faults;
mod plans;
mod reading;
mod serve;
mod signing;
mod support;
mod teaching;
