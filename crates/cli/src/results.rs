//! The marks that `check` and `grade` print.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write, stdout};

use crate::outcome::Outcome;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Text,
    Json,
    Csv,
}

impl Style {
    pub fn of(json: bool, csv: bool) -> Self {
        match (json, csv) {
            (true, _) => Self::Json,
            (_, true) => Self::Csv,
            _ => Self::Text,
        }
    }
}

/// Standard output, whose loss must not change the verdict.
pub struct Results {
    out: BufWriter<Stdout>,
    failure: Option<io::Error>,
}

impl Results {
    pub fn new() -> Self {
        Self { out: BufWriter::new(stdout()), failure: None }
    }

    pub fn say(&mut self, line: impl Display) {
        if self.failure.is_none() {
            self.failure = writeln!(self.out, "{line}").err();
        }
    }

    pub fn flush(&mut self) {
        self.failure = self.failure.take().or_else(|| self.out.flush().err());
    }

    pub fn finish(mut self) -> Outcome<()> {
        self.flush();
        match self.failure {
            Some(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(()),
        }
    }
}
