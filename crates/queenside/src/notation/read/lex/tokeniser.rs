//! The one tokeniser. It takes out colour codes and comments, so that no form meets them.

use super::span::Line;
use super::token::{Bracket, Token};

const ESCAPE: char = '\x1b';
const BELL: char = '\x07';

/// A statement of ASP, and what spreadsheets put in a cell that has no value.
const NO_COMMENTS: [&str; 8] = ["#const", "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"];

/// The bytes at which a word may end.
const ENDS_WORD: [bool; 256] = {
    let (mut table, bytes, mut index) = ([false; 256], b" \t,;|:=()[]{}<>\"'%", 0);
    while index < bytes.len() {
        table[bytes[index] as usize] = true;
        index += 1;
    }
    table
};

/// The token of a byte that is a word by itself, where it can be nothing else.
const ALONE: [Option<Token>; 256] = {
    let (mut table, mut byte) = ([None; 256], 0u8);
    while byte < 128 {
        table[byte as usize] = match byte {
            b'#' => None,
            b'0'..=b'9' => Some(Token::Number((byte - b'0') as u32)),
            _ => Token::of_square(byte as char),
        };
        byte += 1;
    }
    table
};

#[derive(Default)]
pub(super) struct Tokeniser {
    /// What ends the block comment that is under way, and the line where it began.
    pub open_comment: Option<(&'static str, usize)>,
}

impl Tokeniser {
    /// Fills in the tokens of a line that has its text and number.
    pub fn cut(&mut self, line: &mut Line) {
        line.clear_tokens();
        if !line.text.bytes().fold(true, |plain, byte| plain & (b' '..=b'~').contains(&byte)) {
            tidy(line);
        }
        let may_comment = !draws_with_signs(&line.text);
        let (mut at, mut quote) = (self.leave_comment(line, 0, 0), None);
        while let Some(&byte) = line.text.as_bytes().get(at) {
            if byte == b' ' || byte == b'\t' {
                at += 1;
                continue;
            }
            if let Some((token, len)) = short_word(&line.text.as_bytes()[at..]) {
                line.push(token, at);
                at += len;
                continue;
            }
            if may_comment && quote.is_none() && matches!(byte, b'%' | b'$' | b'#' | b'/' | b'c') {
                if let Some(end) = opens_block(&line.text[at..]) {
                    self.open_comment = Some((end, line.number));
                    at = self.leave_comment(line, at, 2);
                    continue;
                } else if is_comment(&line.text[at..], line.tokens.is_empty())
                    && (byte != b'#' || !line.text[..at].ends_with(','))
                {
                    line.has_comment = true;
                    break;
                }
            }
            let (token, end) = next_token(&line.text, at, &mut quote);
            line.push(token, at);
            at = end;
        }
        line.starts.push(at as u32);
    }

    /// Blanks the block comment that is under way at `start`, if one is, and returns where the text goes on.
    fn leave_comment(&mut self, line: &mut Line, start: usize, opener: usize) -> usize {
        let Some((closer, _)) = self.open_comment else { return start };
        let end = line.text[start + opener..].find(closer).map(|len| start + opener + len + closer.len());
        if end.is_some() {
            self.open_comment = None;
        }
        let end = end.unwrap_or(line.text.len());
        line.text.replace_range(start..end, &" ".repeat(end - start));
        line.has_comment = true;
        end
    }
}

/// Most words of a large file are one square, a number or a bracket. Returns the token, and the bytes that it takes.
#[inline]
fn short_word(bytes: &[u8]) -> Option<(Token, usize)> {
    match *bytes {
        [b',', ..] => Some((Token::Comma, 1)),
        [only, b' ', ..] => Some((ALONE[only as usize]?, 2)),
        [only] | [only, b',', ..] => Some((ALONE[only as usize]?, 1)),
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9', b' ' | b',', ..] => {
            Some((Token::Number(u32::from(10 * (tens - b'0') + (ones - b'0'))), 2))
        }
        [b'[', ..] => Some((Token::Open(Bracket::Square), 1)),
        [b']', ..] => Some((Token::Close(Bracket::Square), 1)),
        [b'0'..=b'9', ..] => {
            let digits = bytes.iter().take(9).take_while(|byte| byte.is_ascii_digit());
            let (number, len) =
                digits.fold((0, 0), |(number, len), byte| (10 * number + u32::from(byte - b'0'), len + 1));
            matches!(bytes.get(len), Some(b' ' | b',' | b']' | b')')).then_some((Token::Number(number), len))
        }
        _ => None,
    }
}

