//! A line of tokens, and a stretch of one. Forms match the tokens as slices.

use std::ops::Range;

use super::token::{Token, is_among};

#[derive(Default)]
pub(crate) struct Line {
    /// From 1.
    pub number: usize,
    pub(super) text: String,
    pub(super) tokens: Vec<Token>,
    /// Where each token starts in `text`, and then where the comment does.
    pub(super) starts: Vec<u32>,
    pub has_comment: bool,
    /// The characters that no text has.
    pub controls: usize,
    pub has_tabs: bool,
    /// These let most forms decline most lines at a glance.
    pub has_words: bool,
    pub has_brackets: bool,
    pub has_links: bool,
    pub has_separators: bool,
}

impl Line {
    pub(super) fn clear_tokens(&mut self) {
        self.tokens.clear();
        self.starts.clear();
        (self.has_comment, self.has_words, self.has_brackets, self.has_links) = (false, false, false, false);
        (self.controls, self.has_separators, self.has_tabs) = (0, false, false);
    }

    #[inline]
    pub(super) fn push(&mut self, token: Token, start: usize) {
        match token {
            Token::Word | Token::Fraction | Token::Angle => self.has_words = true,
            Token::Open(_) | Token::Close(_) => self.has_brackets = true,
            Token::Link => self.has_links = true,
            Token::Comma | Token::Semicolon | Token::Bar => self.has_separators = true,
            _ => {}
        }
        self.tokens.push(token);
        self.starts.push(start as u32);
    }

    #[inline]
    pub fn span(&self) -> Span<'_> {
        Span { line: self, first: 0, tokens: &self.tokens }
    }

    /// The text before the comment, with its margins.
    #[inline]
    pub fn text(&self) -> &str {
        &self.text[..self.starts[self.tokens.len()] as usize]
    }

    /// The comment that ends the line, without its sign.
    pub fn comment(&self) -> &str {
        let comment = &self.text[self.text().len()..];
        comment.strip_prefix('c').unwrap_or(comment.trim_start_matches(['%', '$', '#', '/']))
    }

    /// Whether it holds nothing but numbers, squares and what separates them.
    #[inline]
    pub fn is_bare(&self) -> bool {
        !(self.has_words || self.has_brackets || self.has_links)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Span<'a> {
    pub line: &'a Line,
    /// The place of the first token in the line.
    pub first: usize,
    pub tokens: &'a [Token],
}

impl<'a> Span<'a> {
    #[inline]
    pub fn len(self) -> usize {
        self.tokens.len()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.tokens.is_empty()
    }

    /// Whether the line has a comment and nothing else.
    #[inline]
    pub fn is_comment(self) -> bool {
        self.line.tokens.is_empty() && self.line.has_comment
    }

    pub fn number(self) -> usize {
        self.line.number
    }

    #[inline]
    pub fn get(self, index: usize) -> Option<Token> {
        self.tokens.get(index).copied()
    }

    #[inline]
    pub fn part(self, range: Range<usize>) -> Self {
        Self { line: self.line, first: self.first + range.start, tokens: &self.tokens[range] }
    }

    /// All from this token on.
    #[inline]
    pub fn from(self, index: usize) -> Self {
        self.part(index.min(self.len())..self.len())
    }

    #[inline]
    pub fn text(self) -> &'a str {
        let start = |index: usize| self.line.starts[self.first + index] as usize;
        self.line.text[start(0)..start(self.len())].trim_ascii_end()
    }

    /// The text of one token; empty past the end.
    #[inline]
    pub fn word(self, index: usize) -> &'a str {
        if index < self.len() { self.part(index..index + 1).text() } else { "" }
    }

    pub fn words(self) -> impl DoubleEndedIterator<Item = &'a str> {
        (0..self.len()).map(move |index| self.word(index))
    }

    /// Whether a token is one of these words, in any case.
    pub fn is(self, index: usize, words: &[&str]) -> bool {
        is_among(self.word(index), words)
    }

    /// The spaces and tabs before a token, or with `len()` those after the last.
    pub fn gap(self, index: usize) -> &'a str {
        let before = &self.line.text[..self.line.starts[self.first + index] as usize];
        &before[before.trim_ascii_end().len()..]
    }

    pub fn find(self, test: impl Fn(Token) -> bool) -> Option<usize> {
        self.tokens.iter().position(|&token| test(token))
    }

    pub fn count(self, test: impl Fn(Token) -> bool) -> usize {
        self.tokens.iter().filter(|&&token| test(token)).count()
    }

    /// The label, which ends with the last link, and what follows it.
    #[inline]
    pub fn split_label(self) -> (Self, Self) {
        let link = if self.line.has_links { self.tokens.iter().rposition(|&token| token == Token::Link) } else { None };
        let start = link.map_or(0, |link| link + 1);
        (self.part(0..start), self.from(start))
    }
}
