//! Covers row sets with a card's stars: a core, and eight more rows of which any two may make a member.
//!
//! A star costs the same however many members it has, so the cover wants few stars, on cores with few placements. It
//! changes the speed only, and depends on nothing but the sets.

use std::collections::{BinaryHeap, VecDeque};
use std::sync::Arc;

use super::layout::{MOST_MEMBERS, ROWS};
use crate::bits::ones;
use crate::control::Meter;
use crate::error::Result;
use crate::grid::{Grid, Kind, Set};

/// Eight neighbouring `q` have the same row sets, and so the same covers.
const KEPT: usize = 8;

pub(super) struct Star {
    /// In the order in which its rows are placed.
    pub core: Vec<usize>,
    /// Its other rows, four bits each.
    pub rows: u32,
    pub members: Vec<Member>,
    /// A bit for each slot of each member.
    pub slots: u64,
}

pub(super) struct Member {
    /// The index of its row set.
    pub index: usize,
    /// 8a + b and 8b + a, where it has the star's rows a and b.
    pub slots: [usize; 2],
}

/// A board, and some of its row sets.
type Key = (usize, Kind, Vec<Set>);

/// The latest covers.
#[derive(Default)]
pub(super) struct Covers(VecDeque<(Key, Arc<[Star]>)>);

impl Covers {
    pub fn of(&mut self, grid: &Grid, kind: Kind, sets: Vec<Set>, meter: Meter) -> Result<Arc<[Star]>> {
        let key = (grid.n, kind, sets);
        let stars = match self.0.iter().position(|kept| kept.0 == key).and_then(|index| self.0.remove(index)) {
            Some(kept) => kept.1,
            None => cover(grid, kind, &key.2, meter)?.into(),
        };
        self.0.truncate(KEPT - 1);
        self.0.push_front((key, Arc::clone(&stars)));
        Ok(stars)
    }
}

/// The sets have two rows or more. Neighbouring stars share the first rows of their cores.
pub(super) fn cover(grid: &Grid, kind: Kind, sets: &[Set], meter: Meter) -> Result<Vec<Star>> {
    let costs = Vec::from_iter((0..=grid.all(kind)).map(|rows| match rows.count_ones() + 2 <= sets[0].count_ones() {
        true => grid.placements(kind, rows) as f32,
        false => 0.0,
    }));
    let mut uncovered = Uncovered::new(grid.all(kind), sets, &costs);
    let (cores, mut chosen) = (parts(&parts(sets)), Vec::new());
    let value = |uncovered: &Uncovered, core: Set| uncovered.best_rows(core).1 / costs[usize::from(core)];
    greedily(&mut uncovered, &cores, value, |uncovered, core| chosen.push((core, uncovered.take(core))), meter)?;

    let last_rows = last_rows(chosen.iter().map(|star| star.0).collect(), &costs, meter)?;
    let ordered = |(mut core, mut star): (Set, Star)| {
        while core != 0 {
            star.core.insert(0, last_rows[usize::from(core)]);
            core ^= 1 << star.core[0];
        }
        star
    };
    let mut stars = Vec::from_iter(chosen.into_iter().map(ordered));
    stars.sort_by(|a, b| a.core.cmp(&b.core));
    Ok(stars)
}

/// Every set less any one row, with none twice.
fn parts(sets: &[Set]) -> Vec<Set> {
    let mut parts = Vec::from_iter(sets.iter().flat_map(|&set| ones(set).map(move |row| set ^ 1 << row)));
    parts.sort_unstable();
    parts.dedup();
    parts
}

fn pairs(rows: Set) -> impl Iterator<Item = (usize, usize)> {
    ones(rows).flat_map(move |b| ones(rows & ((1 << b) - 1)).map(move |a| (a, b)))
}

