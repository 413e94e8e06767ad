//! A board in `format!`.

use std::fmt;

use super::format::Format;
use super::{grids, object};
use crate::board::Board;

/// Past this size a grid is too wide to read.
const LARGEST_GRID: usize = 64;

/// Writes a grid of `Q`, `.` and `#`, or for a board that is large or that no grid can show, the object of
/// [`Language::Json`](crate::Language::Json). Either parses back.
///
/// ```
/// let board = queenside::Board::from_columns([1, 3, 0, 2])?;
/// assert_eq!(board.to_string(), ".  Q  .  .\n.  .  .  Q\nQ  .  .  .\n.  .  Q  .");
/// # Ok::<(), queenside::Error>(())
/// ```
impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        // In a grid of only `Q` and `#`, the reader would take `#` for an empty square.
        let has_room =
            self.blocked().is_empty() || self.queens().len() + self.blocked().len() < self.size().saturating_pow(2);
        if (1..=LARGEST_GRID).contains(&self.size()) && has_room && Format::Board.check_board(self).is_ok() {
            let style = grids::Style::new(Format::Board, false, self, 0);
            (0..self.size()).for_each(|row| style.row(row, &mut text));
        } else {
            object::write(self, "", &mut text);
        }
        out.write_str(String::from_utf8_lossy(&text).trim_end())
    }
}
