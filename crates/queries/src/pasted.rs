//! Reads the board that someone pastes. The page has no flags with which to settle a guess, so that is done here.

use queenside::{Board, Error, Guess, MAX_COUNT_SIZE, Marks, Note, Reader, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::json;
use crate::request::Size;

#[derive(Deserialize)]
pub struct Text {
    text: String,
    /// The size on the screen, for a text that states none.
    n: Option<Size>,
}

/// The first two boards of a text.
struct Reading {
    boards: Result<Vec<Board>>,
    notes: Vec<Note>,
}

impl Reading {
    fn new(reader: &Reader, text: &str) -> Self {
        let mut entries = reader.entries(text.as_bytes());
        let boards = entries.by_ref().take(2).map(|entry| Ok::<_, Error>(entry?.board?)).collect();
        Self { boards, notes: entries.notes().to_vec() }
    }

    fn has_a_queen_a_row(&self) -> bool {
        let columns = self.boards.as_ref().ok().and_then(|boards| boards.first()?.columns());
        columns.is_some_and(|mut columns| columns.all(|column| column.is_some()))
    }
}

fn likeliest(Text { text, n }: &Text) -> Reading {
    let plain = Reading::new(&Reader::new(), text);
    let better = |note: &Note| match (note.guess, n) {
        (Guess::Smallest(smallest), Some(Size(n))) if smallest <= *n => {
            Some(Reading::new(&Reader::new().size(*n), text)).filter(|reading| reading.boards.is_ok())
        }
        (Guess::Marks(Marks::Blocked), _) => {
            Some(Reading::new(&Reader::new().expect_solutions(), text)).filter(Reading::has_a_queen_a_row)
        }
        _ => None,
    };
    plain.notes.iter().find_map(better).unwrap_or(plain)
}

/// Text that holds no board is an answer too, and no fault of the request.
pub fn read(text: Text) -> Value {
    let Reading { boards, notes } = likeliest(&text);
    let notes = Vec::from_iter(notes.iter().map(Note::to_string));
    let (board, notes) = match boards.as_deref() {
        Err(error) => (None, vec![error.to_string()]),
        Ok([]) => (None, [vec!["the text holds no board in a form that we read".into()], notes].concat()),
        Ok([board, ..]) if Size::of(board.size()).is_err() => {
            (None, vec![format!("the board has size {}, but the page takes 1 to {MAX_COUNT_SIZE}", board.size())])
        }
        Ok([board]) => (Some(board), notes),
        Ok([board, ..]) => (Some(board), vec!["the text holds several boards, and this is the first".into()]),
    };
    json!({"board": board.map(json::board), "notes": notes})
}