/// Takes the candidate of most value until none has any. Values only fall, so one is worked out again only at the top.
fn greedily<S>(
    state: &mut S,
    candidates: &[Set],
    value: impl Fn(&S, Set) -> f32,
    mut take: impl FnMut(&mut S, Set),
    meter: Meter,
) -> Result<()> {
    // The bits of positive floats are in their order.
    let mut heap = BinaryHeap::from_iter(candidates.iter().map(|&candidate| (u32::MAX, candidate)));
    while let Some((_, candidate)) = heap.pop() {
        let now = value(state, candidate);
        if now > 0.0 {
            if heap.peek().is_none_or(|next| now.to_bits() >= next.0) {
                meter.check()?;
                take(state, candidate);
            }
            heap.push((now.to_bits(), candidate));
        }
    }
    Ok(())
}

/// By row set.
struct Uncovered {
    all: Set,
    /// What its cheapest core costs, or 0 once it is covered.
    worth: Vec<f32>,
    indices: Vec<usize>,
}

impl Uncovered {
    fn new(all: Set, sets: &[Set], costs: &[f32]) -> Self {
        let mut new = Self { all, worth: vec![0.0; costs.len()], indices: vec![0; costs.len()] };
        for (index, &set) in sets.iter().enumerate() {
            let cores = pairs(set).map(|(a, b)| costs[usize::from(set ^ 1 << a ^ 1 << b)]);
            (new.worth[usize::from(set)], new.indices[usize::from(set)]) = (cores.fold(f32::MAX, f32::min), index);
        }
        new
    }

    fn worth(&self, core: Set, a: usize, b: usize) -> f32 {
        self.worth[usize::from(core | 1 << a | 1 << b)]
    }

    /// The rows of a star on this core, and their worth. Of too many, the least useful go first.
    fn best_rows(&self, core: Set) -> (Set, f32) {
        let mut rows = self.all ^ core;
        loop {
            let mut uses = [0.0; 16];
            for (a, b) in pairs(rows) {
                uses[a] += self.worth(core, a, b);
                uses[b] += self.worth(core, a, b);
            }
            match ones(rows).min_by(|&a, &b| uses[a].total_cmp(&uses[b])) {
                Some(least) if rows.count_ones() as usize > ROWS => rows ^= 1 << least,
                _ => return (rows, uses.iter().sum::<f32>() / 2.0),
            }
        }
    }

    /// Its core is not yet in order, and is left empty.
    fn take(&mut self, core: Set) -> Star {
        let (rows, mut members) = (self.best_rows(core).0, Vec::with_capacity(MOST_MEMBERS));
        let place = |row: usize| (rows & ((1 << row) - 1)).count_ones() as usize;
        for (a, b) in pairs(rows) {
            let set = usize::from(core | 1 << a | 1 << b);
            if std::mem::take(&mut self.worth[set]) > 0.0 {
                let slots = [ROWS * place(a) + place(b), ROWS * place(b) + place(a)];
                members.push(Member { index: self.indices[set], slots });
            }
        }
        let slots = members.iter().flat_map(|member| member.slots).map(|slot| 1 << slot).sum();
        Star { core: Vec::new(), slots, rows: ones(rows).map(|row| (row as u32) << (4 * place(row))).sum(), members }
    }
}

/// For each core and each start of one, the row that is placed last. They are chosen from the cores back, so that
/// many share all that comes before.
fn last_rows(mut level: Vec<Set>, costs: &[f32], meter: Meter) -> Result<Vec<usize>> {
    let (mut last_rows, mut is_waiting) = (vec![0; costs.len()], vec![false; costs.len()]);
    let all = (costs.len() - 1) as Set;
    let children = |parent: Set| ones(all ^ parent).map(move |row| (usize::from(parent | 1 << row), row));
    while level[0] != 0 {
        level.iter().for_each(|&set| is_waiting[usize::from(set)] = true);
        let value = |is_waiting: &Vec<bool>, parent: Set| {
            children(parent).filter(|child| is_waiting[child.0]).count() as f32 / costs[usize::from(parent)]
        };
        let candidates = parts(&std::mem::take(&mut level));
        let take = |is_waiting: &mut Vec<bool>, parent: Set| {
            for (child, row) in children(parent).filter(|child| std::mem::take(&mut is_waiting[child.0])) {
                last_rows[child] = row;
            }
            level.push(parent);
        };
        greedily(&mut is_waiting, &candidates, value, take, meter)?;
    }
    Ok(last_rows)
}
