//! Judges a list by its neighbours and the stated size: it may be numbered, cut short, or a statistic.

use super::base::Base;
use super::{Body, Draft, List, MOST_WAITING};
use crate::notation::read::Reader;
use crate::notation::read::fault::{Setting, fault};
use crate::notation::read::label::{Label, Role};
use crate::notation::read::note::{Guess, Notes};
use crate::notation::read::row::{Cell, is_permutation};

/// The most labels of boards that are remembered.
const MOST_LABELS: usize = 16;

pub(crate) struct Context {
    pub base: Base,
    /// The latest draft, which waits to see the next.
    held: Option<Draft>,
    has_passed_any: bool,
    /// The number of the latest list, if lists are numbered.
    number: Option<u32>,
    /// The latest list's line and label, and the length that the next should have.
    previous: Option<(usize, Label, usize)>,
    /// The labels of the boards that had the stated size.
    labels: Vec<Label>,
    /// Drafts from a possible statistic on, which wait for a board of the stated size.
    doubtful: Vec<Draft>,
}

fn list(draft: &Draft) -> Option<&List> {
    if let Body::List(list) = &draft.body { Some(list) } else { None }
}

fn cells(draft: &Draft) -> &[Cell] {
    list(draft).map_or(&[], |list| &list.row.cells)
}

fn has_other_length(draft: &Draft) -> bool {
    list(draft).zip(draft.size).is_some_and(|(list, n)| list.row.len() != n)
}

impl Context {
    pub fn new(settings: Reader) -> Self {
        let (held, number, previous, labels, doubtful) = Default::default();
        let base = Base::new(settings);
        Self { base, held, has_passed_any: false, number, previous, labels, doubtful }
    }

    pub fn push(&mut self, draft: Draft, notes: &mut Notes) {
        if let Some(held) = self.held.take() {
            self.pass(held, cells(&draft), notes);
        }
        self.held = Some(draft);
    }

    /// `last_size` is the latest that the text states. It binds a lone board before it too.
    pub fn finish(&mut self, last_size: Option<usize>, notes: &mut Notes) {
        if let Some(mut held) = self.held.take() {
            if !self.has_passed_any && held.size.is_none() {
                held.size = last_size;
            }
            self.pass(held, &[], notes);
        }
        self.release(notes);
        self.base.finish(notes);
    }

    fn pass(&mut self, mut draft: Draft, next: &[Cell], notes: &mut Notes) {
        self.has_passed_any = true;
        self.drop_numbering(&mut draft, next, notes);
        self.refuse_if_cut_short(&mut draft);
        let fits = draft.size.is_some() && !has_other_length(&draft) && !matches!(draft.body, Body::Damaged(_));
        if fits && self.labels.len() < MOST_LABELS && !self.labels.contains(&draft.label) {
            self.labels.push(draft.label);
        }
        let must_wait = self.labels.is_empty() && (!self.doubtful.is_empty() || self.is_statistic(&draft));
        if must_wait && self.doubtful.len() < MOST_WAITING {
            return self.doubtful.push(draft);
        }
        self.release(notes);
        self.hand_on(draft, notes);
    }

    fn is_statistic(&self, draft: &Draft) -> bool {
        has_other_length(draft) && draft.label.role == Role::Other && !self.labels.contains(&draft.label)
    }

    fn release(&mut self, notes: &mut Notes) {
        std::mem::take(&mut self.doubtful).into_iter().for_each(|draft| self.hand_on(draft, notes));
    }

    fn hand_on(&mut self, draft: Draft, notes: &mut Notes) {
        if !self.labels.is_empty() && self.is_statistic(&draft) {
            notes.add(Guess::Statistic, draft.line);
        } else {
            self.base.push(draft, notes);
        }
    }

    /// One list does not show a numbering: it may as well have an entry too many.
    fn drop_numbering(&mut self, draft: &mut Draft, next: &[Cell], notes: &mut Notes) {
        let Body::List(List { row, is_downward: false, .. }) = &mut draft.body else { return };
        let Some((&Cell::Number(first), rest)) = row.cells.split_first() else { return };
        let follows = |number: u32| {
            number == first + 1
                || (number > first && next.len() == row.len() && is_permutation(&next[1..]) && is_permutation(rest))
        };
        let starts = first <= 1 && next.len() > 2 && next[0].number().is_some_and(follows);
        if !starts && self.number.is_none_or(|number| first <= number) {
            return;
        }
        match draft.size {
            Some(n) if n == rest.len() => {
                row.cells.remove(0);
                notes.add(Guess::Numbering, draft.line);
            }
            None if is_permutation(rest)
                && !is_permutation(&row.cells)
                && (!starts || (next.len() == row.len() && is_permutation(&next[1..]))) =>
            {
                let fault = fault!(draft.line, Ambiguous, "the list's first entry could be its number");
                draft.body = Body::Damaged(fault.settled_by(Setting::Size));
            }
            _ => return,
        }
        self.number = Some(first);
    }

    fn refuse_if_cut_short(&mut self, draft: &mut Draft) {
        let Some(List { row, is_downward: false, .. }) = list(draft).filter(|_| draft.size.is_none()) else { return };
        let (line, len) = (draft.line, row.len());
        let is_whole = || row.slip.is_some() || is_permutation(&row.cells) || (row.is_bracketed && len == 1);
        match self.previous.replace((line, draft.label, len)) {
            Some((last, label, before)) if line <= last + 1 && label == draft.label && len < before && !is_whole() => {
                self.previous = Some((line, label, before));
                let fault = fault!(
                    line,
                    CutShort,
                    "this list has {len} of the {before} numbers that the one before has; is the file cut short?"
                );
                draft.body = Body::Damaged(fault);
            }
            _ => {}
        }
    }
}
