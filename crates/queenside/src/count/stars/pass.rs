//! A *pass*: the sitters of one row set, level by level, and then some stars on top of them.

use super::finish::Finish;
use super::lists::{Level, Lists, Maker, Row};
use super::pairs::{Pairs, Strides};
use super::side::Side;
use super::star::Star;
use super::tally::Tally;
use crate::control::Meter;
use crate::count::stage::Stage;
use crate::error::Result;
use crate::simd::Layers;

/// A star of a pass, and what becomes of its counts.
pub(super) struct Task<'a, T> {
    pub star: &'a Star,
    pub tallies: Vec<T>,
}

impl<'a, T> Task<'a, T> {
    /// The stars that have any tally, given those of each arm in turn.
    pub fn all(stars: &'a [Star], mut arms: impl Iterator<Item: IntoIterator<Item = T>>) -> Vec<Self> {
        let task = |star: &'a Star| Self { star, tallies: arms.by_ref().take(star.arms.len()).flatten().collect() };
        stars.iter().map(task).filter(|task| !task.tallies.is_empty()).collect()
    }
}

/// What a thread's two colours take turns to use.
pub(super) struct Scratch<S: Layers> {
    /// By the number of queens.
    levels: Vec<Level>,
    last_list: Level,
    finish: Box<Finish<S>>,
    level_bytes: usize,
}

impl<S: Layers> Scratch<S> {
    pub fn new(simd: S, n: usize, bytes: usize) -> Self {
        let levels = (0..n).map(|_| Level::default()).collect();
        // The last list may be as long as a level.
        Self { levels, last_list: Level::default(), finish: Finish::new(simd), level_bytes: bytes / (n + 1) }
    }

    pub fn bytes(&self) -> usize {
        self.levels.iter().chain([&self.last_list]).map(Level::bytes).sum::<usize>() + size_of::<Finish<S>>()
    }

    /// Counts the stars' members together with the sitters on one of their row sets.
    pub fn pass<T: Tally<S>>(
        &mut self,
        simd: S,
        side: &Side<S>,
        sitters: usize,
        tasks: &mut [Task<T>],
        meter: Meter,
    ) -> Result<()> {
        let Self { levels, last_list, finish, level_bytes } = self;
        let seats = side.seats(sitters);
        let mut pass = Pass { simd, side, seats: &seats, last_list, finish, level_bytes: *level_bytes, meter };
        pass.descend(tasks, 0, Lists::START, levels)
    }
}

struct Pass<'a, S: Layers> {
    simd: S,
    side: &'a Side<S>,
    /// The sitters' rows, which come before those of the cores.
    seats: &'a [(&'a Stage, &'a Row<S>)],
    last_list: &'a mut Level,
    finish: &'a mut Finish<S>,
    level_bytes: usize,
    meter: Meter<'a>,
}

impl<'a, S: Layers> Pass<'a, S> {
    /// Goes on from the placements of the first `queens`, on whose rows the tasks agree.
    fn descend<T: Tally<S>>(
        &mut self,
        tasks: &mut [Task<T>],
        queens: usize,
        from: Lists,
        levels: &mut [Level],
    ) -> Result<()> {
        if tasks.is_empty() || from.lens().all(|len| len == 0) {
            return Ok(());
        }
        let (side, Some(depth)) = (self.side, queens.checked_sub(self.seats.len())) else {
            return self.place(self.seats[queens], tasks, queens, from, levels);
        };
        match &side.pairs {
            // A core's last level is never stored: each of its lists is finished as it is made.
            Some(pairs) if depth + 1 >= tasks[0].star.core.len() => {
                tasks.iter_mut().try_for_each(|task| self.finish(task, pairs, from))
            }
            None if depth == tasks[0].star.core.len() => {
                for tally in tasks.iter_mut().flat_map(|task| &mut task.tallies) {
                    for (cell, len) in from.lens().enumerate() {
                        tally.take_whole(cell, side.is_doubled[cell], len);
                    }
                }
                Ok(())
            }
            _ => tasks.chunk_by_mut(|a, b| a.star.core[depth] == b.star.core[depth]).try_for_each(|tasks| {
                let step = (&side.walker_stages[depth + 1], &side.walker_rows[tasks[0].star.core[depth]]);
                self.place(step, tasks, queens, from, levels)
            }),
        }
    }

    /// Adds a row. A level that passes its memory is made some lists at a time: their counts add up.
    fn place<T: Tally<S>>(
        &mut self,
        (stage, row): (&Stage, &Row<S>),
        tasks: &mut [Task<T>],
        queens: usize,
        from: Lists,
        levels: &mut [Level],
    ) -> Result<()> {
        let (level, deeper) = levels.split_first_mut().expect("there is a level for each queen");
        let (maker, mut next) = (Maker::new(from, stage, row), Some(0));
        while let Some(first) = next {
            self.meter.check()?;
            next = level.make_some(self.simd, &maker, first, self.level_bytes);
            self.descend(tasks, queens + 1, level.lists(), deeper)?;
        }
        Ok(())
    }

    fn finish<T: Tally<S>>(&mut self, task: &mut Task<T>, pairs: &Pairs, from: Lists) -> Result<()> {
        let Self { simd, side, meter, ref mut last_list, ref mut finish, .. } = *self;
        assert!(pairs.strides == Strides::of::<S, T::Cell>());
        let stage = &side.walker_stages[task.star.core.len()];
        let Some(row) = task.star.core.last().map(|&row| &side.walker_rows[row]) else {
            let [falling, rising] = &from.first::<S>();
            finish.count(simd, [falling, rising], &pairs.of_list(0), &mut task.tallies);
            return Ok(());
        };
        last_list.make_each(simd, &Maker::new(from, stage, row), |index, list| {
            finish.count(simd, list, &pairs.of_list(index), &mut task.tallies);
            meter.check()
        })
    }
}
