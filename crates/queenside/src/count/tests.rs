use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::testing::{any_board, joins_and, rows, seeded};
use crate::{Board, Control, Error, reference};

const COUNTS: &str = include_str!("../../tests/data/counts.txt");
const UNITS: &str = include_str!("../../tests/data/units.txt");
const OTHER_ENGINES: &[Engine] = &[Engine::Walk, Engine::Backtrack, Engine::Auto];

fn units(n: usize) -> Result<usize> {
    Ok(Job::new(&Board::new(n)?)?.units())
}

fn count_unit(n: usize, unit: usize, options: &Options) -> Result<u128> {
    Ok(Job::new(&Board::new(n)?)?.count_units(&[unit], options)?[0].value)
}

#[test]
fn every_engine_matches_the_reference() {
    for n in 0..=10 {
        let expected = reference::solutions(n, &|_, _| true).len() as u128;
        for options in joins_and(OTHER_ENGINES) {
            assert_eq!(count_with(n, &options).unwrap(), expected, "n = {n}, {options:?}");
        }
    }
}

#[test]
fn every_engine_matches_the_published_counts() {
    for options in joins_and(OTHER_ENGINES) {
        let largest = match options.engine {
            Engine::Backtrack => 14,
            Engine::Walk => 16,
            _ => 18,
        };
        for row in rows(COUNTS).take(largest + 1) {
            assert_eq!(count_with(row[0] as usize, &options).unwrap(), row[1], "n = {}, {options:?}", row[0]);
        }
    }
}

#[test]
fn classes_and_symmetric_solutions_match_the_published_counts() {
    for row in rows(COUNTS).take(23) {
        let n = row[0] as usize;
        let symmetric = Symmetric::count(n, 2, Control::new().begin(0.0)).unwrap();
        assert_eq!((symmetric.half, symmetric.quarter), (row[3], row[4]), "n = {n}");
        let classes =
            if n < 15 { count_unique(n, &Options::new()).unwrap() } else { symmetric.classes(row[1]).unwrap() };
        assert_eq!((classes.solutions(), classes.unique()), (row[1], row[2]), "n = {n}");
        assert_eq!(symmetric.classes(row[1] + 1), None);
    }
}

#[test]
fn units_have_their_recorded_counts() {
    for options in joins_and(&[Engine::Walk]) {
        // The slower ways leave out the heaviest units.
        let is_fastest = Some(options.isa) == crate::Isa::available().next();
        let largest = if options.engine == Engine::Join { 23 } else { 17 };
        for row in rows(UNITS).filter(|row| is_fastest || row[0] <= largest || (largest > 17 && row[2] == 157_890)) {
            let (n, unit) = (row[0] as usize, row[2] as usize);
            assert_eq!(units(n).unwrap() as u128, row[1]);
            assert_eq!(count_unit(n, unit, &options).unwrap(), row[3], "unit {unit} of n = {n}, {options:?}");
        }
    }
}

#[test]
fn there_is_one_unit_below_size_four() {
    for (n, expected) in [1, 1, 0, 0].into_iter().enumerate() {
        assert_eq!((units(n).unwrap(), count_unit(n, 0, &Options::new()).unwrap()), (1, expected));
    }
}

#[test]
fn threads_change_no_count() {
    for threads in [1, 3, 40] {
        for options in joins_and(OTHER_ENGINES) {
            assert_eq!(count_with(12, &options.threads(threads)).unwrap(), 14200);
        }
        assert_eq!(count_unit(20, 584, &Options::new().threads(threads)).unwrap(), 141_479_588);
    }
}

#[test]
fn a_lack_of_memory_changes_no_count() {
    for options in joins_and(&[Engine::Walk]) {
        for (n, expected, memory_per_thread) in [(13, 73712, 0), (14, 365_596, 4000), (16, 14_772_512, 100_000)] {
            let (plan, control) = (Plan::new(Grid::empty(n)), Control::new());
            let crew = Crew { memory_per_thread, ..Crew::new(&options, &plan, 0).unwrap() };
            assert_eq!(crew.total(&plan, control.begin(0.0)).unwrap(), expected);
            assert!((control.progress() - 1.0).abs() < 1e-6);
        }
    }
}

#[test]
fn progress_ends_at_one() {
    for options in joins_and(OTHER_ENGINES) {
        let control = Control::new();
        count_unique(13, &options.control(&control)).unwrap();
        assert!((control.progress() - 1.0).abs() < 1e-6, "{}", control.progress());
    }
}

#[test]
fn a_time_limit_stops_every_engine() {
    for options in joins_and(OTHER_ENGINES) {
        let control = Control::with_time_limit(Duration::from_millis(100));
        assert!(matches!(count_with(27, &options.control(&control)), Err(Error::TimedOut)));
    }
}

#[test]
fn requests_out_of_range_are_refused() {
    let refused = |result: Result<u128>| matches!(result, Err(Error::Invalid(_)));
    assert!(refused(count(33)));
    assert!(refused(count_with(8, &Options::new().threads(0))));
    assert!(refused(count_unit(12, 9, &Options::new())));
    assert!(refused(count_unit(12, 0, &Options::new().engine(Engine::Backtrack))));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn puzzles_have_the_reference_count(puzzle in any_board(10, 2, 25)) {
        let expected = reference::completions(&puzzle).len() as u128 * u128::from(puzzle.check().is_peaceful());
        for options in joins_and(OTHER_ENGINES) {
            prop_assert_eq!(count_completions(&puzzle, &options).unwrap(), expected);
        }
    }
}
