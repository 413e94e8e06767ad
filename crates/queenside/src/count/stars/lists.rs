//! The placements on some rows, in a list for each set of columns. A placement is just its diagonals.
//!
//! To add a row: the list of a column set is, for each of its columns, the list without that
//! column, less the placements that attack the new queen there.
#![allow(unsafe_code)]

use bytemuck::{cast_slice, cast_slice_mut};

use crate::count::grid::{Grid, Kind, Set, ones};
use crate::simd::{Layers, Line};

/// The placements of a line of memory, and the most that any back end takes at once.
const STEP: usize = size_of::<Line>() / size_of::<u32>();

/// The room that a list needs past its end, to be filled up to a whole layer.
const SLACK: usize = 2 * STEP;

/// Enough for whatever one step of placements can become, so that halving always ends.
const LEAST_ROOM: usize = 2048;

/// A square's falling and rising diagonal, numbered within its colour. Both grow by one from a
/// row to the next of its kind.
pub(super) fn diagonals(n: usize, row: usize, column: usize) -> [usize; 2] {
    [(row + n - 1 - column) / 2, (row + column) / 2]
}

/// The squares where a row crosses the columns of one kind.
pub(super) struct Row<S: Layers> {
    open: Set,
    queens: [S::Queen; 16],
}

impl<S: Layers> Row<S> {
    pub fn new(simd: S, grid: &Grid, row: usize, columns: Kind) -> Self {
        let mut queens = [simd.queen([0; 2]); 16];
        for index in 0..grid.lines(columns) {
            queens[index] = simd.queen(diagonals(grid.n, row, grid.line(columns, index)));
        }
        Self { open: grid.open_in(row, columns), queens }
    }
}

/// A list of the level before, and the column that is added to it.
#[derive(Clone, Copy)]
struct Source {
    list: u16,
    column: u8,
}

/// The column sets of one level, and where their lists come from.
pub(super) struct Stage {
    pub sets: Vec<Set>,
    sources: Vec<Source>,
    /// The sets of the stage before.
    earlier_sets: usize,
}

impl Stage {
    /// By size, the parts of the wanted sets.
    pub fn all(wanted: &[Set], width: usize) -> Vec<Self> {
        let mut stages = vec![Self { sets: wanted.to_vec(), sources: Vec::new(), earlier_sets: 0 }];
        let mut places = vec![u16::MAX; 1 << width];
        while let Some(stage) = stages.last_mut().filter(|stage| stage.sets[0] != 0) {
            let parts = || stage.sets.iter().flat_map(|&set| ones(set).map(move |column| (set ^ 1 << column, column)));
            let is_new = |&part: &Set| std::mem::replace(&mut places[usize::from(part)], 0) != 0;
            let mut sets: Vec<Set> = parts().map(|(part, _)| part).filter(is_new).collect();
            // In this order, neighbouring lists share sources that are still in the cache.
            sets.sort_unstable();
            for (place, &set) in sets.iter().enumerate() {
                places[usize::from(set)] = place as u16;
            }
            let source =
                |(part, column): (Set, usize)| Source { list: places[usize::from(part)], column: column as u8 };
            (stage.sources, stage.earlier_sets) = (parts().map(source).collect(), sets.len());
            stages.push(Self { sets, sources: Vec::new(), earlier_sets: 0 });
        }
        stages.reverse();
        stages
    }

    /// For each set.
    #[inline(always)]
    fn sources(&self) -> impl Iterator<Item = &[Source]> {
        self.sources.chunks_exact(self.sources.len() / self.sets.len())
    }
}

/// Where a list lies. It starts on a whole step, and is filled up to one with placements that attack everything.
#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    end: u32,
}

impl Span {
    #[inline(always)]
    fn len(self) -> usize {
        (self.end - self.start) as usize
    }
}

/// Some placements of a level.
#[derive(Clone, Copy)]
pub(super) struct Lists<'a> {
    /// The falling diagonals, and then as many rising ones.
    masks: &'a [u32],
    spans: &'a [Span],
    /// No span is longer.
    longest: usize,
}

impl Lists<'_> {
    /// The one placement of no queens.
    pub const START: Lists<'static> = {
        const MASKS: [u32; 2 * STEP] = {
            let mut masks = [u32::MAX; 2 * STEP];
            (masks[0], masks[STEP]) = (0, 0);
            masks
        };
        Lists { masks: &MASKS, spans: &[Span { start: 0, end: 1 }], longest: 1 }
    };

    /// The placements in each list.
    pub fn lens(self) -> impl Iterator<Item = usize> {
        self.spans.iter().map(|span| span.len())
    }

    /// The first list, in whole layers.
    pub fn first<S: Layers>(self) -> [Vec<u32>; 2] {
        let span = self.spans[0];
        [self.masks, &self.masks[self.masks.len() / 2..]].map(|masks| {
            let mut list = masks[span.start as usize..span.end as usize].to_vec();
            list.resize(span.len().next_multiple_of(S::LAYER), u32::MAX);
            list
        })
    }

    /// Calls `each` with about the first half of the placements, and then with the rest.
    pub fn by_halves<E>(self, mut each: impl FnMut(Lists) -> Result<(), E>) -> Result<(), E> {
        let mut filled = self.spans.iter().filter(|span| span.len() > 0);
        let first = filled.next().copied().unwrap_or_default();
        let end = filled.next_back().unwrap_or(&first).end;
        let step = STEP as u32;
        let middle = (first.start / step + end.div_ceil(step)) / 2 * step;
        [u32::min, u32::max].into_iter().try_for_each(|clip| {
            let clipped = |span: &Span| Span { start: clip(span.start, middle), end: clip(span.end, middle) };
            let spans: Vec<Span> = self.spans.iter().map(clipped).collect();
            each(Lists {
                masks: self.masks,
                spans: &spans,
                longest: spans.iter().map(|span| span.len()).max().unwrap_or(0),
            })
        })
    }
}

