//! Cuts the input into lines of text, however it was saved.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::Result;
use crate::error::{failed, malformed};

/// Room for a list of `MAX_BOARD_SIZE` columns.
const LONGEST_LINE: usize = 1 << 30;

const ESCAPE: u8 = 0x1b;

pub(super) struct Lines<'a> {
    input: BufReader<DecodeReaderBytes<&'a mut dyn Read, Vec<u8>>>,
    /// The latest line's number, from 1.
    pub number: usize,
    after_return: bool,
}

impl<'a> Lines<'a> {
    /// A byte order mark selects UTF-16, which PowerShell writes.
    pub fn new(input: &'a mut dyn Read) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self { input: BufReader::with_capacity(1 << 16, decoded), number: 0, after_return: false }
    }

    /// Replaces `line` with the next, and says whether there was one.
    pub fn next(&mut self, line: &mut String) -> Result<bool> {
        let mut bytes = std::mem::take(line).into_bytes();
        bytes.clear();
        loop {
            let chunk = match self.input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                chunk => chunk.map_err(failed("cannot read"))?,
            };
            if chunk.is_empty() && bytes.is_empty() {
                return Ok(false);
            }
            let start = usize::from(std::mem::take(&mut self.after_return) && chunk.first() == Some(&b'\n'));
            let end = memchr::memchr3(b'\n', b'\r', 0, &chunk[start..]).map(|len| start + len);
            bytes.extend_from_slice(&chunk[start..end.unwrap_or(chunk.len())]);
            let (ending, used) = (end.map(|end| chunk[end]), end.map_or(chunk.len(), |end| end + 1));
            self.input.consume(used);
            if ending == Some(0) {
                malformed!(self.number + 1, "this is binary data, not text; save the board as UTF-8");
            } else if bytes.len() > LONGEST_LINE {
                malformed!(self.number + 1, "the line is longer than the limit of 1 GiB");
            } else if ending.is_some() || used == 0 {
                self.after_return = ending == Some(b'\r');
                break;
            }
        }
        self.number += 1;
        let is_plain = bytes.iter().fold(true, |plain, byte| plain & (b' '..=b'~').contains(byte));
        // What is not UTF-8 is taken for a Windows code page, where the middle dot has its Latin-1 place.
        *line =
            String::from_utf8(bytes).unwrap_or_else(|error| error.as_bytes().iter().copied().map(char::from).collect());
        if !is_plain {
            *line = self.tidied(line)?;
        }
        Ok(true)
    }

    /// Drops colours and invisible characters, and makes typeset ones plain.
    fn tidied(&self, line: &str) -> Result<String> {
        let (mut tidy, mut characters) = (String::new(), line.chars());
        while let Some(character) = characters.next() {
            match character {
                _ if character == ESCAPE.into() => drop(characters.find(char::is_ascii_alphabetic)),
                '\u{feff}' | '\u{fe0e}' | '\u{fe0f}' | '\u{200b}' | '\u{1a}' => {}
                '\t' => tidy.push('\t'),
                '−' | '–' | '—' => tidy.push('-'),
                '“' | '”' | '‘' | '’' => tidy.push('"'),
                '│' | '┃' | '║' => tidy.push('|'),
                _ if character.is_whitespace() => tidy.push(' '),
                _ if character.is_ascii_control() => malformed!(self.number, "this is binary data, not text"),
                _ => tidy.push(character),
            }
        }
        Ok(tidy)
    }
}
