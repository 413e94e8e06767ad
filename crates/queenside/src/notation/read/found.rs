//! Where the forms put what they find. It keeps the findings in order, and what the text has stated so far.

use super::Reader;
use super::fault::{Fault, Setting, fault};
use super::forms::{Form, Step};
use super::label::Label;
use super::note::{Guess, Notes};
use super::row::Row;
use super::settle::context::Context;
use super::settle::{Body, Draft, Guise, List};
use super::squares::Squares;
use super::stated::Stated;
use super::statements::{Statements, Waits};
use super::table::Table;
use crate::board::Board;
use crate::notation::MAX_GRID_SIZE;

pub(super) struct Found {
    pub settings: Reader,
    pub notes: Notes,
    pub context: Context,
    pub stated: Stated,
    pub table: Table,
    pub statements: Statements,
    /// The form that is reading.
    form: Option<Form>,
    pub drafts: usize,
    /// The size of the latest board that showed one.
    pub last_size: usize,
    /// The line and label of the latest list.
    pub last_list: Option<(usize, Label)>,
}

impl Found {
    pub fn new(settings: Reader) -> Self {
        let (notes, stated, table, statements, form, drafts, last_size, last_list) = Default::default();
        let context = Context::new(settings.clone());
        Self { settings, notes, context, stated, table, statements, form, drafts, last_size, last_list }
    }

    /// Lets each form try, in the table's order but a forced one first, and says whether one took the offer.
    #[inline]
    pub fn offer(&mut self, mut read: impl FnMut(&Form, &mut Self) -> Step) -> bool {
        let (forced, outer) = (self.settings.form, self.form);
        let mut take = |form: &Form| {
            self.form = forced.and(Some(*form));
            read(form, self).map_err(|fault| self.fault(fault)) != Ok(false)
        };
        let is_taken = forced.iter().any(&mut take) || Form::ALL.iter().any(take);
        self.form = outer;
        is_taken
    }

    /// Whether the form that is reading was asked for, and so has no doubt to weigh.
    pub fn insists(&self) -> bool {
        self.form.is_some() && self.form == self.settings.form
    }

    pub fn size(&self) -> Option<usize> {
        self.stated.size(self.settings.size)
    }

    /// Whether the latest list had this label, which has words.
    pub fn labelled_last_list(&self, label: Label) -> bool {
        !label.is_none() && self.last_list.is_some_and(|(_, last)| last == label)
    }

    pub fn list(&mut self, mut list: List, guise: Guise) {
        let (line, label, len) = (list.row.line, list.row.label, list.row.len());
        list.usual_base = list.usual_base.or(self.stated.usual_base);
        self.draft(Body::List(list), line, label, guise);
        (self.last_size, self.last_list) = (len, Some((line, label)));
    }

    pub fn board(&mut self, board: Board, line: usize, guise: Guise) {
        let size = board.size();
        self.draft(Body::Board(board), line, Label::default(), guise);
        self.last_size = size;
    }

    /// Squares that are a whole board.
    pub fn squares(&mut self, squares: Squares) {
        let (line, size) = (squares.line, squares.size.unwrap_or(squares.given.len()));
        if self.size().or(squares.size).is_none()
            && self.stated.caption.is_some_and(|number| squares.may_be_of_size(number))
        {
            let fault = fault!(line, Ambiguous, "the number above these squares could be the board's size");
            return self.fault(fault.settled_by(Setting::Size));
        }
        self.draft(Body::Squares(squares.into()), line, Label::default(), Guise::Written);
        self.last_size = size;
    }

    /// Squares that may be a part of a board.
    pub fn part(&mut self, part: Squares, waits: Waits) {
        self.end_table();
        if let Some(fault) = self.foreign_form(part.line) {
            return self.fault(fault);
        } else if self.statements.is_next_board(&part) {
            self.end_statements();
        }
        self.statements.add(part, waits);
    }

    pub fn fault(&mut self, fault: Fault) {
        self.damaged(fault.line, fault);
    }

    /// A fault in a board that starts on `line`.
    pub fn damaged(&mut self, line: usize, fault: Fault) {
        self.draft(Body::Damaged(fault), line, Label::default(), Guise::Written);
    }

    /// Reports a line that was left out, although it could hold a board.
    pub fn skipped(&mut self, line: usize) {
        match self.settings.form {
            Some(form) => {
                self.fault(fault!(line, Unreadable, "this holds numbers or queens, but not as the form {form}"))
            }
            None => self.notes.add(Guess::Skipped, line),
        }
    }

    pub fn row(&mut self, mut row: Row) {
        row.blame_stray_square();
        let is_list = self.table.is_surely_list(&row);
        if is_list || self.table.is_ended_by(&row) {
            self.table.is_beside_lists |= is_list;
            self.end_table();
        }
        if !self.table.has_room_for(&row) && !is_list {
            self.table = std::mem::take(&mut self.table).emptied();
            let limit = format!("a grid has at most {MAX_GRID_SIZE} rows and columns");
            return self.fault(fault!(row.line, PastLimit, "{limit}; put empty lines between boards"));
        }
        if self.table.rows.is_empty() {
            self.table.is_beside_lists = self.last_list.is_some_and(|(line, _)| line + 1 >= row.line);
        }
        self.table.hold(row);
        if is_list {
            self.end_table();
        }
    }

    /// Offers the rows that are held to the forms.
    pub fn end_table(&mut self) {
        if !self.table.rows.is_empty() {
            let mut table = std::mem::take(&mut self.table);
            table.drop_rules_among_numbers();
            self.offer(|form, found| form.rows.map_or(Ok(false), |read| read(&mut table, found)));
            self.table = table.emptied();
        }
    }

    pub fn end_statements(&mut self) {
        self.end_table();
        if let Some(squares) = self.statements.take() {
            let form = self.form.take();
            self.squares(squares);
            self.form = form;
        }
    }

    /// An empty line, or the like.
    pub fn gap(&mut self) {
        self.end_table();
        if self.statements.waits() == Some(Waits::UntilGap) {
            self.end_statements();
        }
    }

    /// A line that is no data. Its `label` is that of the data below it.
    pub fn title(&mut self, label: Label) {
        self.gap();
        self.statements.pass_title();
        self.stated.pass_title(label);
    }

    fn draft(&mut self, body: Body, line: usize, label: Label, guise: Guise) {
        self.end_statements();
        let has_diagonals = matches!(&body, Body::Squares(squares) if squares.diagonals.line.is_some());
        let body = match self.foreign_form(line) {
            Some(fault) => Body::Damaged(fault),
            None if self.settings.first_diagonals.is_none() || has_diagonals => body,
            None if matches!(body, Body::Damaged(_)) => body,
            None => {
                Body::Damaged(fault!(line, Unreadable, "the first diagonals are asked for, but this board has none"))
            }
        };
        let draft = Draft {
            line,
            label: label.or(self.stated.title),
            size: self.size(),
            guise,
            is_next_answer: self.stated.is_next_answer,
            body,
        };
        self.stated.pass_board();
        self.drafts += 1;
        self.context.push(draft, &mut self.notes);
    }

    /// The fault of a board in another form than the one that is forced.
    fn foreign_form(&self, line: usize) -> Option<Fault> {
        let (form, forced) = self.form.zip(self.settings.form).filter(|(form, forced)| form != forced)?;
        Some(
            fault!(line, Unreadable, "this is in the form {form}, but {forced} is asked for").settled_by(Setting::Form),
        )
    }
}
