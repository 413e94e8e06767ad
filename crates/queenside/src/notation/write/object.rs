//! A board as a JSON object, with lists of squares from 0.

use crate::board::Board;

pub(crate) fn write(board: &Board, ending: &str, out: &mut Vec<u8>) {
    let mut digits = itoa::Buffer::new();
    out.extend(b"{\"n\":");
    out.extend(digits.format(board.size()).bytes());
    for (name, squares) in [(",\"queens\":[", board.queens()), (",\"blocks\":[", board.blocked())] {
        out.extend(name.bytes());
        for (index, square) in squares.iter().enumerate() {
            for (before, number) in [(if index == 0 { "[" } else { ",[" }, square.row), (",", square.column)] {
                out.extend(before.bytes());
                out.extend(digits.format(number).bytes());
            }
            out.push(b']');
        }
        out.push(b']');
    }
    out.push(b'}');
    out.extend(ending.bytes());
}
