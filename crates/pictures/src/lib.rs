//! Pictures whose dependencies are kept out of the library. This crate serves the front ends only.

mod chart;
mod png;

pub use chart::{Panel, chart};
pub use png::{png, write_board};
