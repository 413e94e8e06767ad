//! How long a unit takes next to the others, for progress and estimates.

use super::plan::Unit;

/// About how many peaceful placements there are on given rows and columns of one quarter.
fn placements(n: usize, queens: u32) -> f64 {
    // Two queens of one colour share a diagonal about once in 0.37 n tries.
    let peaceful = (1.0 - 2.7 / n.max(4) as f64).powi((queens * queens.saturating_sub(1) / 2) as i32);
    (1..=queens).map(f64::from).product::<f64>() * peaceful
}

/// The join takes a step for each walker and each 64 lanes, and lists its walkers once.
pub(super) fn of_unit(n: usize, unit: &Unit) -> f64 {
    if unit.is_empty() {
        return 1.0;
    }
    let (white, black) = (unit.u[0].set.count_ones(), n.div_ceil(2) as u32 - unit.v[0].set.count_ones());
    let walkers = unit.u.len() as f64 * placements(n, white) + unit.v.len() as f64 * placements(n, black);
    (walkers * unit.p.len() as f64 + 2000.0) * (unit.q.len() as f64 + 32.0)
}
