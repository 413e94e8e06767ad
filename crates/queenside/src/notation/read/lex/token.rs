//! The kinds of token, and the kind of a word.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    /// A whole number, also as `3.0` or `3e0`. One past the type's range stops there, which is past every limit.
    Number(u32),
    /// A whole number below zero, without its sign.
    Negative(u32),
    Fraction,
    /// `null` or `None`.
    Nothing,
    Truth(bool),
    Square(Symbol),
    /// Several squares without gaps, such as `.Q..`.
    Squares,
    Word,
    Open(Bracket),
    Close(Bracket),
    Quote,
    Comma,
    Semicolon,
    Bar,
    /// `:`, `=` or an arrow, which tie a name to a value.
    Link,
    /// `<` or `>`.
    Angle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bracket {
    Round,
    Square,
    Curly,
}

/// What a square is drawn as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    Queen,
    Hash,
    /// `*` or `x`, which mean different things to different people.
    Mark,
    Dot,
    /// Empty squares too, but a line of one of these two may be a rule instead.
    Dash,
    Underscore,
}

impl Bracket {
    pub fn signs(self) -> [char; 2] {
        [['(', ')'], ['[', ']'], ['{', '}']][self as usize]
    }
}

impl Token {
    /// The kind of a run of characters that has no gap or punctuation.
    #[inline]
    pub fn of_word(word: &str) -> Self {
        let mut characters = word.chars();
        if let (Some(only), None) = (characters.next(), characters.next()) {
            return Self::of_square(only).or(only.to_digit(10).map(Self::Number)).unwrap_or(Self::Word);
        }
        let is = |name: &str| word.eq_ignore_ascii_case(name);
        match number(word) {
            Some(number) => number,
            None if is_squares(word) => Self::Squares,
            None if is("null") || is("none") => Self::Nothing,
            None if is("true") || is("false") => Self::Truth(is("true")),
            None => Self::Word,
        }
    }

    /// The token of a character that can be a square of a grid.
    #[inline]
    pub const fn of_square(character: char) -> Option<Self> {
        Some(Self::Square(match character {
            '0' => return Some(Self::Number(0)),
            '1' => return Some(Self::Number(1)),
            'Q' | 'q' | '♛' | '♕' | '👑' => Symbol::Queen,
            '#' => Symbol::Hash,
            '*' | 'x' | 'X' | '×' => Symbol::Mark,
            '.' | '·' | '•' | '∙' | '□' | '■' | '⬜' | '⬛' => Symbol::Dot,
            '-' => Symbol::Dash,
            '_' => Symbol::Underscore,
            _ => return None,
        }))
    }

    pub fn is_whole(self) -> bool {
        matches!(self, Self::Number(_) | Self::Negative(_))
    }

    /// Whether it stands between the entries of a row.
    pub fn is_separator(self) -> bool {
        matches!(self, Self::Comma | Self::Semicolon | Self::Bar | Self::Quote)
    }

    /// Whether it can be a name: `q`, `x1` and `Q_0` look like squares too.
    pub fn is_name(self) -> bool {
        matches!(self, Self::Word | Self::Squares | Self::Square(Symbol::Queen | Symbol::Mark))
    }
}

/// Whether a word is one of these, in any case.
pub(crate) fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// Whether each character can be a square.
pub(crate) fn is_squares(word: &str) -> bool {
    word.chars().all(|character| Token::of_square(character).is_some())
}

#[inline]
fn number(word: &str) -> Option<Token> {
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let (mut value, mut digits) = (0u32, 0);
    for byte in unsigned.bytes().take_while(u8::is_ascii_digit) {
        (value, digits) = (value.saturating_mul(10).saturating_add((byte - b'0').into()), digits + 1);
    }
    if digits == 0 {
        return None;
    } else if digits < unsigned.len() {
        let real: f64 = unsigned.parse().ok()?;
        if real.fract() != 0.0 {
            return Some(Token::Fraction);
        }
        value = real as u32;
    }
    Some(if unsigned.len() < word.len() && value > 0 { Token::Negative(value) } else { Token::Number(value) })
}
