//! A text that claims the reader's memory as it is read.
//!
//! The reader holds little but the board that it is at, so the claim is for the text since the last board. The figures
//! are the most that was measured over the reader's forms, and over texts that hold no board.

use std::cell::Cell;
use std::io::{self, Read};

use crate::memory::{claim, claim_small_pieces};

const PURPOSE: &str = "to read this text";

/// What the reader may take for the text since the last board.
#[derive(Clone, Copy, Default)]
pub struct Pending {
    bytes: usize,
    /// It makes a few small lists for each opening bracket.
    brackets: usize,
    is_in_word: bool,
}

impl Pending {
    fn add(&mut self, byte: u8) {
        let is_bracket = matches!(byte, b'[' | b'(' | b'{');
        let starts_word = byte.is_ascii_alphanumeric() && !self.is_in_word;
        self.bytes += match byte {
            _ if is_bracket => 600,
            b'0'..=b'9' if starts_word => 120,
            _ if starts_word => 240,
            b'0'..=b'9' | b' ' => 8,
            _ => 40,
        };
        self.brackets += usize::from(is_bracket);
        self.is_in_word = byte.is_ascii_alphanumeric();
    }
}

pub struct Input<'a> {
    pub rest: &'a [u8],
    /// Its owner clears it at each board.
    pub pending: &'a Cell<Pending>,
}

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.rest.read(buffer)?;
        let mut pending = self.pending.get();
        for &byte in &buffer[..len] {
            pending.add(byte);
        }
        self.pending.set(pending);
        claim(pending.bytes, PURPOSE).map_err(io::Error::other)?;
        claim_small_pieces(4 * pending.brackets, PURPOSE).map_err(io::Error::other)?;
        Ok(len)
    }
}
