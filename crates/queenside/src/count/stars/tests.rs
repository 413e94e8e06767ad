//! The finish and the table against plain enumerations, and the counters at their limits.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::finish::Finish;
use super::lists::diagonals;
use super::pairs::Pairs;
use super::product::members;
use super::tally::BATCH;
use super::tally::{Factors, Fill, Probe};
use super::*;
use crate::bits::ones;
use crate::count::join::Join;
use crate::count::plan::{Plan, WorkPlan};
use crate::random::Random;
use crate::reference::{peaceful_pairs, placements};
use crate::simd::Portable;
use crate::testing::{on_each_backend, seeded};
use crate::{Control, Error};

fn sets_of_size(lines: usize, size: u32) -> Vec<Set> {
    (0..=Set::MAX >> (16 - lines)).filter(|set| set.count_ones() == size).collect()
}

fn cover_of(grid: &Grid, sets: &[Set], most_arms: usize) -> Cover {
    Cover::new(grid, Kind::A, sets, most_arms, Control::new().begin(0.0)).unwrap()
}

/// The two arrays of a list, in whole layers.
fn layers<S: Layers>(list: &[[u32; 2]]) -> [Vec<u32>; 2] {
    let padded = || list.iter().copied().chain([[u32::MAX; 2]; 32]).take(list.len().next_multiple_of(S::LAYER));
    [0, 1].map(|mask| padded().map(|placement| placement[mask]).collect())
}

/// Finishes a list on no columns with members that have two rows each, and compares every entry.
fn check_finish<S: Layers>(simd: S, grid: &Grid, rows: &[Set], list: &[[u32; 2]]) {
    let (cover, wanted) = (cover_of(grid, rows, 8), sets_of_size(grid.lines(Kind::A), 2));
    let pairs = Pairs::new(grid, Kind::A, &[0], &wanted, &vec![false; wanted.len()], Strides::of::<S, [u32; ARM]>());
    let mut rows_of_table =
        Vec::from_iter(cover.arms.iter().map(|_| (Factors::new(simd), vec![[0; ARM]; wanted.len()])));
    let fills = cover.arms.iter().zip(&mut rows_of_table).map(|(arm, (factors, entries))| {
        factors.set(simd, arm, [1; ARM], 1);
        Fill { arm, factors, entries }
    });
    let [falling, rising] = &layers::<S>(list);
    Finish::new(simd).count(simd, [falling, rising], &pairs.of_list(0), &mut Vec::from_iter(fills));

    let lines = |set: Set| Vec::from_iter(ones(set).map(|index| grid.line(Kind::A, index)));
    for (arm, lane, member) in members(&cover.arms) {
        for (cell, &columns) in wanted.iter().enumerate() {
            let is_open = |taken: [u32; 2], &(row, column): &(usize, usize)| {
                let [falling, rising] = diagonals(grid.n, row, column);
                grid.open[row] >> column & 1 == 1 && (taken[0] >> falling | taken[1] >> rising) & 1 == 0
            };
            let fitting = |queens: &Vec<_>| {
                list.iter().filter(|&&taken| queens.iter().all(|queen| is_open(taken, queen))).count()
            };
            let expected: usize = placements(&lines(rows[member]), &lines(columns)).iter().map(fitting).sum();
            assert_eq!(
                rows_of_table[arm].1[cell][lane] as usize,
                expected,
                "{} placements, member {member}",
                list.len()
            );
        }
    }
}

#[test]
fn the_finish_is_right_on_both_sides_of_every_lane_layer_and_batch() {
    let mut random = Random::new(1);
    let mut mask = || (random.below(1 << 32) & random.below(1 << 32)) as u32;
    let list: Vec<[u32; 2]> = (0..2 * 32 * BATCH + 1).map(|_| [mask(), mask()]).collect();
    let mut puzzle = Grid::empty(31);
    puzzle.open.iter_mut().for_each(|open| *open &= !(mask() & mask()));
    let grids = [Grid::empty(32), Grid::empty(13), puzzle];
    // Each count of layers, a byte's halves, and whole batches, for layers of 8 and of 32.
    let edges = (1..=BATCH).flat_map(|layers| [8 * layers, 32 * layers]).chain([1, 4, 16 * BATCH, 64 * BATCH]);
    let lens: BTreeSet<usize> = edges.flat_map(|edge| [edge - 1, edge, edge + 1]).collect();
    on_each_backend!(simd => for (index, &len) in lens.iter().enumerate() {
        let grid = &grids[index % 3];
        let rows = sets_of_size(grid.lines(Kind::A), 2);
        let members = [1, 7, 8, 9, 15][index % 5];
        check_finish(simd, grid, &Vec::from_iter(rows.iter().rev().step_by(rows.len() / members).take(members).copied()), &list[..len]);
    });
}