/// The token at `start`, and its end. `quote` is the quotation mark that is open.
#[inline]
fn next_token(text: &str, start: usize, quote: &mut Option<u8>) -> (Token, usize) {
    let bytes = text.as_bytes();
    let token = match bytes[start] {
        b',' => Token::Comma,
        b';' => Token::Semicolon,
        b'|' => Token::Bar,
        b'=' if bytes.get(start + 1) == Some(&b'>') => return (Token::Link, start + 2),
        b':' | b'=' => Token::Link,
        b'<' | b'>' => Token::Angle,
        b'(' => Token::Open(Bracket::Round),
        b'[' => Token::Open(Bracket::Square),
        b'{' => Token::Open(Bracket::Curly),
        b')' => Token::Close(Bracket::Round),
        b']' => Token::Close(Bracket::Square),
        b'}' => Token::Close(Bracket::Curly),
        mark @ (b'"' | b'\'') if quote.is_none_or(|open| open == mark) => {
            *quote = quote.xor(Some(mark));
            Token::Quote
        }
        _ => {
            let end = word_end(bytes, start, *quote);
            if bytes.get(end) != Some(&b'>') {
                return (Token::of_word(&text[start..end]), end);
            }
            return match text[start..end].trim_end_matches('-') {
                "" => (Token::Link, end + 1),
                word => (Token::of_word(word), start + word.len()),
            };
        }
    };
    (token, start + 1)
}

#[inline]
fn word_end(bytes: &[u8], start: usize, quote: Option<u8>) -> usize {
    let ends = |at: usize| match (bytes[at], bytes[at - 1]) {
        (byte, _) if !ENDS_WORD[byte as usize] => false,
        (b'%', before) => !before.is_ascii_digit(),
        (b'"' | b'\'', b'\\') => false,
        // An apostrophe opens nothing.
        (mark @ (b'"' | b'\''), before) => {
            quote.map_or(mark == b'"' || !before.is_ascii_alphanumeric(), |open| open == mark)
        }
        _ => true,
    };
    (start + 1..bytes.len()).find(|&at| ends(at)).unwrap_or(bytes.len())
}

/// What ends the block comment that starts here. `%****` is a banner, and ends with its line.
fn opens_block(text: &str) -> Option<&'static str> {
    let is_clingo = text.starts_with("%*") && !text.starts_with("%**");
    if text.starts_with("/*") { Some("*/") } else { is_clingo.then_some("*%") }
}

fn is_comment(text: &str, starts_line: bool) -> bool {
    match text.as_bytes() {
        [b'%' | b'$', ..] | [b'/', b'/', ..] => true,
        // DIMACS, unless `c` names a value.
        [b'c'] | [b'c', b' ', ..] => starts_line && !text[1..].trim_start().starts_with([':', '[']) && !is_set(text),
        [b'#', b' ', ..] if is_numbered_list(&text[2..]) => false,
        [b'#', b'0'..=b'9', ..] | [b'#', b'x' | b'b', b'0'..=b'9', ..] => false,
        [b'#', ..] if !NO_COMMENTS.iter().any(|word| text.starts_with(word)) => {
            // A hash is also a blocked square, so words or a list must follow it.
            let rest = text.trim_start_matches('#').split('#').next().unwrap_or_default();
            let is_list = || rest.chars().all(|next| next.is_ascii_digit() || " \t,;-[]()".contains(next));
            rest.contains(|next: char| next.is_alphabetic() && Token::of_square(next).is_none())
                || (starts_line && is_list() && rest.contains(|next| ('2'..='9').contains(&next)))
        }
        _ => false,
    }
}

/// Whether a hash is followed by such as `2 [2, 0, 3, 1]`.
fn is_numbered_list(text: &str) -> bool {
    let rest = text.trim_start_matches(|digit: char| digit.is_ascii_digit());
    rest.len() < text.len() && rest.trim_start().starts_with(['[', '('])
}

/// Whether a line draws empty squares with a sign that would otherwise start a comment.
fn draws_with_signs(text: &str) -> bool {
    let is_sign = |next: char| next == '%' || next == '$';
    text.chars().all(|next| is_sign(next) || next == 'Q' || next == ' ')
        && text.contains('Q')
        && text.matches(is_sign).count() > 1
}

/// Whether the line is `c = ...`, and not a rule of equals signs.
fn is_set(text: &str) -> bool {
    text[1..].trim_start().strip_prefix('=').is_some_and(|value| !value.starts_with('='))
}

/// Drops colours and invisible characters, and makes typeset ones plain.
fn tidy(line: &mut Line) {
    let (mut tidy, mut characters) = (String::with_capacity(line.text.len()), line.text.chars());
    while let Some(character) = characters.next() {
        match character {
            // The title of a terminal's window.
            ESCAPE if characters.as_str().starts_with(']') => drop(characters.find(|&end| end == BELL || end == '\\')),
            ESCAPE => drop(characters.find(char::is_ascii_alphabetic)),
            '\u{feff}' | '\u{fe0e}' | '\u{fe0f}' | '\u{200b}' | '\u{1a}' => {}
            '\t' => {
                line.has_tabs = true;
                tidy.push('\t');
            }
            '−' | '–' | '—' => tidy.push('-'),
            '“' | '”' | '‘' | '’' => tidy.push('"'),
            '│' | '┃' | '║' => tidy.push('|'),
            '→' | '↦' => tidy.push_str("->"),
            // Full-width digits and punctuation.
            '\u{ff01}'..='\u{ff5e}' => tidy.extend(char::from_u32(u32::from(character) - 0xfee0)),
            _ if character.is_whitespace() => tidy.push(' '),
            _ if character.is_ascii_control() => {
                line.controls += 1;
                tidy.push(char::REPLACEMENT_CHARACTER);
            }
            _ => tidy.push(character),
        }
    }
    line.text = tidy;
}
