//! The words before a piece of data, and what they say of it.

use super::lex::token::is_among;

/// Two labels are equal if their words are, whatever their case and numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Label {
    words: u64,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    /// No words, or the name of a row.
    #[default]
    None,
    /// `Solution 2`, `board`, `q`.
    Answer,
    /// `queens`, which may be an answer or a part of a puzzle.
    Queens,
    /// `init`, `fixed`.
    Given,
    Blocked,
    Diagonals,
    Other,
}

/// Words that say nothing of what is labelled.
const FILLERS: &[&str] =
    &["letting", "be", "is", "are", "at", "on", "for", "n", "found", "no", "number", "squares", "cells", "array", "d"];

const ROLES: &[(Role, &[&str])] = &[
    (Role::Queens, &["queens"]),
    (Role::Answer, &["solution", "solutions", "sol", "board", "boards", "answer", "answers", "placement", "result"]),
    (Role::Answer, &["queen", "q", "qs", "x", "columns", "cols", "positions", "state", "value", "fen"]),
    (Role::Given, &["init", "fixed", "given", "givens"]),
    (Role::Blocked, &["blocks", "blocked", "forbidden"]),
    (Role::Diagonals, &["diags", "diagonals"]),
];

impl Label {
    /// The last word that matters gives the role.
    pub fn of(text: &str) -> Self {
        let words = text.split(|next: char| !next.is_alphabetic());
        let (mut hash, mut count, mut last) = (0u64, 0, "");
        for word in words.filter(|word| !word.is_empty() && !is_among(word, FILLERS)) {
            let bytes = word.bytes().map(|byte| byte.to_ascii_lowercase());
            hash = bytes.fold(hash, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
            (count, last) = (count + 1, word);
        }
        if count == 0 || (count == 1 && is_among(last, &["row", "rank"])) {
            return Self::default();
        }
        let role = match ROLES.iter().find(|(_, words)| is_among(last, words)) {
            // As in "Solutions with blocked squares".
            Some((Role::Blocked | Role::Diagonals, _)) if count > 2 => Role::Other,
            Some(&(role, _)) => role,
            None => Role::Other,
        };
        Self { words: hash, role }
    }

    pub fn is_none(self) -> bool {
        self.role == Role::None
    }

    /// Whether it says that a board follows.
    pub fn names_board(self) -> bool {
        matches!(self.role, Role::Answer | Role::Queens | Role::Given)
    }

    pub fn or(self, other: Self) -> Self {
        if self.is_none() { other } else { self }
    }
}
