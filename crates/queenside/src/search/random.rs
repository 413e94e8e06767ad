//! Random choices that are the same for a seed on every machine and in every release.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::Result;
use crate::error::refuse;

#[derive(Clone)]
pub(crate) struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A generator for another part of the job.
    pub fn fork(&mut self) -> Self {
        Self::new(self.0.next_u64())
    }

    #[inline(always)]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// Keeps `keep` of a solution's queens, chosen at random, which makes a puzzle that can be completed.
///
/// ```
/// use queenside::{Board, keep_some};
///
/// let puzzle = Board::from_columns(keep_some([1, 3, 0, 2].into_iter(), 2, 7)?)?;
/// assert_eq!(puzzle.queens().len(), 2);
/// # Ok::<(), queenside::Error>(())
/// ```
///
/// # Errors
/// If there are fewer queens than `keep`.
pub fn keep_some(
    solution: impl ExactSizeIterator<Item = u32>,
    mut keep: usize,
    seed: u64,
) -> Result<impl ExactSizeIterator<Item = Option<u32>>> {
    // Forked, so that the choice owes nothing to a solution that came from the same seed.
    let (n, mut random) = (solution.len(), Random::new(!seed).fork());
    if keep > n {
        refuse!("cannot keep {keep} of {n} queens");
    }
    Ok(solution.enumerate().map(move |(row, column)| {
        let is_kept = random.below(n - row) < keep;
        keep -= usize::from(is_kept);
        is_kept.then_some(column)
    }))
}
