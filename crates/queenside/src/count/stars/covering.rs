//! Covers row sets with stars. The cover changes the speed only.
//!
//! A star costs its core's lists once, and a finish for each arm. So a good cover has few stars,
//! full arms, and cores that share their first levels and have central rows, on which placements
//! are fewest. A greedy cover comes first. Each round then takes a few neighbouring stars apart
//! and covers their sets again.

use std::collections::HashMap;

use crate::bits::ones;
use crate::control::Meter;
use crate::error::Result;
use crate::grid::Set;
use crate::random::Random;

/// The members of an arm.
pub(super) const ARM: usize = 8;

/// What it costs to slice a core's lists, in arms.
const SLICING: f64 = 0.65;

/// What it costs to make a core's lists, and the two levels before, for each placement that is tested.
const MAKING: [f64; 3] = [0.85, 0.3, 0.12];

/// At the first round, a cover this much worse than the last is still taken up.
const LENIENCE: f64 = 0.003;

/// A star's core and its members' indices.
pub(super) struct Choice {
    pub core: Set,
    pub members: Vec<usize>,
    /// For one pass, in no particular measure.
    pub cost: f64,
}

/// The sets have two rows or more. `order` is that in which rows are placed, and `placements` says
/// about how many a set of rows has.
pub(super) fn choose_cores(
    sets: &[Set],
    order: &[usize],
    placements: impl Fn(Set) -> f64,
    rounds: usize,
    meter: Meter,
) -> Result<Vec<Choice>> {
    let (candidates, mut random) = (Candidates::new(sets, order, placements), Random::new(0));
    let mut current =
        Draft { candidates: &candidates, core_of: vec![None; sets.len()], sizes: vec![0; candidates.cores.len()] };
    current.complete(&mut random);
    let mut cost = current.cost();
    let (mut best, mut least_cost) = (current.clone(), cost);
    for round in 0..rounds {
        meter.check()?;
        let mut draft = current.clone();
        draft.stir(&mut random);
        draft.break_up(&mut random);
        draft.complete(&mut random);
        let new_cost = draft.cost();
        if new_cost < least_cost {
            (best, least_cost) = (draft.clone(), new_cost);
        }
        if new_cost < cost * (1.0 + LENIENCE * (1.0 - round as f64 / rounds as f64)) {
            (current, cost) = (draft, new_cost);
        }
    }
    let used = candidates.cores.iter().enumerate().filter(|&(index, _)| best.sizes[index] > 0);
    Ok(used
        .map(|(index, core)| Choice {
            core: core.rows,
            members: best.members(index).collect(),
            cost: core.cost(best.sizes[index]),
        })
        .collect())
}

struct Core {
    rows: Set,
    placements: f64,
    making: f64,
    /// The two levels before its own, which it may share.
    levels: [usize; 2],
    /// The sets that hold it, the dearest first.
    sets: Vec<usize>,
}

impl Core {
    /// That of its star, without the earlier levels.
    fn cost(&self, members: usize) -> f64 {
        if members == 0 { 0.0 } else { self.making + (SLICING + members.div_ceil(ARM) as f64) * self.placements }
    }
}

struct Candidates {
    cores: Vec<Core>,
    level_costs: Vec<f64>,
    /// For each set.
    cores_of: Vec<Vec<usize>>,
    /// What each set's cheapest core costs.
    worth: Vec<f64>,
    dearest_first: Vec<usize>,
}

impl Candidates {
    fn new(sets: &[Set], order: &[usize], placements: impl Fn(Set) -> f64) -> Self {
        let before = |rows: Set| order.iter().rfind(|&row| rows >> row & 1 == 1).map_or(0, |row| rows ^ 1 << row);
        let (mut level_costs, mut levels) = (Vec::new(), HashMap::new());
        let mut level_of = |rows: Set, depth: usize| {
            *levels.entry(rows).or_insert_with(|| {
                level_costs.push(MAKING[depth] * placements(before(rows)));
                level_costs.len() - 1
            })
        };
        let (mut cores, mut indices) = (Vec::new(), HashMap::new());
        let mut index_of = |rows: Set| {
            *indices.entry(rows).or_insert_with(|| {
                let (making, levels) = (
                    MAKING[0] * placements(before(rows)),
                    [level_of(before(rows), 1), level_of(before(before(rows)), 2)],
                );
                cores.push(Core { rows, placements: placements(rows), making, levels, sets: Vec::new() });
                cores.len() - 1
            })
        };
        let less_two = |set: Set| ones(set).flat_map(move |a| ones(set >> a ^ 1).map(move |b| set ^ (1 | 1 << b) << a));
        let cores_of: Vec<Vec<usize>> = sets.iter().map(|&set| less_two(set).map(&mut index_of).collect()).collect();
        let cheapest = |own: &Vec<usize>| own.iter().map(|&core| cores[core].placements).fold(f64::MAX, f64::min);
        let worth: Vec<f64> = cores_of.iter().map(cheapest).collect();
        let mut dearest_first = Vec::from_iter(0..sets.len());
        dearest_first.sort_by(|&a, &b| worth[b].total_cmp(&worth[a]));
        for &set in &dearest_first {
            cores_of[set].iter().for_each(|&core| cores[core].sets.push(set));
        }
        Self { cores, level_costs, cores_of, worth, dearest_first }
    }
}

