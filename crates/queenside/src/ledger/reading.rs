//! Reads one file's lines. Nothing is believed unless its checksum holds.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::header::{self, MAGIC, Seal};
use super::record::Record;
use crate::error::{failed, refuse};
use crate::{Job, Result};

/// Ends a torn line before more is written, so that it is not taken for damage later.
pub(super) const TORN: &str = " (torn)";

/// No line of ours comes near this.
const LONGEST_LINE: u64 = 4096;

pub(super) struct Contents {
    pub job: Job,
    pub records: Vec<Record>,
    pub damaged_lines: Vec<usize>,
    pub lines: usize,
    /// What has to be written before another line can be.
    pub ending: String,
}

/// Reads a ledger, which must be one of `expected` if that is given. `file` is its index in places.
pub(super) fn read(input: impl Read, path: &Path, file: usize, expected: Option<&Job>) -> Result<Contents> {
    let name = path.display();
    let mut input = BufReader::with_capacity(1 << 16, DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input));
    let mut next_line = |bytes: &mut Vec<u8>| {
        bytes.clear();
        input.by_ref().take(LONGEST_LINE).read_until(b'\n', bytes).map_err(failed(format_args!("cannot read {name}")))
    };
    let (mut bytes, mut lines) = (Vec::new(), 0);
    let job = loop {
        if next_line(&mut bytes)? == 0 {
            refuse!("cannot use {name}: it is empty, and so not a ledger; delete it to start one");
        }
        lines += 1;
        let text = String::from_utf8_lossy(&bytes);
        match tidy(&text) {
            "" => {}
            line => match header::read(line) {
                Ok(job) => break job,
                Err(cause) => refuse!("cannot use {name}: {cause}"),
            },
        }
    };
    if let Some(expected) = expected.filter(|&expected| *expected != job) {
        let other = if expected.to_string() == job.to_string() { "another puzzle".into() } else { job.to_string() };
        refuse!("cannot use {name}: it is a ledger of {other}, not of {expected}");
    }
    let (seal, mut is_ended) = (Seal::new(&job), bytes.ends_with(b"\n"));
    let mut contents = Contents { job, records: Vec::new(), damaged_lines: Vec::new(), lines, ending: String::new() };
    let mut last_is_sound = true;
    while next_line(&mut bytes)? > 0 {
        contents.lines += usize::from(is_ended);
        is_ended = bytes.ends_with(b"\n");
        last_is_sound = contents.add_line(tidy(&String::from_utf8_lossy(&bytes)), &seal, file, path)?;
        // A line without an end is the last, and may be one that is still being written.
        if !last_is_sound && is_ended {
            contents.damaged_lines.push(contents.lines);
        } else if !is_ended && bytes.len() < LONGEST_LINE as usize {
            break;
        }
    }
    if !is_ended {
        contents.ending = format!("{}\n", if last_is_sound { "" } else { TORN });
    }
    Ok(contents)
}

fn tidy(line: &str) -> &str {
    line.trim_matches(|character: char| character.is_whitespace() || character == '\u{feff}')
}

impl Contents {
    /// Says whether the line is sound.
    fn add_line(&mut self, line: &str, seal: &Seal, file: usize, path: &Path) -> Result<bool> {
        let place = format_args!("cannot use {}: line {}", path.display(), self.lines);
        if let Some(verified) = seal.verify(line) {
            match Record::parse(line, verified, (file, self.lines)).filter(|record| record.unit < self.job.units()) {
                Some(record) => self.records.push(record),
                None => refuse!("{place} is a kind of record that this program does not know; upgrade queenside"),
            }
            return Ok(true);
        }
        // `cat` puts a header in the middle, and straight after a torn line if there was one.
        let Some(at) = line.rfind(MAGIC).filter(|&at| header::is_intact(&line[at..])) else {
            return Ok(line.is_empty() || line.starts_with('#') || line.ends_with(TORN.trim_start()));
        };
        if line[at..] != seal.header() {
            refuse!("{place} starts the ledger of another job or version; cut the file in two there");
        }
        self.add_line(tidy(&line[..at]), seal, file, path).map(|_| true)
    }
}