/// Probes the widest list that there can be, with nothing attacked and every weight and digit at its limit.
fn greatest_products<S: Layers>(simd: S, digit: i16) -> (i128, i128) {
    let (grid, list) = (Grid::empty(32), vec![[0; 2]; BATCH * S::LAYER]);
    // Rows 15 apart, on columns that are less, are always at peace.
    let cover = cover_of(&grid, &[1 | 1 << 15; 1], 1);
    let arm = &star::Arm { members: vec![0; ARM], rows: cover.arms[0].rows, peaceful: vec![[0xff; 16]; 16] };
    let (wanted, mut factors) = (sets_of_size(10, 2), Factors::new(simd));
    let pairs = Pairs::new(&grid, Kind::A, &[0], &wanted, &[true; 45], Strides::of::<S, Block>());
    factors.set(simd, arm, [2; ARM], 2);
    let digits = &[bytemuck::cast([digit; ARM]); 45];
    let mut probes = [Probe { arm, factors: &factors, digits, scale: 1, doubling: 2, products: 0 }];
    let [falling, rising] = &layers::<S>(&list);
    Finish::new(simd).count(simd, [falling, rising], &pairs.of_list(0), &mut probes);
    (probes[0].products, (45 * ARM * 2 * list.len() * 4) as i128 * i128::from(digit))
}

#[test]
fn the_sums_hold_the_greatest_products() {
    on_each_backend!(simd => for digit in [i16::MIN, i16::MAX] {
        let (products, expected) = greatest_products(simd, digit);
        assert_eq!(products, expected);
    });
}

/// An entry of a square that has been turned.
fn entry(table: &Table, square: usize, row: usize, cell: usize, lane: usize) -> i64 {
    let digit = |block: Block| i64::from(bytemuck::cast::<Block, [i16; ARM]>(block)[lane]);
    table.row(square, row).map(|(cells, worth)| digit(cells[cell]) * i64::from(worth)).sum()
}

#[test]
fn the_table_turns_entries_of_every_width_exactly() {
    let edges = [0, 1, 255, 256, 32_767, 32_768, 65_535, 65_536, 98_304, 40_320 * 40_320];
    on_each_backend!(simd => {
        let mut table = Table::default();
        // The narrow ones come last, on what the wide ones left behind.
        for (widths, cells, rows) in [(10, 9, 8), (6, 4, 7), (5, 5, 8), (5, 3, 1), (1, 1, 8)] {
            let value = |row: usize, cell: usize, lane: usize| if row < rows { edges[(7 * row + 3 * cell + lane) % widths] } else { 0 };
            table.clear(2, cells);
            for row in 0..rows {
                let mut entries = Vec::from_iter((0..cells).map(|cell| std::array::from_fn(|lane| value(row, cell, lane))));
                table.store(1, row, &mut entries);
                assert!(entries.as_flattened().iter().all(|&entry| entry == 0));
            }
            table.turn(simd, 1);
            for (row, cell, lane) in (0..ARM * cells * ARM).map(|at| (at % ARM, at / ARM / ARM, at / ARM % ARM)) {
                assert_eq!(entry(&table, 1, row, cell, lane), i64::from(value(lane, cell, row)));
            }
            assert_eq!(table.row(1, 0).count(), usize::from(widths > 1) + usize::from(widths > 5));
        }
    });
}