/// A cover, which may leave some sets out.
#[derive(Clone)]
struct Draft<'a> {
    candidates: &'a Candidates,
    core_of: Vec<Option<usize>>,
    /// The members of each core's star.
    sizes: Vec<usize>,
}

impl Draft<'_> {
    fn cost(&self) -> f64 {
        let stars = self.sizes.iter().zip(&self.candidates.cores).map(|(&size, core)| core.cost(size));
        stars
            .chain(self.candidates.level_costs.iter().zip(self.unpaid_levels()).map(|(cost, unpaid)| cost - unpaid))
            .sum()
    }

    /// What each level would add to the cost: nothing, if a star has it already.
    fn unpaid_levels(&self) -> Vec<f64> {
        let mut costs = self.candidates.level_costs.clone();
        for (_, core) in self.sizes.iter().zip(&self.candidates.cores).filter(|(size, _)| **size > 0) {
            core.levels.iter().for_each(|&level| costs[level] = 0.0);
        }
        costs
    }

    fn members(&self, core: usize) -> impl Iterator<Item = usize> {
        self.candidates.cores[core].sets.iter().copied().filter(move |&set| self.core_of[set] == Some(core))
    }

    fn has_spare_lane(&self, core: usize) -> bool {
        !self.sizes[core].is_multiple_of(ARM)
    }

    fn put(&mut self, set: usize, core: Option<usize>) {
        std::mem::replace(&mut self.core_of[set], core).into_iter().for_each(|old| self.sizes[old] -= 1);
        core.into_iter().for_each(|new| self.sizes[new] += 1);
    }

    /// Moves some sets to spare lanes, which costs nothing.
    fn stir(&mut self, random: &mut Random) {
        for _ in 0..self.core_of.len() / 4 {
            let set = random.below(self.core_of.len());
            let core = pick(&self.candidates.cores_of[set], random);
            if self.has_spare_lane(core) {
                self.put(set, Some(core));
            }
        }
    }

    /// Takes apart a random star, and up to three that overlap it.
    fn break_up(&mut self, random: &mut Random) {
        let mut doomed = Vec::from_iter(pick(&self.core_of, random));
        for _ in 0..=random.below(3) {
            let core = &self.candidates.cores[pick(&doomed, random)];
            doomed.extend(self.core_of[pick(&core.sets, random)]);
        }
        for set in Vec::from_iter(doomed.into_iter().flat_map(|core| self.members(core))) {
            self.put(set, None);
        }
    }

    /// Covers the sets that are left out: by spare lanes where it can, and otherwise by new arms.
    fn complete(&mut self, random: &mut Random) {
        let mut left = self.candidates.dearest_first.clone();
        loop {
            let mut is_tried = vec![false; self.sizes.len()];
            left.retain(|&set| self.core_of[set].is_none() && !self.squeeze_in(set, &mut is_tried));
            if left.is_empty() {
                return;
            }
            let (core, members) = self.best_buy(&left, random);
            let sets = self.candidates.cores[core].sets.iter().copied().filter(|&set| self.core_of[set].is_none());
            for set in Vec::from_iter(sets.take(members.next_multiple_of(ARM))) {
                self.put(set, Some(core));
            }
        }
    }

    /// Finds a set a spare lane of another star, if need be by moving a chain of other sets.
    fn squeeze_in(&mut self, set: usize, is_tried: &mut [bool]) -> bool {
        let (candidates, own) = (self.candidates, self.core_of[set]);
        let others = candidates.cores_of[set].iter().copied().filter(|&core| Some(core) != own);
        let found = others.clone().find(|&core| self.has_spare_lane(core)).or_else(|| {
            others.clone().find(|&core| {
                let is_new = self.sizes[core] > 0 && !std::mem::replace(&mut is_tried[core], true);
                let leaves = |&other: &usize| self.core_of[other] == Some(core) && self.squeeze_in(other, is_tried);
                is_new && candidates.cores[core].sets.iter().any(leaves)
            })
        });
        found.inspect(|_| self.put(set, found)).is_some()
    }

    /// The core, and the number of its dearest sets, that cover the most worth for their cost.
    fn best_buy(&self, left: &[usize], random: &mut Random) -> (usize, usize) {
        let (candidates, mut best) = (self.candidates, (f64::MIN, (0, 0)));
        let (mut offers, unpaid) = (vec![(0, 0.0); self.sizes.len()], self.unpaid_levels());
        for &set in left {
            for &core in &candidates.cores_of[set] {
                let ((members, worth), size) = (&mut offers[core], self.sizes[core]);
                (*members, *worth) = (*members + 1, *worth + candidates.worth[set]);
                let star = &candidates.cores[core];
                let cost =
                    star.cost(size + *members) - star.cost(size) + unpaid[star.levels[0]] + unpaid[star.levels[1]];
                // The noise makes each round try something else.
                let value = *worth / cost * (500 + random.below(100)) as f64;
                if value > best.0 {
                    best = (value, (core, *members));
                }
            }
        }
        best.1
    }
}

fn pick<T: Copy>(items: &[T], random: &mut Random) -> T {
    items[random.below(items.len())]
}
