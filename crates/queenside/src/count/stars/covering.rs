//! Covers row sets with stars. The cover changes the speed only.
//!
//! A star costs its core's lists once, and a finish for each arm. So a good cover has few stars,
//! full arms, and cores of central rows, which have the fewest placements. A greedy cover comes
//! first. Each round then takes a few neighbouring stars apart and covers their sets again.

use std::collections::HashMap;

use super::star::ARM;
use crate::Result;
use crate::control::Meter;
use crate::count::grid::{Set, ones};
use crate::search::random::Random;

/// What a star's lists cost, in arms.
const LISTS: f64 = 2.3;

/// At the first round, a cover this much worse than the last is still taken up.
const LENIENCE: f64 = 0.003;

/// The cost of a star with this many members, for each placement on its core.
pub(super) fn star_cost(members: usize) -> f64 {
    if members == 0 { 0.0 } else { LISTS + members.div_ceil(ARM) as f64 }
}

/// Each star's core, and its members' indices. The sets have two rows or more, and `placements`
/// says about how many a set of rows has.
pub(super) fn choose_cores(
    sets: &[Set],
    placements: impl Fn(Set) -> f64,
    rounds: usize,
    meter: Meter,
) -> Result<Vec<(Set, Vec<usize>)>> {
    let (choices, mut random) = (Choices::new(sets, placements), Random::new(0));
    let mut current = Draft { choices: &choices, core_of: vec![None; sets.len()], sizes: vec![0; choices.cores.len()] };
    current.complete(&mut random);
    let mut best = current.clone();
    for round in 0..rounds {
        meter.check()?;
        let mut draft = current.clone();
        draft.stir(&mut random);
        draft.break_up(&mut random);
        draft.complete(&mut random);
        let cost = draft.cost();
        if cost < best.cost() {
            best = draft.clone();
        }
        if cost < current.cost() * (1.0 + LENIENCE * (1.0 - round as f64 / rounds as f64)) {
            current = draft;
        }
    }
    let used = choices.cores.iter().enumerate().filter(|&(index, _)| best.sizes[index] > 0);
    Ok(used.map(|(index, core)| (core.rows, best.members(index).collect())).collect())
}

struct Core {
    rows: Set,
    placements: f64,
    /// The sets that hold it, the dearest first.
    sets: Vec<usize>,
}

struct Choices {
    cores: Vec<Core>,
    /// For each set.
    cores_of: Vec<Vec<usize>>,
    /// What each set's cheapest core costs.
    worth: Vec<f64>,
    dearest_first: Vec<usize>,
}

impl Choices {
    fn new(sets: &[Set], placements: impl Fn(Set) -> f64) -> Self {
        let (mut cores, mut indices) = (Vec::new(), HashMap::new());
        let mut index_of = |rows: Set| {
            *indices.entry(rows).or_insert_with(|| {
                cores.push(Core { rows, placements: placements(rows), sets: Vec::new() });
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
        Self { cores, cores_of, worth, dearest_first }
    }
}

/// A cover, which may leave some sets out.
#[derive(Clone)]
struct Draft<'a> {
    choices: &'a Choices,
    core_of: Vec<Option<usize>>,
    /// The members of each core's star.
    sizes: Vec<usize>,
}

impl Draft<'_> {
    fn cost(&self) -> f64 {
        self.sizes.iter().zip(&self.choices.cores).map(|(&size, core)| star_cost(size) * core.placements).sum()
    }

    fn members(&self, core: usize) -> impl Iterator<Item = usize> {
        self.choices.cores[core].sets.iter().copied().filter(move |&set| self.core_of[set] == Some(core))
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
            let core = pick(&self.choices.cores_of[set], random);
            if self.has_spare_lane(core) {
                self.put(set, Some(core));
            }
        }
    }

    /// Takes apart a random star, and up to three that overlap it.
    fn break_up(&mut self, random: &mut Random) {
        let mut doomed = Vec::from_iter(pick(&self.core_of, random));
        for _ in 0..=random.below(3) {
            let core = &self.choices.cores[pick(&doomed, random)];
            doomed.extend(self.core_of[pick(&core.sets, random)]);
        }
        for set in Vec::from_iter(doomed.into_iter().flat_map(|core| self.members(core))) {
            self.put(set, None);
        }
    }

    /// Covers the sets that are left out: by spare lanes where it can, and otherwise by new arms.
    fn complete(&mut self, random: &mut Random) {
        let mut left = self.choices.dearest_first.clone();
        loop {
            let mut is_tried = vec![false; self.sizes.len()];
            left.retain(|&set| self.core_of[set].is_none() && !self.squeeze_in(set, &mut is_tried));
            if left.is_empty() {
                return;
            }
            let (core, members) = self.best_buy(&left, random);
            let sets = self.choices.cores[core].sets.iter().copied().filter(|&set| self.core_of[set].is_none());
            for set in Vec::from_iter(sets.take(members.next_multiple_of(ARM))) {
                self.put(set, Some(core));
            }
        }
    }

    /// Finds a set a spare lane of another star, if need be by moving a chain of other sets.
    fn squeeze_in(&mut self, set: usize, is_tried: &mut [bool]) -> bool {
        let (choices, own) = (self.choices, self.core_of[set]);
        let others = choices.cores_of[set].iter().copied().filter(|&core| Some(core) != own);
        let found = others.clone().find(|&core| self.has_spare_lane(core)).or_else(|| {
            others.clone().find(|&core| {
                let is_new = self.sizes[core] > 0 && !std::mem::replace(&mut is_tried[core], true);
                let leaves = |&other: &usize| self.core_of[other] == Some(core) && self.squeeze_in(other, is_tried);
                is_new && choices.cores[core].sets.iter().any(leaves)
            })
        });
        found.inspect(|_| self.put(set, found)).is_some()
    }

    /// The core, and the number of its dearest sets, that cover the most worth for their cost.
    fn best_buy(&self, left: &[usize], random: &mut Random) -> (usize, usize) {
        let (choices, mut best) = (self.choices, (f64::MIN, (0, 0)));
        let mut offers = vec![(0, 0.0); self.sizes.len()];
        for &set in left {
            for &core in &choices.cores_of[set] {
                let ((members, worth), size) = (&mut offers[core], self.sizes[core]);
                (*members, *worth) = (*members + 1, *worth + choices.worth[set]);
                let cost = (star_cost(size + *members) - star_cost(size)) * choices.cores[core].placements;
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
