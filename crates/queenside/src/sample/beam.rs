//! One run of a random beam search. It ends with some solutions, whose weights add up to the count on average.
//!
//! A level holds partial boards, each weighed by the number that it stands for. Each child of each is kept with some
//! chance, and its weight is divided by that chance, so every solution's expected weight is 1 whatever the chances are.
//! They only set the error, and follow a guess of the completions: the product of the rows' open squares, less for
//! each scarce column that is still empty.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::ground::{Ground, Solution};
use crate::control::Control;
use crate::error::Result;
use crate::random::Random;
use crate::simd::{Simd, with_simd};

pub(super) const LEAST_WIDTH: usize = 256;

/// Wider levels outgrow the cache.
pub(super) const MOST_WIDTH: usize = 1 << 13;

/// A row with no more open squares is filled out of turn. To take the tightest row always doubles the error at N = 100.
const TIGHT: u32 = 5;

/// A row's open squares.
trait Word:
    Copy + Default + Eq + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// Without the bits that do not fit.
    fn of(bits: u128) -> Self;
    fn count(self) -> u32;
    fn lowest(self) -> Self;
    fn column(self) -> u8;
}

macro_rules! word {
    ($($type:ty),+) => {$(
        impl Word for $type {
            #[inline(always)]
            fn of(bits: u128) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn lowest(self) -> Self {
                self & self.wrapping_neg()
            }

            #[inline(always)]
            fn column(self) -> u8 {
                self.trailing_zeros() as u8
            }
        }
    )+};
}
word!(u64, u128);

/// A queen, and the index of the one before it.
#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    row: u8,
    column: u8,
}

/// A partial board.
#[derive(Clone, Copy)]
struct Node<W> {
    weight: f64,
    /// The weight times the guess.
    promise: f64,
    /// The squares of its children, all in the empty row of index `row`.
    choices: W,
    row: u8,
    link: u32,
}

/// Each node has a stretch of `open` and of `numbers`, with an entry for each empty row.
#[derive(Default)]
struct Level<W> {
    nodes: Vec<Node<W>>,
    open: Vec<W>,
    numbers: Vec<u8>,
}

/// One thread's memory for runs, and the result of the last.
pub(super) struct Beam<'a> {
    ground: &'a Ground,
    narrow: [Level<u64>; 2],
    wide: [Level<u128>; 2],
    links: Vec<Link>,
    /// The weight and the last link of each solution.
    found: Vec<(f64, u32)>,
}

impl<'a> Beam<'a> {
    /// The ground must have an empty row.
    pub fn new(ground: &'a Ground) -> Self {
        Self { ground, narrow: Default::default(), wide: Default::default(), links: Vec::new(), found: Vec::new() }
    }

    /// Keeps about `width` boards a level at most, and returns the sum of the weights.
    pub fn run(&mut self, width: usize, random: &mut Random, control: &Control) -> Result<f64> {
        let Self { ground, narrow, wide, links, .. } = self;
        self.found = with_simd!(ground.backend, simd => match ground.given.len() <= 64 {
            true => search(simd, ground, narrow, links, width, random, control)?,
            false => search(simd, ground, wide, links, width, random, control)?,
        });
        Ok(self.weights().fold(0.0, |sum, weight| sum + weight))
    }

    pub fn weights(&self) -> impl Iterator<Item = f64> {
        self.found.iter().map(|found| found.0)
    }

    /// The solution that has the `index`th weight.
    pub fn solution(&self, index: usize) -> Solution {
        let (mut columns, mut at) = (self.ground.given.clone(), self.found[index].1);
        for _ in &self.ground.rows {
            let link = self.links[at as usize];
            (columns[usize::from(link.row)], at) = (link.column, link.parent);
        }
        columns
    }
}

fn search<W: Word>(
    simd: impl Simd,
    ground: &Ground,
    [level, next]: &mut [Level<W>; 2],
    links: &mut Vec<Link>,
    width: usize,
    random: &mut Random,
    control: &Control,
) -> Result<Vec<(f64, u32)>> {
    // An index that wraps around, or lies past the board, has no open square.
    let bits: [W; 256] = std::array::from_fn(|column| W::of(1u128.checked_shl(column as u32).unwrap_or(0)));
    let scarce = W::of(ground.scarce);
    links.clear();
    level.numbers = ground.rows.iter().map(|row| row.0).collect();
    level.open = ground.rows.iter().map(|row| W::of(row.1)).collect();
    level.nodes = Vec::from_iter(appraise(&level.open, scarce, 1.0, 0));
    for rows in (1..=ground.rows.len()).rev() {
        control.check()?;
        let start = random.fraction();
        simd.enter(
            #[inline(always)]
            || level.branch(rows, width, start, (&bits, scarce), next, links),
        );
        std::mem::swap(level, next);
    }
    Ok(level.nodes.iter().map(|node| (node.weight, node.link)).collect())
}

