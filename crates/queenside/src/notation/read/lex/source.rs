//! Cuts the input into lines of text, however it was saved.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::error::{Result, failed, malformed};

/// Room for a list of `MAX_BOARD_SIZE` columns.
const LONGEST_LINE: usize = 1 << 30;

const CHUNK: usize = 1 << 16;

pub(super) struct Source<'a> {
    input: BufReader<DecodeReaderBytes<Box<dyn Read + 'a>, Vec<u8>>>,
    /// The latest line's number, from 1.
    pub number: usize,
    after_return: bool,
}

impl<'a> Source<'a> {
    /// A byte order mark selects UTF-16, which PowerShell writes.
    pub fn new(input: Box<dyn Read + 'a>) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self { input: BufReader::with_capacity(CHUNK, decoded), number: 0, after_return: false }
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
            let end = memchr::memchr2(b'\n', b'\r', &chunk[start..]).map(|len| start + len);
            bytes.extend_from_slice(&chunk[start..end.unwrap_or(chunk.len())]);
            // Binary data need have no line ends to wait for.
            let is_over = end.is_some() || chunk.is_empty() || (bytes.len() > CHUNK && chunk.contains(&0));
            self.after_return = end.is_some_and(|end| chunk[end] == b'\r');
            let used = end.map_or(chunk.len(), |end| end + 1);
            self.input.consume(used);
            if bytes.len() > LONGEST_LINE {
                malformed!(self.number + 1, "the line is longer than the limit of 1 GiB");
            } else if is_over {
                break;
            }
        }
        self.number += 1;
        // What is not UTF-8 is taken for a Windows code page, where the middle dot has its Latin-1 place.
        *line =
            String::from_utf8(bytes).unwrap_or_else(|error| error.as_bytes().iter().copied().map(char::from).collect());
        Ok(true)
    }
}
