//! One colour's share of a batch: what every tile needs of it, on the card.

use bytemuck::Zeroable;

use super::layout::{self, COLUMN_BIAS, PAGE, Page, Step};
use super::stack::Stack;
use crate::bits::ones;
use crate::count::colour::Colour;
use crate::count::plan::Unit;
use crate::count::stage::Stage;
use crate::cuda::{Address, Kernel};
use crate::error::Result;
use crate::grid::{Grid, Kind, Set};
use crate::random::Random;

pub(super) struct Side {
    /// One for each of the sitters' rows, and then for each of a core's.
    pub stages: Vec<layout::Stage>,
    /// For each row set of the other colour's members, the rows that it leaves the sitters, in the order of placing.
    pub sitters: Vec<Vec<usize>>,
    /// For each row, the diagonals of its first square.
    pub sitter_diagonals: Vec<[u32; 2]>,
    pub walker_diagonals: Vec<[u32; 2]>,
    pub root: Step,
    pub finish: Kernel,
    pub pairs: Address,
}

impl Side {
    /// It is finished by the first of `kernels` that has enough free columns.
    pub fn new(
        grid: &Grid,
        colour: &Colour,
        unit: &Unit,
        kernels: &[(usize, Kernel)],
        copies: usize,
        stack: &mut Stack,
    ) -> Result<Self> {
        let (walking, sitting, others) =
            if colour.is_black { (Kind::B, Kind::A, unit.u) } else { (Kind::A, Kind::B, unit.v) };
        let wanted = colour.lines(Kind::A, unit.p);
        let sitter_stages = Stage::all(&colour.lines(Kind::B, unit.q), grid.lines(Kind::B));
        let walker_stages = Stage::all(&wanted, grid.lines(Kind::A));
        let core_stages = &walker_stages[..walker_stages.len() - 2];
        let cores = &core_stages[core_stages.len() - 1].sets;
        let free = grid.lines(Kind::A) + 1 - core_stages.len();
        let &(width, finish) = kernels.iter().find(|kernel| kernel.0 >= free).expect("the widest fits any board");

        let order = grid.centre_out(sitting);
        let in_order = |rows: Set| order.iter().copied().filter(|row| rows >> row & 1 == 1).collect();
        let stages = sitter_stages[1..].iter().chain(&core_stages[1..]).map(|stage| upload(stage, stack));
        Ok(Self {
            stages: stages.collect::<Result<_>>()?,
            sitters: colour.lines(sitting, others).into_iter().map(in_order).collect(),
            sitter_diagonals: diagonals(grid, sitting, Kind::B),
            walker_diagonals: diagonals(grid, walking, Kind::A),
            pairs: stack.push(&pairs(grid, cores, &wanted, width))?,
            root: root(copies, stack)?,
            finish,
        })
    }
}

/// The one list of no rows, with so many copies of its one placement.
fn root(copies: usize, stack: &mut Stack) -> Result<Step> {
    let mut pages = vec![Page { placements: [[u32::MAX; 2]; PAGE], ..Page::zeroed() }; copies.div_ceil(PAGE)];
    for copy in 0..copies {
        pages[copy / PAGE].planes.iter_mut().for_each(|plane| plane[copy % PAGE / 32] |= 1 << (copy % 32));
    }
    let spans = stack.push(&[0, copies.div_ceil(32) as u32])?;
    Ok(Step { spans, pages: stack.push(&pages)?, ..Step::zeroed() }.on_pages(0..pages.len()))
}

fn upload(stage: &Stage, stack: &mut Stack) -> Result<layout::Stage> {
    let sources = stage.sources().flatten().map(|source| u32::from(source.list) << 5 | u32::from(source.column));
    let (size, lanes_a_source) = (stage.size() as u32, 32 / stage.size() as u32);
    // A sifter loads two sets ahead.
    let sources = stack.push(&Vec::from_iter(sources.chain(std::iter::repeat_n(0, 2 * stage.size()))))?;
    let sources_a_lane = 65536u32.div_ceil(lanes_a_source);
    Ok(layout::Stage { sources, sets: stage.sets.len() as u32, size, lanes_a_source, sources_a_lane })
}

/// One colour's diagonals are numbered so that both grow by one from column to column.
fn diagonals(grid: &Grid, rows: Kind, columns: Kind) -> Vec<[u32; 2]> {
    let column = grid.line(columns, 0);
    let of_row = |row: usize| [(column + grid.n - 1 - row) as u32 / 2, (column + row) as u32 / 2];
    (0..grid.lines(rows)).map(|index| of_row(grid.line(rows, index))).collect()
}

/// For each of a core's column sets, its free columns and the cell of each pair of them. Those of `wanted` count from 1.
fn pairs(grid: &Grid, sets: &[Set], wanted: &[Set], width: usize) -> Vec<u32> {
    let mut cells = vec![0; 1 << grid.lines(Kind::A)];
    (1..).zip(wanted).for_each(|(cell, &set)| cells[usize::from(set)] = cell);
    let (mut words, mut random) = (Vec::new(), Random::new(0));
    for &set in sets {
        let mut columns = Vec::from_iter(ones(grid.all(Kind::A) ^ set).map(Some));
        // With the gaps anywhere, a small board tries every pair of a wide kernel.
        while columns.len() < width {
            columns.insert(random.below(columns.len() + 1), None);
        }
        words.extend(columns.iter().map(|column| COLUMN_BIAS + 16 * column.unwrap_or(0) as u32));
        for (place, &later) in columns.iter().enumerate() {
            let cell = |earlier: &Option<usize>| {
                earlier.zip(later).map_or(0, |(a, b)| cells[usize::from(set) | 1 << a | 1 << b])
            };
            words.extend(columns[..place].iter().map(cell));
        }
        words.resize(words.len().next_multiple_of(4), 0);
    }
    words
}
