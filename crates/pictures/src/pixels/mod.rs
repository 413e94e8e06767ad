//! The pictures that are made of pixels.

mod animation;
mod png;
mod sprites;

pub use animation::animation;
pub use png::png;
