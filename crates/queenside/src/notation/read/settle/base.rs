//! Makes boards of drafts, once it is known whether the file's lists count from 0 or from 1.
//!
//! The first lists vote, so that one faulty board does not make all the others wrong.

use super::answers::Answers;
use super::{Body, Draft, List, MOST_WAITING};
use crate::board::{Board, MAX_BOARD_SIZE};
use crate::notation::read::Reader;
use crate::notation::read::entries::Entry;
use crate::notation::read::fault::{Fault, Setting, fault};
use crate::notation::read::label::Role;
use crate::notation::read::note::{Guess, Notes};
use crate::notation::read::row::Cell;

/// The votes of a peaceful board; any other has one.
const PEACEFUL_VOTES: usize = 3;
const WINNING_LEAD: usize = 2 * PEACEFUL_VOTES;

pub(crate) struct Base {
    pub answers: Answers,
    settings: Reader,
    base: Option<u32>,
    /// For each base, its votes and the first line that showed it.
    votes: [(usize, Option<usize>); 2],
    waiting: Vec<Draft>,
}

impl Base {
    pub fn new(settings: Reader) -> Self {
        let (answers, votes, waiting) = Default::default();
        Self { answers, base: settings.base, settings, votes, waiting }
    }

    pub fn push(&mut self, draft: Draft, notes: &mut Notes) {
        if self.base.is_some() || (self.waiting.is_empty() && needs_base(&draft).is_none()) {
            return self.hand_on(draft, notes);
        }
        if let Some(list) = needs_base(&draft).filter(|list| draft.size.is_none_or(|n| n == list.row.len()))
            && let Ok(Some((base, line))) = shown_base(list)
        {
            let is_peaceful = board_of(list, base).is_ok_and(|board| board.check().is_peaceful());
            let (votes, first) = &mut self.votes[base as usize];
            *votes += if is_peaceful { PEACEFUL_VOTES } else { 1 };
            first.get_or_insert(line);
        }
        self.waiting.push(draft);
        if self.votes[0].0.abs_diff(self.votes[1].0) >= WINNING_LEAD || self.waiting.len() >= MOST_WAITING {
            self.release(notes);
        }
    }

    pub fn finish(&mut self, notes: &mut Notes) {
        self.release(notes);
        self.answers.finish(notes);
    }

    fn release(&mut self, notes: &mut Notes) {
        let waiting = std::mem::take(&mut self.waiting);
        let rank = |base: &u32| (self.votes[*base as usize].0, std::cmp::Reverse(self.votes[*base as usize].1));
        self.base = self.base.or((0..2).filter(|base| rank(base).0 > 0).max_by_key(rank));
        let fits_either = |list: &&List| matches!(shown_base(list), Ok(None));
        if let Some(list) = waiting.iter().filter_map(needs_base).find(fits_either).filter(|_| self.base.is_none()) {
            self.base = list.usual_base.or(Some(0));
            if list.usual_base.is_none() {
                notes.add(Guess::FromZero, list.row.line);
            }
        }
        waiting.into_iter().for_each(|draft| self.hand_on(draft, notes));
    }

    fn hand_on(&mut self, draft: Draft, notes: &mut Notes) {
        let Draft { line, size, label, guise, is_next_answer, body } = draft;
        let wrong_size = |found: usize| {
            let stated = [size, self.settings.size].into_iter().flatten().find(|&stated| stated != found)?;
            Some(fault!(line, WrongSize, "the board's size is {found}, but {stated} is stated"))
        };
        let board = match body {
            Body::List(list) => {
                let misfit = wrong_size(list.row.len()).filter(|_| list.row.slip.is_none());
                // With a size, a list under a strange label could be told from the boards.
                let hint = (size.is_none() && label.role == Role::Other).then_some(Setting::Size);
                self.read_list(list, notes).map_err(|mut fault| {
                    fault.setting = fault.setting.or(hint);
                    misfit.unwrap_or(fault)
                })
            }
            Body::Squares(squares) => squares.into_board(size, &self.settings, notes),
            Body::Board(board) => Ok(board),
            Body::Damaged(fault) => Err(fault),
        };
        let board = board.and_then(|board| match wrong_size(board.size()) {
            Some(mut fault) => {
                fault.board = Some(board.into());
                Err(fault)
            }
            None => Ok(board),
        });
        self.answers.push(Entry { line, board }, guise, is_next_answer, notes);
    }

