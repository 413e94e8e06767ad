//! Lines so central that no queens fit on them.
//!
//! The `m` queens of one colour stand on `m` distinct diagonals each way, at least two apart, so
//! `row + column` and `row - column` each have a variance of at least `(m^2 - 1) / 3`. Those two
//! variances add up to twice those of the rows and the columns, however the queens are placed.

use crate::count::colour::Colour;
use crate::count::grid::{Grid, Kind, ones};
use crate::count::plan::{Entry, Unit};

/// The number of some lines, and the sums of their positions and of their squares.
#[derive(Clone, Copy)]
struct Moments([i32; 3]);

impl Moments {
    /// The variance of the lines of both, times the square of their number.
    fn spread(self, other: Self) -> i32 {
        let [count, sum, squares] = std::array::from_fn(|power| self.0[power] + other.0[power]);
        count * squares - sum * sum
    }
}

/// The `p` and the `q` of a unit, without those in whose every term `colour` has no placement.
pub(super) fn roomy_columns(grid: &Grid, colour: &Colour, unit: &Unit) -> [Vec<Entry>; 2] {
    let moments = |kind, entries: &[Entry]| -> Vec<Moments> {
        let add = |[count, sum, squares]: [i32; 3], at: i32| [count + 1, sum + at, squares + at * at];
        let of_set = |set| Moments(ones(set).map(|index| grid.line(kind, index) as i32).fold([0; 3], add));
        colour.lines(kind, entries).into_iter().map(of_set).collect()
    };
    let (u, v) = (moments(Kind::A, unit.u), moments(Kind::B, unit.v));
    let queens = u[0].0[0] + v[0].0[0];
    let widest_rows = u.iter().flat_map(|&u| v.iter().map(move |&v| u.spread(v))).max().unwrap_or(0);
    let needed = queens * queens * (queens * queens - 1) - 3 * widest_rows;

    let (p, q) = (moments(Kind::A, unit.p), moments(Kind::B, unit.q));
    let roomy = |entries: &[Entry], own: &[Moments], others: &[Moments]| {
        // The last are at the other extreme from the first, and one of the two ends is the widest.
        let has_partner =
            |own: &Moments| others.last().into_iter().chain(others).any(|&other| 3 * own.spread(other) >= needed);
        entries.iter().zip(own).filter(|(_, own)| has_partner(own)).map(|(&entry, _)| entry).collect()
    };
    [roomy(unit.p, &p, &q), roomy(unit.q, &q, &p)]
}