/// Fills the table with each colour in turn, and compares every entry.
fn check_tables<S: Layers>(simd: S, grid: &Grid, unit: &Unit) {
    let control = Control::new();
    for filler in 0..2 {
        let mut stars = Stars::new(simd, grid, 1 << 28);
        let mut sides = stars.sides(unit, filler, control.begin(0.0)).unwrap();
        sides[filler].set_columns(grid, &stars.colours[filler], unit.q[0]);
        let terms = Terms {
            unit,
            q: unit.q[0],
            filler: &sides[filler],
            prober: &sides[1 - filler],
            prober_is_black: filler == 0,
        };
        let (own, others) = (&terms.filler.cover, &terms.prober.cover);
        stars.product.fill(&terms, &Tile { fillers: &own.stars, probers: &others.stars }, control.begin(0.0)).unwrap();

        let [mut walking, mut sitting, p, q] = stars.colours[filler].on_board(grid, unit);
        if filler == 1 {
            std::mem::swap(&mut walking, &mut sitting);
        }
        for (other, lane, sitters) in members(&others.arms) {
            let sitters = placements(&sitting[sitters], &q[0]);
            for (arm, row, walkers) in members(&own.arms) {
                for (cell, columns) in p.iter().enumerate() {
                    let expected = peaceful_pairs(&placements(&walking[walkers], columns), &sitters);
                    assert_eq!(
                        entry(&stars.product.table, arm * others.arms.len() + other, row, cell, lane),
                        expected as i64
                    );
                }
            }
        }
    }
}

#[test]
fn table_entries_match_a_plain_enumeration() {
    // Walkers of none to five rows, with arms that are full, short and one past full.
    for (n, id, u, v, p) in [
        (5, 0, 9, 9, 9),
        (8, 8, 9, 9, 9),
        (12, 26, 9, 8, 15),
        (15, 300, 8, 9, 5),
        (16, 216, 17, 7, 4),
        (18, 400, 9, 2, 3),
    ] {
        let plan = WorkPlan::new(Grid::empty(n), Plan::Two);
        let unit = plan.terms(id).next().unwrap();
        let [u, v, p] = [(unit.u, u), (unit.v, v), (unit.p, p)].map(|(axis, most)| &axis[..axis.len().min(most)]);
        on_each_backend!(simd => check_tables(simd, &plan.grid, &Unit { u, v, p, ..unit }));
    }
}

#[test]
fn entries_past_one_digit_are_widened() {
    let (plan, control) = (WorkPlan::new(Grid::empty(32), Plan::Two), Control::new());
    let unit = plan.terms(8_277_624).next().unwrap();
    let last = |axis: &[_], len| axis[axis.len() - len..].to_vec();
    let tile = Unit { u: &last(unit.u, 2), v: &last(unit.v, 2), p: &last(unit.p, 9), ..unit };
    let expected = Join::new(Portable, &plan.grid, 1 << 28).count(&tile, Part::WHOLE, control.begin(0.0)).unwrap();
    on_each_backend!(simd => {
        let mut stars = Stars::new(simd, &plan.grid, 1 << 28);
        assert_eq!(stars.count(&tile, Part::WHOLE, control.begin(0.0)).unwrap(), expected);
        assert!(expected > 0 && (0..ARM).any(|row| stars.product.table.row(0, row).count() == 2));
    });
}

#[test]
fn a_cover_can_be_stopped() {
    let control = Control::new();
    control.cancel();
    let cover = Cover::new(&Grid::empty(30), Kind::A, &sets_of_size(11, 5), 8, control.begin(0.0));
    assert!(matches!(cover, Err(Error::Cancelled)));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_cover_has_each_set_once_and_on_its_core(size in 0..8u32, keep in 1..4usize, most_arms in 1..5usize) {
        let sets: Vec<Set> = sets_of_size(9, size).into_iter().step_by(keep).collect();
        let cover = cover_of(&Grid::empty(24), &sets, most_arms);
        let mut seen = Vec::new();
        for star in &cover.stars {
            let core: Set = star.core.iter().map(|row| 1 << row).sum();
            prop_assert!(star.arms.len() <= most_arms);
            prop_assert_eq!(core.count_ones(), size.checked_sub(2).unwrap_or(size));
            for (_, lane, member) in members(&cover.arms[star.arms.clone()]) {
                prop_assert!(lane < ARM && sets[member] & core == core);
                seen.push(member);
            }
        }
        seen.sort_unstable();
        prop_assert_eq!(seen, Vec::from_iter(0..sets.len()));
    }
}
