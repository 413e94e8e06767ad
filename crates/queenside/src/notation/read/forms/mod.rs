//! The forms in which boards are written: one file each, and the table that gives their order.
//!
//! A form is offered lines of tokens, a value in brackets, or a table of rows, as it wishes. It reads what it is
//! offered exactly, or declines and leaves it as it was. What is surely its own but damaged, it takes and fails.
//! To add one, write its file and put it in the table. It must decline in a time that its line bounds, or reading
//! is no longer linear.

mod algebraic;
mod assignments;
mod chequered;
mod column;
mod digits;
mod facts;
mod fen;
mod flat;
mod grid;
mod list;
mod pairs;
mod parameters;
mod sat;
mod smt;
mod xcsp;

use std::fmt;
use std::str::FromStr;

use super::fault::Fault;
use super::found::Found;
use super::lex::text::Text;
use super::syntax::value::{Place, Value};
use super::table::Table;
use crate::error::{Error, refuse};

/// Whether the form took what it was offered.
pub(super) type Step = Result<bool, Fault>;

/// A form in which boards are written, by its name: `"grid".parse::<Form>()`.
#[derive(Clone, Copy)]
pub struct Form {
    name: &'static str,
    /// Starts at the text's current line, and moves past the lines that it takes.
    pub(super) lines: Option<fn(&mut Text, &mut Found) -> Step>,
    pub(super) value: Option<fn(&Value, Place, &mut Found) -> Step>,
    pub(super) rows: Option<fn(&mut Table, &mut Found) -> Step>,
}

impl Form {
    /// Every form, in the order in which they are tried.
    pub const ALL: &[Self] = &[
        xcsp::FORM,
        sat::FORM,
        smt::FORM,
        facts::FORM,
        fen::FORM,
        algebraic::FORM,
        parameters::FORM,
        digits::FORM,
        column::FORM,
        pairs::FORM,
        assignments::FORM,
        chequered::FORM,
        flat::FORM,
        grid::FORM,
        list::FORM,
    ];

    const fn named(name: &'static str) -> Self {
        Self { name, lines: None, value: None, rows: None }
    }

    /// The name that [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        self.name
    }
}

impl PartialEq for Form {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Form {}

impl fmt::Debug for Form {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Form").field(&self.name).finish()
    }
}

impl fmt::Display for Form {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name)
    }
}

impl FromStr for Form {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match Self::ALL.iter().find(|form| form.name.eq_ignore_ascii_case(name)) {
            Some(&form) => Ok(form),
            None => {
                let names = Vec::from_iter(Self::ALL.iter().map(|form| form.name));
                refuse!("there is no form {name:?}: choose from {}", names.join(", "))
            }
        }
    }
}
