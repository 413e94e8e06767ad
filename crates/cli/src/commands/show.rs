//! `queens show`

use std::path::PathBuf;

use clap::Args;
use queenside::{Format, MAX_BOARD_SIZE};

use crate::arguments::whole_number;
use crate::input::{self, Reading};
use crate::outcome::{Outcome, Status};
use crate::output::Output;
use crate::watch::Watch;

/// Output is kept back up to here, so that a fault in a file of ordinary length prints nothing.
const HELD: usize = 16 << 20;

#[derive(Args)]
#[command(after_help = "Examples:\n  echo 1 3 0 2 | queens show\n  queens show answer.json --output answer.png")]
pub struct Show {
    /// Boards in any format; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// The size of boards that are written as squares, without one
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| whole_number(text, "a size", 0..=MAX_BOARD_SIZE))]
    size: Option<usize>,

    #[command(flatten)]
    output: Output,

    #[command(flatten)]
    reading: Reading,
}

impl Show {
    pub fn run(self, watch: &Watch) -> Outcome {
        let (reader, mut opened) = (self.reading.reader(self.size).expect_solutions(), None);
        let read = input::read(&self.file, |input| {
            let notes = reader.read(input, |board, _| {
                // The first board settles the default format.
                let needs_grid = || Format::Lines.check_board(&board).is_err();
                match opened.get_or_insert_with(|| self.output.open(board.size(), needs_grid(), HELD, watch)) {
                    Ok(boards) => boards.writer.write_board(&board),
                    Err(_) => Err(queenside::Error::Cancelled),
                }
            })?;
            Ok(((), notes))
        });
        let boards = opened.transpose()?;
        read?;
        boards.ok_or_else(|| input::no_board(&self.file))?.finish()?;
        Ok(Status::Done)
    }
}
