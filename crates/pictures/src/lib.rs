//! Pictures whose dependencies are kept out of the library. This crate serves the front ends only.

mod animation;
mod boards;
mod chart;
mod growth;
mod png;

pub use animation::animation;
pub use boards::written;
pub use growth::{Panel, chart, methods_chart};
pub use png::png;
