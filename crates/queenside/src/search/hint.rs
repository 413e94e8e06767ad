//! One move towards a solution.

use super::solve::solve;
use crate::board::{Board, Square};
use crate::error::Result;
use crate::options::Options;

/// What to do next on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// With a queen here, the board can still be completed.
    Place(Square),
    /// The board cannot be completed, and this queen should go.
    Remove(Square),
    /// The board is a solution.
    Solved,
    /// The board has no solution, even without its queens.
    Impossible,
}

/// A move after which the board is nearer to a solution. The queen that it removes is the first from the top that
/// does not fit those above it; [`fewest_removals`](crate::fewest_removals) spares as many as can stay.
///
/// # Errors
/// As for [`solve`].
pub fn hint(board: &Board, options: &Options) -> Result<Hint> {
    let (n, queens) = (board.size(), board.queens());
    let misfit = |solution: &[u32]| queens.iter().copied().find(|queen| solution[queen.row as usize] != queen.column);
    if let Some(solution) = solve(board, options)? {
        let mut squares = (0..).zip(solution).map(|(row, column)| Square::new(row, column));
        return Ok(squares.find(|square| queens.binary_search(square).is_err()).map_or(Hint::Solved, Hint::Place));
    }
    // Queens are kept one by one while a solution still has them all. The first that no solution has must go.
    let mut kept = Board::new(n)?.with_blocked(board.blocked().iter().copied())?;
    let Some(mut solution) = solve(&kept, options)? else { return Ok(Hint::Impossible) };
    while let Some(queen) = misfit(&solution) {
        kept = kept.with_queens(queens.iter().copied().filter(|&other| other <= queen))?;
        match solve(&kept, options)? {
            Some(next) => solution = next,
            None => return Ok(Hint::Remove(queen)),
        }
    }
    unreachable!("no solution has all the queens")
}
