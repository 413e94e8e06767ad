//! The ledger: an append-only text file of finished units. This module counts nothing.
//!
//! `docs/ledger-format.md` defines the format. Every later release must read version 1.

mod disk;
mod file;
mod header;
mod published;
mod reading;
pub(crate) mod record;
mod records;
#[cfg(test)]
mod tests;

pub use self::file::Ledger;
pub use self::records::{Progress, Records};
