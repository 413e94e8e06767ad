//! What the text has said about the boards that follow.

use super::label::Label;

#[derive(Default)]
pub(super) struct Stated {
    /// From a statement such as `n = 8`. It lasts until the next.
    pub size: Option<usize>,
    /// From a title such as `Solutions for n = 8`, and whether a board has had it. The next title then ends it.
    pub passing_size: Option<(usize, bool)>,
    /// The label of data that has none of its own.
    pub title: Label,
    pub header: Option<Header>,
    /// The base of the file's language, for lists that fit either.
    pub usual_base: Option<u32>,
    /// Whether `letting` has been seen.
    pub is_essence: bool,
    /// A number alone before the first board, which may be meant for its size.
    pub caption: Option<u32>,
    /// The number in the latest label such as `Solution 2`, and whether a title has changed it since the last board.
    pub answer: Option<u32>,
    pub is_next_answer: bool,
    /// Whether a list without gaps has been seen.
    pub has_digits: bool,
    /// The line of a statement that describes a board even if no squares follow.
    pub empty_board: Option<usize>,
    /// The line of a title of our own that no board has followed yet.
    pub promise: Option<usize>,
}

/// A header such as `col,row`.
#[derive(Clone, Copy)]
pub(super) struct Header {
    pub line: usize,
    pub is_column_first: bool,
    /// The fields before and after those two.
    pub before: usize,
    pub after: usize,
}

impl Stated {
    /// `given` is the reader's own. A title does not stand against it.
    pub fn size(&self, given: Option<usize>) -> Option<usize> {
        self.passing_size.filter(|_| given.is_none()).map(|passing| passing.0).or(self.size).or(given)
    }

    pub fn pass_title(&mut self, label: Label) {
        self.title = label;
        self.passing_size.take_if(|passing| passing.1);
    }

    pub fn pass_board(&mut self) {
        self.passing_size = self.passing_size.map(|(size, _)| (size, true));
        (self.empty_board, self.promise, self.caption, self.is_next_answer) = (None, None, None, false);
    }
}
