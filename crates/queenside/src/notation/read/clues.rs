//! What a single line looks like: the tests by which `text` sorts it.

use super::row;
use crate::board::split_name;

/// The place of a bracket that opens board data, and the word before it.
pub(super) fn find_bracket(text: &str) -> Option<(&str, usize)> {
    let follows_label = |at: usize| text[..at].trim_end().chars().next_back().is_none_or(|last| ":=".contains(last));
    let round = memchr::memchr2(b'(', b'{', text.as_bytes()).filter(|&at| follows_label(at));
    let mut squares = memchr::memchr_iter(b'[', text.as_bytes()).take(4);
    let at =
        round.into_iter().chain(squares.by_ref()).filter(|&at| opens_data(&text[at..], follows_label(at))).min()?;
    let before = text[..at].split(['=', ':']).next().unwrap_or_default();
    Some((before.split_whitespace().rfind(|word| *word != "be").unwrap_or_default(), at))
}

fn opens_data(text: &str, is_expected: bool) -> bool {
    let inside = text.trim_start_matches(['[', '(', '{', ' ', '\t']);
    let first_word = inside.split([',', ' ', ']', ')', '}']).next().unwrap_or_default();
    let is_boxed_square = text.starts_with('[')
        && text.chars().nth(2) == Some(']')
        && text.ends_with(']')
        && text.matches('[').count() > 2
        && !text.contains(',');
    let is_list = inside.split([']', ')']).next().is_some_and(|list| list.trim().contains([',', ' ']));
    match inside.chars().next() {
        _ if is_boxed_square => false,
        None | Some('"' | '\'' | '|') => true,
        Some(']' | '}') => is_expected && !text.starts_with("[]="),
        _ if text.starts_with('{') && inside.contains(':') => true,
        _ => {
            (row::token(first_word).is_some()
                || is_squares(first_word)
                || row::number(first_word.trim_end_matches('.')).is_some()
                || first_word.starts_with("np."))
                && (is_expected || is_list)
        }
    }
}

pub(super) fn is_comment(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with(['%', '$']) || text.starts_with("//") || (text.starts_with('#') && is_title(text))
}

/// A line of a frame, or of the letters of the files.
pub(super) fn is_frame(text: &str) -> bool {
    let is_corner = |character: char| "+=:~".contains(character) || ('\u{2500}'..='\u{259f}').contains(&character);
    if text.starts_with(|first: char| first.is_ascii_digit()) {
        return false;
    }
    let is_box = text.chars().all(|character| is_corner(character) || " -_|".contains(character));
    let letters = || text.bytes().filter(|byte| !b" \t,;|\"".contains(byte)).map(|byte| byte.to_ascii_lowercase());
    (is_box && (text.contains(is_corner) || text.contains("|--")))
        || (letters().next().is_some()
            && letters().count() <= 26
            && letters().zip(b'a'..).all(|(found, file)| found == file))
}

/// Whether a line has words, and is not a list with a slip in it.
pub(super) fn is_title(text: &str) -> bool {
    let words = || text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    let numbers = words().filter(|word| row::number(word).is_some()).count();
    let letters = text.chars().filter(|letter| letter.is_alphabetic() && !"QqXx".contains(*letter)).count();
    let is_list = numbers >= 3 && numbers + 1 >= words().count() && !is_thousands(text);
    let is_date_or_time = words().count() <= 2 && text.starts_with(char::is_numeric) && text.contains([':', '/', '-']);
    // Squares of a letter that we do not know, such as `o`.
    let mut others = text.chars().filter(|letter| letter.is_alphabetic() && !"QqXx".contains(*letter));
    let is_odd_row = letters >= 3
        && others.next().is_some_and(|first| others.all(|other| other == first))
        && !text.contains(char::is_numeric);
    let has_row = is_odd_row
        || words().any(|word| word.chars().filter(|square| ".·_".contains(*square)).count() > letters.max(3));
    (letters >= 2 && !is_list && !has_row)
        || is_date_or_time
        || text.starts_with("```")
        || (letters == 1 && numbers == 0 && !text.contains('.'))
}

/// What a program prints beside its boards: a result such as `True`, or a time such as `0.001`.
pub(super) fn is_stray_value(text: &str) -> bool {
    let is_time = text.split_once('.').is_some_and(|(whole, fraction)| {
        [whole, fraction].iter().all(|digits| digits.parse::<u128>().is_ok())
            && fraction.bytes().any(|digit| digit != b'0')
    });
    let header: Vec<_> =
        text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).map_while(split_name).collect();
    // Such as `q1,q2,q3`.
    let is_header = header.len() >= 3 && header.iter().zip(1..).all(|(&name, rank)| name == (header[0].0.max(2), rank));
    is_time || is_header || text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false")
}

/// The numbers at the start of a line, without the remark after them.
pub(super) fn leading_numbers(text: &str) -> &str {
    let end = text.find(|next: char| !next.is_ascii_digit() && !" \t,;-".contains(next)).unwrap_or(text.len());
    text[..end].rfind([' ', '\t', ',', ';']).map_or("", |gap| &text[..gap])
}

/// Drops a leading `1.` or `1)`.
pub(super) fn without_numbering(text: &str) -> &str {
    let rest = text.trim_start_matches(|character: char| character.is_ascii_digit());
    let data = rest.strip_prefix(". ").or(rest.strip_prefix(") "));
    data.filter(|data| rest.len() < text.len() && !data.contains(". ")).unwrap_or(text)
}

/// Whether a line ends in a number such as 39,029,188,884.
pub(super) fn is_thousands(text: &str) -> bool {
    let groups = || text.rsplit([' ', ':', '=']).next().unwrap_or_default().split(',').skip(1);
    groups().count() > 0 && groups().all(|group| group.len() == 3)
}

/// The size in `n = 8`, `letting n be 8`, `#const n=8.` or `Size: 8`.
pub(super) fn declared_size(text: &str) -> Option<row::Token> {
    let is_filler = |word: &&str| matches!(*word, "" | "letting" | "#const" | "int" | "be");
    let text = text.split(['%', '$']).next()?.trim_end().trim_end_matches(['.', ';']);
    let words: Vec<&str> = text.split([' ', '\t', '=', ':']).filter(|word| !is_filler(word)).take(3).collect();
    let [name, size] = words[..] else { return None };
    (name.eq_ignore_ascii_case("n") || name.eq_ignore_ascii_case("size")).then(|| row::number(size))?
}

/// Whether a word is a row such as `.Q..`.
pub(super) fn is_squares(word: &str) -> bool {
    word.chars().nth(1).is_some() && word.chars().all(|square| ".Q#".contains(square))
}
