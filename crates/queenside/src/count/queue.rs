//! The work of one device: its seats take batches from here, and bring back finished units.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use super::counter::{Counted, Counter};
use super::part::Part;

/// The most neighbouring units that a seat takes at once, but to end a batch. They share their lists or covers.
const LONGEST_RUN: usize = 32;

pub(super) struct Queue<'a> {
    pub counter: &'a dyn Counter,
    units: &'a [usize],
    /// Of each batch.
    parts: usize,
    /// The first unit that is not wholly taken, and its next part.
    next: Mutex<(usize, usize)>,
    /// The batches of which some parts have ended, and how many, by their place in `units`.
    begun: Mutex<HashMap<usize, (usize, Counted)>>,
}

/// Some units of one batch, or a part of them.
pub(super) struct Task<'a> {
    place: usize,
    pub units: &'a [usize],
    pub part: Part,
}

impl<'a> Queue<'a> {
    /// Neighbours of one batch are counted together.
    pub fn new(counter: &'a dyn Counter, units: &'a [usize]) -> Self {
        let mut queue = Self { counter, units, parts: 1, next: Mutex::default(), begun: Mutex::default() };
        let batches = queue.batches(0).take(counter.seats()).count();
        if batches < counter.seats() {
            queue.parts = counter.parts_a_seat() * counter.seats() / batches.max(1);
        }
        queue
    }

    /// The seats that would find work.
    pub fn seats(&self) -> usize {
        (self.batches(0).take(self.counter.seats()).count() * self.parts).min(self.counter.seats())
    }

    fn batches(&self, from: usize) -> impl Iterator<Item = &'a [usize]> {
        let mut rest = &self.units[from..];
        std::iter::from_fn(move || {
            let batch = self.counter.batch_of(*rest.first()?).expect("the device counts these units");
            rest.split_off(..rest.iter().take_while(|unit| batch.contains(unit)).count())
        })
    }

    /// The next few tasks. They get fewer towards the end, so that the seats end together.
    pub fn take(&self) -> Vec<Task<'a>> {
        let (place, part) = &mut *self.next.lock().unwrap_or_else(PoisonError::into_inner);
        let end = *place + ((self.units.len() - *place) / (8 * self.counter.seats())).clamp(1, LONGEST_RUN);
        let mut tasks = Vec::new();
        for units in self.batches(*place) {
            tasks.push(Task { place: *place, units, part: Part { index: *part, of: self.parts } });
            *part = (*part + 1) % self.parts;
            *place += if *part == 0 { units.len() } else { 0 };
            if self.parts > 1 || *place >= end {
                break;
            }
        }
        tasks
    }

    /// The whole batch's counts, if this was its last part to end.
    pub fn end(&self, task: &Task, mut counted: Counted) -> Option<Counted> {
        let (mut begun, mut ended) = (self.begun.lock().unwrap_or_else(PoisonError::into_inner), 1);
        if let Some((parts, earlier)) = begun.remove(&task.place) {
            counted.values.iter_mut().zip(earlier.values).for_each(|(value, earlier)| *value += earlier);
            (counted.seconds, ended) = (counted.seconds + earlier.seconds, parts + 1);
            counted.card = counted.card.filter(|_| counted.card == earlier.card);
        }
        if ended < self.parts {
            begun.insert(task.place, (ended, counted));
            return None;
        }
        Some(counted)
    }
}
