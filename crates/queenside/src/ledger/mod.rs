//! The ledger: an append-only text file of finished units. This module counts nothing.
//!
//! `docs/ledger-format.md` defines the format. Every later release must read version 1.

mod disk;
mod dispute;
mod evidence;
pub(crate) mod file;
mod fingerprint;
mod header;
mod hosts;
pub(crate) mod machine;
mod progress;
mod reading;
pub(crate) mod record;
pub(crate) mod records;
mod system;
#[cfg(test)]
mod tests;

pub use self::dispute::Dispute;
pub use self::file::Ledger;
pub use self::hosts::Host;
pub use self::progress::{Pace, Progress};
pub use self::records::Records;
