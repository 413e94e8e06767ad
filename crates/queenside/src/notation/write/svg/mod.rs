//! Pictures of boards: a sheet for the screen, or a worksheet for paper.

mod board;
mod glyphs;
mod sheet;
mod worksheet;

pub(super) use self::board::{Picture, largest};
pub(super) use self::sheet::sheet;
pub(super) use self::worksheet::worksheet;
