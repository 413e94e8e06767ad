//! The sum of a tile's terms: one colour fills the table, and the other multiplies by it.

use super::covering::ARM;
use super::pass::{Scratch, Task};
use super::side::Side;
use super::star::Arm;
use super::table::Table;
use super::tally::{Factors, Fill, Probe};
use super::tiles::{Tile, arms};
use crate::control::Meter;
use crate::count::plan::{Entry, Unit};
use crate::error::Result;
use crate::simd::Layers;

/// A unit's terms with one `q`, by the colour that fills the table and the one that probes it.
pub(super) struct Terms<'a, S: Layers> {
    pub unit: &'a Unit<'a>,
    pub q: Entry,
    pub filler: &'a Side<S>,
    pub prober: &'a Side<S>,
    pub prober_is_black: bool,
}

pub(super) struct Product<S: Layers> {
    simd: S,
    scratch: Scratch<S>,
    pub table: Table,
    /// A row for each arm that fills the table. They are zero between passes.
    entries: Vec<[u32; ARM]>,
    /// For each arm of a pass.
    factors: Vec<Factors<S>>,
}

impl<S: Layers> Product<S> {
    pub fn new(simd: S, scratch: Scratch<S>) -> Self {
        Self { simd, scratch, table: Table::default(), entries: Vec::new(), factors: Vec::new() }
    }

    pub fn bytes(&self) -> usize {
        self.scratch.bytes() + self.table.bytes() + size_of_val(&self.entries[..]) + size_of_val(&self.factors[..])
    }

    pub fn fill(&mut self, terms: &Terms<S>, tile: &Tile, meter: Meter) -> Result<()> {
        let (own, others) = terms.arms(tile);
        let (simd, cells, meter) = (self.simd, terms.unit.p.len(), meter.split(members(others).count()));
        self.table.clear(own.len() * others.len(), cells);
        self.entries.clear();
        self.entries.resize(own.len() * cells, [0; ARM]);
        self.factors.resize_with(self.factors.len().max(own.len()).max(others.len()), || Factors::new(simd));
        for (factors, arm) in self.factors.iter_mut().zip(own) {
            factors.set(simd, arm, [1; ARM], 1);
        }
        for (other, lane, sitters) in members(others) {
            let rows = own.iter().zip(&self.factors).zip(self.entries.chunks_mut(cells));
            let fills = rows.map(|((arm, factors), entries)| [Fill { arm, factors, entries }]);
            self.scratch.pass(simd, terms.filler, sitters, &mut Task::all(tile.fillers, fills), meter)?;
            simd.enter(
                #[inline(always)]
                || {
                    for (arm, entries) in self.entries.chunks_mut(cells).enumerate() {
                        self.table.store(arm * others.len() + other, lane, entries);
                        if lane + 1 == others[other].members.len() {
                            self.table.turn(simd, arm * others.len() + other);
                        }
                    }
                },
            );
            meter.finish();
        }
        Ok(())
    }

    /// A row of the table that is zero costs nothing, and one with two digits is probed twice.
    pub fn probe(&mut self, terms: &Terms<S>, tile: &Tile, meter: Meter) -> Result<u128> {
        let (others, own) = terms.arms(tile);
        let (simd, table, meter, mut sum) = (self.simd, &self.table, meter.split(members(others).count()), 0);
        let (tied, doubling) = terms.column_weights();
        for (other, lane, sitters) in members(others) {
            let probes = own.iter().zip(&mut self.factors).enumerate().map(|(index, (arm, factors))| {
                let (least, weights) = terms.row_weights(arm, sitters);
                factors.set(simd, arm, weights, doubling);
                let (factors, weight) = (&*factors, u32::from(least * tied));
                table.row(other * own.len() + index, lane).map(move |(digits, worth)| Probe {
                    arm,
                    factors,
                    digits,
                    scale: weight * worth,
                    doubling,
                    products: 0,
                })
            });
            let mut tasks = Task::all(tile.probers, probes);
            self.scratch.pass(simd, terms.prober, sitters, &mut tasks, meter)?;
            let probes = tasks.iter().flat_map(|task| &task.tallies);
            sum += probes.map(|probe| probe.products * i128::from(probe.scale)).sum::<i128>();
            meter.finish();
        }
        Ok(sum.try_into().expect("the digits add up to entries, which are not negative"))
    }
}

impl<S: Layers> Terms<'_, S> {
    /// Those of the filler, and of the prober.
    fn arms(&self, tile: &Tile) -> (&[Arm], &[Arm]) {
        (&self.filler.cover.arms[arms(tile.fillers)], &self.prober.cover.arms[arms(tile.probers)])
    }

    /// The weight of a tied `p`, and the others' as a multiple of that.
    fn column_weights(&self) -> (u8, u8) {
        let weight = |p_is_tied| self.unit.column_weight(p_is_tied, self.q);
        (weight(true), weight(self.unit.p.iter().all(|&p| self.unit.is_tied(p))) / weight(true))
    }

    /// The least weight of the prober's arm with a member of the filler, and each lane's as a multiple of that.
    fn row_weights(&self, arm: &Arm, other: usize) -> (u8, [u8; ARM]) {
        let weight = |&own: &usize| {
            let (u, v) = if self.prober_is_black { (other, own) } else { (own, other) };
            self.unit.row_weight(self.unit.u[u], self.unit.v[v])
        };
        let least = arm.members.iter().map(weight).min().unwrap_or(1);
        (least, std::array::from_fn(|lane| arm.members.get(lane).map_or(0, weight) / least))
    }
}

/// Each member of some arms: its arm's index, its lane, and its row set's index.
pub(super) fn members(arms: &[Arm]) -> impl Iterator<Item = (usize, usize, usize)> {
    let arms = arms.iter().enumerate();
    arms.flat_map(|(index, arm)| arm.members.iter().enumerate().map(move |(lane, &set)| (index, lane, set)))
}