    fn read_list(&self, mut list: List, notes: &mut Notes) -> Result<Board, Fault> {
        let (n, cells) = (list.row.len(), &mut list.row.cells);
        let zeros = cells.iter().filter(|cell| matches!(cell, Cell::Number(0))).count();
        let zeros_may_be_empty = zeros >= 2 && !cells.iter().any(|cell| cell.is_empty_row());
        if zeros_may_be_empty && self.settings.base == Some(1) {
            cells.iter_mut().filter(|cell| **cell == Cell::Number(0)).for_each(|cell| *cell = Cell::Nothing);
            notes.add(Guess::ZerosAreEmpty, list.row.line);
        }
        let known = self.base.unwrap_or(0);
        if let Some((base, line)) = shown_base(&list)?.filter(|&(base, _)| base != known) {
            let value = base as usize * n;
            let fault = match self.votes[known as usize].1 {
                Some(shown) => fault!(
                    line,
                    OffBoard,
                    "this list holds {value}, but line {shown} counts from {known}; a file has one base"
                ),
                None if self.base.is_none() => return board_of(&list, base),
                None => fault!(line, OffBoard, "{value} is out of range in a list of {n} that counts from {known}"),
            };
            return Err(fault);
        }
        if zeros_may_be_empty
            && (3..n).contains(&zeros)
            && self.settings.base.is_none()
            && !self.settings.expects_solutions
        {
            notes.add(Guess::ZerosAreQueens, list.row.line);
        }
        board_of(&list, known)
    }
}

fn needs_base(draft: &Draft) -> Option<&List> {
    let Body::List(list) = &draft.body else { return None };
    list.row.cells.iter().any(|cell| cell.number().is_some()).then_some(list)
}

/// The base that a list shows, if it shows one, and the line where it does.
fn shown_base(list: &List) -> Result<Option<(u32, usize)>, Fault> {
    let (cells, n) = (&list.row.cells, list.row.len());
    if let Some(slip) = &list.row.slip {
        return Err(Fault::clone(slip));
    } else if n > MAX_BOARD_SIZE {
        return Err(fault!(list.row.line, PastLimit, "a board has at most {MAX_BOARD_SIZE} rows"));
    }
    let is_in_range = |cell: &Cell| cell.number().map_or(cell.is_empty_row(), |column| column as usize <= n);
    if let Some(entry) = cells.iter().position(|cell| !is_in_range(cell)) {
        let value = cells[entry].number().filter(|&value| value < u32::MAX);
        let (value, line) =
            (value.map_or(format!("entry {}", entry + 1), |value| value.to_string()), list.line_of(entry));
        return Err(fault!(line, OffBoard, "{value} is out of range: a list of {n} holds 0 to {}, or 1 to {n}", n - 1));
    }
    match [0, n as u32].map(|wanted| cells.iter().position(|cell| cell.number() == Some(wanted))) {
        [Some(zero), Some(last)] => {
            let line = list.line_of(zero.max(last));
            let fault = fault!(line, OffBoard, "the list holds both 0 and {n}, so it counts neither from 0 nor from 1");
            let has_more_zeros = cells[zero + 1..].contains(&Cell::Number(0));
            Err(if has_more_zeros { fault.settled_by(Setting::Base) } else { fault })
        }
        [Some(entry), None] => Ok(Some((0, list.line_of(entry)))),
        [None, Some(entry)] => Ok(Some((1, list.line_of(entry)))),
        [None, None] => Ok(None),
    }
}

fn board_of(list: &List, base: u32) -> Result<Board, Fault> {
    let columns = list.row.cells.iter().map(|cell| cell.number().map(|column| column - base));
    Board::from_columns(columns).map_err(|error| fault!(list.row.line, OffBoard, "{error}"))
}
