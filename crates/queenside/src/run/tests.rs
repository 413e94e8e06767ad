use std::time::Duration;

use proptest::prelude::*;

use crate::count::grid::{Kind, ones};
use crate::testing::{any_board, joins_and, seeded};
use crate::{Board, Engine, Job, Options, reference};

#[test]
fn an_estimate_is_exact_once_every_unit_is_sampled() {
    let job = Job::new(&Board::new(14).unwrap()).unwrap();
    let estimate = job.estimate(Duration::MAX, &Options::new()).unwrap();
    assert_eq!((estimate.sampled, estimate.total_range), (job.units(), 365_596.0..=365_596.0));
}

#[test]
fn the_least_sample_has_a_range() {
    let job = Job::new(&Board::new(17).unwrap()).unwrap();
    let estimate = job.estimate(Duration::ZERO, &Options::new().threads(1)).unwrap();
    assert!(
        estimate.sampled == 2 && estimate.total_range.contains(&95_815_104.0) && estimate.bytes > 0,
        "{estimate:?}"
    );
}

proptest! {
    #![proptest_config(seeded(30))]

    /// The numbering is worked out here from its definition: by k, then the block of u, then that of v.
    #[test]
    fn a_puzzles_units_hold_the_completions_with_their_rows(puzzle in any_board(10, 1, 6)) {
        let (job, n) = (Job::new(&puzzle).unwrap(), puzzle.size());
        prop_assume!(n >= 4 && job.is_puzzle());
        let grid = &job.plan.grid;
        let sets = |kind, size: usize| {
            let order = grid.centre_out(kind);
            let mut sets: Vec<u16> = (0..=grid.all(kind)).filter(|set| set.count_ones() as usize == size).collect();
            sets.sort_by_key(|set| Vec::from_iter(order.iter().map(|line| set >> line & 1 == 0)));
            sets
        };
        let solutions = if puzzle.check().is_peaceful() { reference::completions(&puzzle) } else { Vec::new() };
        let white = |kind, solution: &Vec<u32>| {
            let is_white = |&index: &usize| (grid.line(kind, index) + solution[grid.line(kind, index)] as usize).is_multiple_of(2);
            ones(grid.all(kind)).filter(is_white).map(|index| 1 << index).sum::<u16>()
        };
        let mut expected = Vec::new();
        for k in 0..=n / 2 {
            for u in sets(Kind::A, k).chunks(8) {
                for v in sets(Kind::B, k + n % 2).chunks(8) {
                    let is_in = |solution: &&Vec<u32>| u.contains(&white(Kind::A, solution)) && v.contains(&white(Kind::B, solution));
                    expected.push(solutions.iter().filter(is_in).count() as u128);
                }
            }
        }
        for options in joins_and(&[Engine::Walk]) {
            let counted = job.count_units(&Vec::from_iter(0..job.units()), &options).unwrap();
            prop_assert_eq!(&Vec::from_iter(counted.iter().map(|unit| unit.value)), &expected);
        }
    }
}