/// The memory of a level, or of one list.
#[derive(Default)]
pub(super) struct Level {
    /// The falling diagonals, and then the rising ones.
    lines: Vec<Line>,
    spans: Vec<Span>,
    longest: usize,
}

impl Level {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.lines[..]) + size_of_val(&self.spans[..])
    }

    /// The placements that there is room for.
    fn room(&self) -> usize {
        self.lines.len() / 2 * STEP
    }

    /// Doubles the room, unless it takes `most_bytes` already. What it held is lost.
    #[cold]
    pub fn grow(&mut self, most_bytes: usize) -> bool {
        let steps = (2 * self.room()).min(most_bytes / size_of::<[u32; 2]>()).max(LEAST_ROOM) / STEP;
        let can_grow = 2 * steps > self.lines.len();
        if can_grow {
            (self.lines, self.spans) = Default::default();
            self.lines.resize(2 * steps, Line::ZERO);
        }
        can_grow
    }

    pub fn lists(&self) -> Lists<'_> {
        Lists { masks: cast_slice(&self.lines), spans: &self.spans, longest: self.longest }
    }

    /// Makes all the lists of a stage, and says whether they fit.
    pub fn make_all<S: Layers>(&mut self, simd: S, from: Lists, stage: &Stage, row: &Row<S>) -> bool {
        let (maker, room) = (Maker::new(from, stage, row), self.room());
        self.spans.clear();
        simd.enter(
            #[inline(always)]
            || {
                let (mut start, mut longest) = (0, 0);
                for sources in stage.sources() {
                    if start + maker.most_written > room {
                        return false;
                    }
                    // SAFETY: the sources are the stage's, and there is room.
                    let end = unsafe { maker.append(simd, sources, cast_slice_mut(&mut self.lines), start) };
                    self.spans.push(Span { start: start as u32, end: end as u32 });
                    (longest, start) = (longest.max(end - start), end.next_multiple_of(S::STEP));
                }
                self.longest = longest;
                true
            },
        )
    }

    /// Makes the lists of a stage one at a time, in whole layers, and hands each over with its index.
    #[inline(always)]
    pub fn make_each<S: Layers, E>(
        &mut self,
        simd: S,
        from: Lists,
        stage: &Stage,
        row: &Row<S>,
        mut each: impl FnMut(usize, [&[u32]; 2]) -> Result<(), E>,
    ) -> Result<(), E> {
        let maker = Maker::new(from, stage, row);
        while self.room() < maker.most_written {
            self.grow(maker.most_written.next_multiple_of(STEP) * size_of::<[u32; 2]>());
        }
        self.spans.clear();
        let (room, masks) = (self.room(), cast_slice_mut(&mut self.lines));
        for (index, sources) in stage.sources().enumerate() {
            // SAFETY: the sources are the stage's, and there is room.
            let end = simd.enter(
                #[inline(always)]
                || unsafe { maker.append(simd, sources, masks, 0) },
            );
            let end = end.next_multiple_of(S::LAYER);
            each(index, [&masks[..end], &masks[room..][..end]])?;
        }
        Ok(())
    }
}

/// Adds one row to the lists of a level.
struct Maker<'a, S: Layers> {
    from: Lists<'a>,
    row: &'a Row<S>,
    /// The room that a list takes while it is made, even if every step of its sources survives whole.
    most_written: usize,
}

impl<'a, S: Layers> Maker<'a, S> {
    fn new(from: Lists<'a>, stage: &Stage, row: &'a Row<S>) -> Self {
        const { assert!(S::STEP <= STEP && S::LAYER <= SLACK) };
        assert_eq!(from.spans.len(), stage.earlier_sets);
        // A list's sources are all different.
        let sources = stage.sources.len() / stage.sets.len();
        let most_read = (sources * from.longest.next_multiple_of(STEP)).min(from.masks.len() / 2);
        Self { from, row, most_written: most_read + SLACK }
    }

    /// Writes a list from `start` on, fills up its last layer, and returns its end.
    ///
    /// # Safety
    /// The sources are one set's, of this maker's stage. Each half of `to` has room for
    /// `most_written` masks from `start` on.
    #[inline(always)]
    unsafe fn append(&self, simd: S, sources: &[Source], to: &mut [u32], start: usize) -> usize {
        let (Lists { masks, spans, .. }, open) = (self.from, self.row.open);
        let (read_apart, written_apart) = (masks.len() / 2, to.len() / 2);
        // SAFETY: there is a span for each set before the stage, and a span's last step lies inside
        // its level. The caller vouches for the room.
        unsafe {
            let mut end = to.as_mut_ptr().add(start);
            for source in sources.iter().filter(|source| open >> (source.column % 16) & 1 == 1) {
                let (span, queen) =
                    (spans.get_unchecked(usize::from(source.list)), self.row.queens[usize::from(source.column % 16)]);
                let (mut at, last) = (masks.as_ptr().add(span.start as usize), masks.as_ptr().add(span.end as usize));
                while at < last {
                    end = end.add(simd.sift([at, at.add(read_apart)], &queen, [end, end.add(written_apart)]));
                    at = at.add(S::STEP);
                }
            }
            end.write_bytes(0xff, S::LAYER);
            end.add(written_apart).write_bytes(0xff, S::LAYER);
            end.offset_from_unsigned(to.as_ptr())
        }
    }
}
