//! Counts a tile: one colour's stars fill a table, the table is turned and checked, and the other's probe it.

use std::ops::Range;

use super::cover::Star;
use super::descent::Descent;
use super::layout::{self, CELL_BYTES, MOST_HEIGHT, MOST_MEMBERS, Sums, TURN_SUMS, Turn, Width, nth};
use super::side::Side;
use super::stack::Stack;
use crate::control::Meter;
use crate::count::part::{Part, evenly};
use crate::cuda::Address;
use crate::error::Result;

/// What the tiles of a batch share.
pub(super) struct Batch {
    pub filler: Side,
    pub prober: Side,
    /// One for each `p`, after one that stays empty.
    pub cells: usize,
    pub is_doubled: Address,
}

#[derive(Clone, Copy)]
pub(super) struct Tile<'a> {
    pub fillers: &'a [Star],
    pub probers: &'a [Star],
}

fn members(stars: &[Star]) -> usize {
    stars.iter().map(|star| star.members.len()).sum()
}

impl Tile<'_> {
    pub fn squares(self) -> usize {
        self.fillers.len() * self.probers.len()
    }

    /// The parts are as near square as their number allows, and do not depend on the card.
    pub fn part(self, part: Part) -> Self {
        let across = (1..=part.of.isqrt()).rfind(|&across| part.of.is_multiple_of(across)).unwrap_or(1);
        let nth = |len: usize, parts: usize, index: usize| evenly(0..len, parts).nth(index).unwrap_or_default();
        Self {
            fillers: &self.fillers[nth(self.fillers.len(), across, part.index % across)],
            probers: &self.probers[nth(self.probers.len(), part.of / across, part.index / across)],
        }
    }

    /// Tiles whose tables have at most this many rows of cells, or else one star a side.
    pub fn cut(self, most_rows: usize) -> Vec<Self> {
        // The most stars, and the most members, of any part.
        let largest = |stars: &[Star], parts| {
            let most_members = evenly(0..stars.len(), parts).map(|part| members(&stars[part])).max();
            (stars.len().div_ceil(parts), most_members.unwrap_or(0))
        };
        let (mut across, mut down) = (1, 1);
        loop {
            let (fillers, probers) = (largest(self.fillers, across), largest(self.probers, down));
            let (squares, rows) = (fillers.0 * probers.0, (fillers.0 * probers.1).max(probers.0 * fillers.1));
            if squares <= 1 || (rows <= most_rows && squares <= MOST_HEIGHT) {
                break;
            }
            // Stars share their first levels within a tile, so the dearer colour has its longer side.
            *if probers.0 > 2 * fillers.0 || fillers.0 == 1 { &mut down } else { &mut across } += 1;
        }
        let tile = |fillers: &Range<usize>, probers| Self {
            fillers: &self.fillers[fillers.clone()],
            probers: &self.probers[probers],
        };
        let column = |fillers| evenly(0..self.probers.len(), down).map(move |probers| tile(&fillers, probers));
        evenly(0..self.fillers.len(), across).flat_map(column).filter(|tile| tile.squares() > 0).collect()
    }

    /// `classes` has a number for each of the fillers' members. The result has, for each such number, the sum of the
    /// products with each of the probers' members.
    pub fn count(self, batch: &Batch, classes: &[usize], stack: &mut Stack, meter: Meter) -> Result<Vec<Vec<u128>>> {
        let turned = stack.take(members(self.fillers) * self.probers.len() * batch.cells * CELL_BYTES)?;
        let narrow = stack.scope(|stack| {
            let filled = self.fill(batch, Width::Both, stack, meter)?;
            self.turn(batch, &[filled], turned, 0, stack, meter)
        })?;
        if narrow.is_whole && !narrow.has_large_entries {
            return self.probe(batch, turned, classes, stack, meter);
        }
        // Entries have passed 16 bits. So each slot gets a word, and each half of an entry a probe.
        let filled = [self.fill(batch, Width::First, stack, meter)?, self.fill(batch, Width::Second, stack, meter)?];
        let mut digit = |shift| {
            let wide = stack.scope(|stack| self.turn(batch, &filled, turned, shift, stack, meter))?;
            if !wide.is_whole || !wide.has_large_entries {
                return Err(stack.failure("a table lost some of what was added to it, so its memory is not sound"));
            }
            stack.scope(|stack| self.probe(batch, turned, classes, stack, meter))
        };
        let (mut sums, high) = (digit(0)?, digit(16)?);
        sums.iter_mut().flatten().zip(high.iter().flatten()).for_each(|(sum, high)| *sum += high << 16);
        Ok(sums)
    }

    fn fill(self, batch: &Batch, width: Width, stack: &mut Stack, meter: Meter) -> Result<Filled> {
        let row = batch.cells * CELL_BYTES;
        let table = stack.zeros(members(self.probers) * self.fillers.len() * row)?;
        let sums = stack.zeros(TURN_SUMS * size_of::<Sums>())?;
        let places = |pass: usize, star: usize| {
            let index = pass * self.fillers.len() + star;
            [nth::<u8>(table, index * row), nth::<Sums>(sums, index % TURN_SUMS)]
        };
        Descent::new(&batch.filler, self.fillers, self.probers, &places, width, meter).run(stack)?;
        Ok(Filled { table, added: Sums::total(&stack.read(sums, TURN_SUMS)?, 0) })
    }

    fn turn(
        self,
        batch: &Batch,
        filled: &[Filled],
        turned: Address,
        digit: u32,
        stack: &mut Stack,
        meter: Meter,
    ) -> Result<Check> {
        let (cells, cells_a_warp) = (batch.cells as u32, stack.items_a_warp(self.squares() * batch.cells));
        let turn = Turn {
            fillers: stack.push(&laid_out(self.fillers))?,
            probers: stack.push(&laid_out(self.probers))?,
            filled: [0, 1].map(|index| filled.get(index).map_or(0, |filled| filled.table)),
            turned,
            is_doubled: batch.is_doubled,
            sums: stack.zeros(TURN_SUMS * size_of::<Sums>())?,
            filler_stars: self.fillers.len() as u32,
            prober_stars: self.probers.len() as u32,
            cells,
            cells_a_warp,
            digit,
            unused: 0,
        };
        stack.launch(stack.card.turn, [cells.div_ceil(cells_a_warp), self.squares() as u32], turn, 0, meter)?;
        let sums = stack.read(turn.sums, TURN_SUMS)?;
        // Each carry out of a slot takes 65,535 or 65,536 off the table's sum, so none can hide another.
        let is_whole = Sums::total(&sums, 0) == filled.iter().map(|filled| filled.added).sum();
        Ok(Check { is_whole, has_large_entries: Sums::total(&sums, 1) > 0 })
    }

    fn probe(
        self,
        batch: &Batch,
        table: Address,
        classes: &[usize],
        stack: &mut Stack,
        meter: Meter,
    ) -> Result<Vec<Vec<u128>>> {
        let (stars, row) = (self.probers.len(), batch.cells * CELL_BYTES);
        let len = stars * classes.iter().max().map_or(0, |last| last + 1);
        let sums = stack.zeros(len * size_of::<Sums>())?;
        let places = |pass: usize, star: usize| {
            [nth::<u8>(table, (pass * stars + star) * row), nth::<Sums>(sums, classes[pass] * stars + star)]
        };
        Descent::new(&batch.prober, self.probers, self.fillers, &places, Width::Both, meter).run(stack)?;
        let by_member = |sums: &[Sums]| {
            let members = self
                .probers
                .iter()
                .zip(sums)
                .flat_map(|(star, sums)| star.members.iter().map(move |member| (member, sums)));
            members.map(|(member, sums)| member.slots.iter().map(|&slot| sums.of_slot(slot)).sum()).collect()
        };
        Ok(stack.read(sums, len)?.chunks(stars).map(by_member).collect())
    }
}

struct Filled {
    table: Address,
    /// The sum of all that went into it.
    added: u128,
}

struct Check {
    /// Whether the tables' sum is all that was added to them.
    is_whole: bool,
    has_large_entries: bool,
}

fn laid_out(stars: &[Star]) -> Vec<layout::Star> {
    let mut before = 0;
    let lay_out = |star: &Star| {
        let (member_of, members) = ([MOST_MEMBERS as u8; _], star.members.len() as u32);
        let mut laid = layout::Star { member_of, slot_of: [0; _], members, members_before: before };
        for (index, member) in star.members.iter().enumerate() {
            laid.slot_of[index] = member.slots[0] as u8;
            member.slots.iter().for_each(|&slot| laid.member_of[slot] = index as u8);
        }
        before += members;
        laid
    };
    stars.iter().map(lay_out).collect()
}