impl<W: Word> Level<W> {
    /// What turns a child's share of its parent's promise into its chance.
    #[inline(always)]
    fn scale(&self, width: usize) -> f64 {
        let (mut promise, mut choices) = (0.0, 0.0);
        for node in &self.nodes {
            promise += node.promise;
            choices += node.promise * f64::from(node.choices.count());
        }
        // Open boards are much alike, so a few will do. Roots, unlike powers, are the same on every machine.
        let root = (2.0 * promise / choices).min(1.0).sqrt();
        width as f64 * root * root.sqrt() / promise
    }

    /// Keeps a child each time that the sum of the chances, from `start`, passes a whole number.
    #[inline(always)]
    fn branch(
        &self,
        rows: usize,
        width: usize,
        start: f64,
        (bits, scarce): (&[W; 256], W),
        next: &mut Self,
        links: &mut Vec<Link>,
    ) {
        let (scale, left, mut sum) = (self.scale(width), rows - 1, start);
        // The chances add up to the width at most. One more is for rounding, and one for a child that is dropped.
        let room = (width + 2) * left;
        if next.open.len() < room {
            next.open.resize(room, W::default());
            next.numbers.resize(room, 0);
        }
        next.nodes.clear();
        for (index, node) in self.nodes.iter().enumerate() {
            let (open, numbers) = (&self.open[index * rows..][..rows], &self.numbers[index * rows..][..rows]);
            let (chance, filled) = ((scale * node.promise / f64::from(node.choices.count())).min(1.0), node.row.into());
            let (mut choices, row) = (node.choices, numbers[filled]);
            while choices != W::default() {
                let queen = choices.lowest();
                (choices, sum) = (choices ^ queen, sum + chance);
                if sum < 1.0 {
                    continue;
                }
                sum -= 1.0;
                let (at, column) = (next.nodes.len() * left, queen.column());
                let (new_open, new_numbers) = (&mut next.open[at..][..left], &mut next.numbers[at..][..left]);
                let (falling, rising) = (column.wrapping_sub(row), column + row);
                for to in 0..left {
                    let from = to + usize::from(to >= filled);
                    let number = numbers[from];
                    let diagonals = bits[usize::from(falling.wrapping_add(number))]
                        | bits[usize::from(rising.wrapping_sub(number))];
                    (new_open[to], new_numbers[to]) = (open[from] & !(queen | diagonals), number);
                }
                if let Some(child) = appraise(new_open, scarce, node.weight / chance, links.len() as u32) {
                    next.nodes.push(child);
                    links.push(Link { parent: node.link, row, column });
                }
            }
        }
    }
}

/// The node of a board with these empty rows, unless a row or a column has no open square.
#[inline(always)]
fn appraise<W: Word>(open: &[W], scarce: W, weight: f64, link: u32) -> Option<Node<W>> {
    let none = W::default();
    let (mut once, mut twice, mut promise, mut tightest) = (none, none, weight, (TIGHT + 1) << 8);
    for (index, &row) in open.iter().enumerate() {
        (once, twice) = (once | row, twice | once & row);
        promise *= f64::from(row.count());
        tightest = tightest.min(row.count() << 8 | index as u32);
    }
    if promise == 0.0 || (once.count() as usize) < open.len() {
        return None;
    }
    if once & scarce != none {
        promise *= scarcity(open, once & scarce);
    }
    let (lone, mut row) = ((once ^ twice).lowest(), tightest as u8);
    let mut choices = open.get(usize::from(row)).copied().unwrap_or(none);
    if lone != none && tightest >> 8 > 1 {
        // A column's last open square is forced.
        (choices, row) = (lone, open.iter().position(|&row| row & lone != none)? as u8);
    }
    Some(Node { weight, promise, choices, row, link })
}

/// The product, over some columns, of their open squares as a share of the mean.
#[inline(always)]
fn scarcity<W: Word>(open: &[W], mut columns: W) -> f64 {
    let share = open.len() as f64 / f64::from(open.iter().map(|row| row.count()).sum::<u32>());
    let mut product = 1.0;
    while columns != W::default() {
        let column = columns.lowest();
        product *= (share * open.iter().filter(|&&row| row & column != W::default()).count() as f64).min(1.0);
        columns = columns ^ column;
    }
    product
}
