//! One line of numbers or squares, as tokens. Whether it is a list or a row of a grid is decided later.

/// A number, or one of the constants below, which are past every number.
pub(super) type Token = u32;

/// Stands for every number from here on, and for those below -1.
pub(super) const HUGE: Token = 1_000_000_000;
/// `-1`, `null` or `None`: an empty row in a list.
pub(super) const NO_QUEEN: Token = HUGE + 1;
pub(super) const QUEEN: Token = HUGE + 2;
pub(super) const BLOCKED: Token = HUGE + 3;
pub(super) const MARK: Token = HUGE + 4;
pub(super) const DOT: Token = HUGE + 5;
/// These three are empty squares too, but a line of one of them may be a rule or a gap instead.
pub(super) const DASH: Token = HUGE + 6;
pub(super) const UNDERSCORE: Token = HUGE + 7;
pub(super) const BLANK: Token = HUGE + 8;

pub(super) struct Row {
    pub tokens: Vec<Token>,
    pub line: usize,
}

fn symbol(character: char) -> Option<Token> {
    Some(match character {
        '0' => 0,
        '1' => 1,
        'Q' | 'q' | '♛' | '♕' | '👑' => QUEEN,
        '#' => BLOCKED,
        '*' | 'x' | 'X' | '×' => MARK,
        '.' | '·' | '•' | '∙' | '□' | '■' | '⬜' | '⬛' => DOT,
        '-' => DASH,
        '_' => UNDERSCORE,
        _ => return None,
    })
}

/// A whole number. Spreadsheets and NumPy may give it a fraction of zeros, or an exponent.
#[inline]
pub(super) fn number(word: &str) -> Option<Token> {
    let (mut value, mut digits) = (0u64, 0);
    for byte in word.bytes().take_while(u8::is_ascii_digit) {
        (value, digits) = ((10 * value + u64::from(byte - b'0')).min(HUGE.into()), digits + 1);
    }
    match &word.as_bytes()[digits..] {
        _ if digits == 0 => word
            .strip_prefix('-')
            .filter(|rest| !rest.starts_with('-'))
            .and_then(number)
            .map(|value| [0, NO_QUEEN, HUGE][value.min(2) as usize]),
        [] => Some(value as Token),
        [b'.', zeros @ ..] if !zeros.is_empty() && zeros.iter().all(|&byte| byte == b'0') => Some(value as Token),
        rest if rest.iter().any(|byte| byte.eq_ignore_ascii_case(&b'e')) => {
            word.parse::<f64>().ok().filter(|value| value.fract() == 0.0).map(|value| (value as Token).min(HUGE))
        }
        _ => None,
    }
}

/// A word that is one token.
#[inline]
pub(super) fn token(word: &str) -> Option<Token> {
    number(word).or_else(|| {
        let (mut characters, is) = (word.chars(), |name: &str| word.eq_ignore_ascii_case(name));
        match (characters.next(), characters.next()) {
            (None, _) => Some(BLANK),
            (Some(only), None) => symbol(only),
            _ if is("null") || is("none") => Some(NO_QUEEN),
            _ if is("true") || is("false") => Some(is("true").into()),
            _ => None,
        }
    })
}

/// The tokens of a line, or the first word that is none.
pub(super) fn tokens(text: &str) -> Result<Vec<Token>, &str> {
    let delimited = match ['|', ';', ',', '\t'].into_iter().find(|&delimiter| text.contains(delimiter)) {
        // With fewer bars, they stand around the squares and not between them.
        Some('|') if text.matches('|').count() > 2 => {
            let text = text.trim();
            let text = text.strip_prefix('|').unwrap_or(text);
            fields(text.strip_suffix('|').unwrap_or(text), '|')
        }
        Some('|') | None => None,
        Some(delimiter) => fields(text, delimiter),
    };
    delimited.map_or_else(|| words(text), Ok)
}

fn fields(text: &str, delimiter: char) -> Option<Vec<Token>> {
    let field = |field: &str| token(field.trim_matches([' ', '"', '\''])).filter(|_| !is_bit_string(field.trim()));
    text.split(delimiter).map(field).collect()
}

/// Whether a word can only be the squares of a row, and not a number.
fn is_bit_string(word: &str) -> bool {
    (word.len() > 9 || (word.len() > 1 && word.starts_with('0')))
        && word.bytes().all(|byte| matches!(byte, b'0' | b'1'))
}

fn words(text: &str) -> Result<Vec<Token>, &str> {
    let is_gap = |character| matches!(character, ' ' | '\t' | ',' | ';' | '|' | '"' | '\'');
    let words = || text.split(is_gap).filter(|word| !word.is_empty());
    let (is_alone, mut tokens) = (words().nth(1).is_none(), Vec::with_capacity(text.len().min(32)));
    for word in words() {
        // Alone, "1.00" and "-1" are more likely squares than a number.
        match token(word)
            .filter(|_| !(is_alone && (is_bit_string(word) || (word.starts_with("1.0") && word.len() < 20))))
        {
            Some(token) => tokens.push(token),
            None => {
                for character in word.chars() {
                    tokens.push(symbol(character).ok_or(word)?);
                }
            }
        }
    }
    Ok(tokens)
}

/// Whether the numbers count up from 0 or 1, as the labels of columns do.
pub(super) fn is_ruler(tokens: &[Token]) -> bool {
    let numbers = || tokens.iter().filter(|&&token| token != BLANK);
    numbers().count() >= 2 && (0..2).any(|first| numbers().zip(first..).all(|(&number, expected)| number == expected))
}
