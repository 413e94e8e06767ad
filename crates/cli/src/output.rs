//! Boards that go out: the choice of format, for `list`, `solve` and `show` alike.

use std::io::{IsTerminal, Write, stdout};
use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use clap::Args;
use clap::builder::PossibleValuesParser;
use queenside::{Format, Writer};

use crate::destination::Destination;
use crate::input::is_standard;
use crate::outcome::{Failure, Outcome};
use crate::watch::Watch;

const PNG: &str = "png";

/// Past this size a grid is too wide to read.
const LARGEST_DRAWN: usize = 64;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// How to write boards [default: by the output's extension, else board, or lines past N = 64]
    #[arg(long, short, value_parser = PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name()).chain([PNG])))]
    format: Option<String>,

    /// The same as --format jsonl
    #[arg(long, conflicts_with = "format")]
    json: bool,

    /// Write columns counted from 1
    #[arg(long)]
    one_based: bool,

    /// Write to a file, which is replaced only on success
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// An open output. Nothing of a file or a picture is seen before [`Boards::finish`].
pub struct Boards {
    pub writer: Writer<Destination>,
    is_png: bool,
}

impl Output {
    /// Opens the output for boards of side `n`. The first `hold` bytes are kept back.
    pub fn open(&self, n: usize, needs_grid: bool, hold: usize, watch: &Watch) -> Outcome<Boards> {
        let path = self.output.as_deref().filter(|path| !is_standard(path));
        let chosen = self.chosen()?;
        let is_png = chosen.as_deref() == Some(PNG);
        let format = match chosen {
            _ if is_png => Format::Svg,
            Some(name) => name.parse()?,
            None if n <= LARGEST_DRAWN || needs_grid => Format::Board,
            None => Format::Lines,
        };
        format.check_size(n)?;
        if is_png && path.is_none() && stdout().is_terminal() {
            return Err(Failure::bad_input("a PNG is not for a terminal: add --output FILE.png"));
        }
        let destination = Destination::open(path, watch)?.holding(if is_png { usize::MAX } else { hold });
        let colour = path.is_none() && AutoStream::choice(&stdout()) != ColorChoice::Never;
        Ok(Boards { writer: Writer::new(destination, format).one_based(self.one_based).colour(colour), is_png })
    }

    pub fn is_one_based(&self) -> bool {
        self.one_based
    }

    fn chosen(&self) -> Outcome<Option<String>> {
        if self.format.is_some() || self.json {
            return Ok(Some(self.format.clone().unwrap_or(Format::Jsonl.to_string())));
        }
        let extension = self.output.as_ref().and_then(|path| Some(path.extension()?.to_str()?.to_lowercase()));
        Ok(match extension.as_deref() {
            Some("ndjson") => Some(Format::Jsonl.to_string()),
            Some(other @ ("jpg" | "jpeg" | "gif" | "webp" | "bmp" | "pdf" | "xlsx")) => {
                return Err(Failure::bad_input(format!(
                    "there is no {other} format: use .png, .svg or .csv, or give --format"
                )));
            }
            _ => extension.filter(|name| name == PNG || name.parse::<Format>().is_ok()),
        })
    }
}

impl Boards {
    pub fn finish(self) -> Outcome<()> {
        let mut destination = self.writer.finish()?;
        if self.is_png {
            let png = queenside_pictures::png(&destination.take_held())?;
            destination.write_all(&png)?;
        }
        destination.commit()
    }
}
