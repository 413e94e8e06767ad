//! Joins the units of a batch into as few sums as it can, with no term that is not wanted.

use std::collections::{BTreeMap, HashMap};

use crate::count::plan::{Entry, Unit};
use crate::grid::Set;

/// A run of row sets, by its first.
pub(super) type Run = Set;

pub(super) fn runs_of(unit: &Unit) -> [Run; 2] {
    [unit.u[0].set, unit.v[0].set]
}

/// Some runs of `u`, each with the same runs of `v`. A whole batch is one.
#[derive(Default)]
pub(super) struct Rectangle {
    /// The sets of `u`, and of `v`.
    pub axes: [Vec<Entry>; 2],
    runs: [HashMap<Set, Run>; 2],
}

impl Rectangle {
    /// The units' runs on each axis are equal or apart.
    pub fn all(units: &[Unit]) -> Vec<Self> {
        let distinct: BTreeMap<[Run; 2], &Unit> = units.iter().map(|unit| (runs_of(unit), unit)).collect();
        let mut by_runs_of_v: BTreeMap<Vec<Run>, Self> = BTreeMap::new();
        for row in Vec::from_iter(distinct.into_values()).chunk_by(|a, b| a.u[0] == b.u[0]) {
            let rectangle = by_runs_of_v.entry(row.iter().map(|unit| unit.v[0].set).collect()).or_default();
            if rectangle.axes[0].is_empty() {
                row.iter().for_each(|unit| rectangle.add(1, unit.v));
            }
            rectangle.add(0, row[0].u);
        }
        by_runs_of_v.into_values().collect()
    }

    fn add(&mut self, axis: usize, run: &[Entry]) {
        self.axes[axis].extend(run);
        self.runs[axis].extend(run.iter().map(|entry| (entry.set, run[0].set)));
    }

    pub fn run_of(&self, axis: usize, entry: Entry) -> Run {
        self.runs[axis][&entry.set]
    }

    pub fn area(&self) -> f64 {
        self.axes[0].len() as f64 * self.axes[1].len() as f64
    }
}
