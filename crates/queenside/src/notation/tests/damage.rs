//! Seeded trials: text around a board changes nothing, and damage to one never passes in silence.

use super::*;

const FIXTURES: [&str; 3] = [
    include_str!("../../../tests/data/forms-solution.txt"),
    include_str!("../../../tests/data/forms-partial.txt"),
    include_str!("../../../tests/data/forms-blocked.txt"),
];

/// What no form gives a meaning, so that the result cannot be another board, well written.
const JUNK: [&str; 10] = ["?", "@", "~z", "é", "!", "&", "^", "\\", "zz", "\u{7}"];

const TITLES: [&str; 10] = [
    "Solution #",
    "=== Board # ===",
    "Answer: #",
    "#)",
    "Next one (#)",
    "[INFO] attempt # took 0.25 s",
    "Solving...",
    "-----------------------------------------------",
    "\x1b[1;32mFound after # steps:\x1b[0m",
    "2026-03-04 12:00:07",
];
const COMMENTS: [&str; 6] =
    ["% queen(#,1).", "# run # of 9", "// [#, 2] is attacked", "c restarts #", "$ n = #", "/* # */"];
const STATISTICS: [&str; 7] = [
    "Nodes: #",
    "Time: 0.0#s (user 0.01, system 0.00)",
    "Visits per depth: [1, 9, 40, #, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7]",
    "backtracks = 1,20#,117",
    "Conflicts by step: # 30 20 10 5 4 4 4 4 4 3 3 2 1 0",
    "seconds: [0.5, 0.25, 0.#]",
    "{\"nodes\": #, \"peak\": 4}",
];

/// The boards, if they read with no fault and no new note.
fn silent_reading(text: &str, known: &[Guess]) -> Option<Vec<Board>> {
    let mut entries = Reader::new().entries(text.as_bytes());
    let boards: Option<Vec<Board>> = entries.by_ref().map(|entry| entry.ok()?.board.ok()).collect();
    boards.filter(|boards| !boards.is_empty() && entries.notes().iter().all(|note| known.contains(&note.guess)))
}

fn guesses(text: &str) -> Vec<Guess> {
    let mut entries = Reader::new().entries(text.as_bytes());
    entries.by_ref().for_each(drop);
    entries.notes().iter().map(|note| note.guess).collect()
}

/// A full board in one of the ways that programs print one.
fn printed(columns: &[u32], way: usize) -> String {
    let each = |text: &dyn Fn(usize, u32) -> String, gap: &str| {
        Vec::from_iter(columns.iter().enumerate().map(|(row, &column)| text(row, column))).join(gap)
    };
    let n = columns.len();
    let drawn = |queen: &str, empty: &str| {
        each(&|_, at| empty.repeat(at as usize) + queen + &empty.repeat(n - 1 - at as usize), "\n")
    };
    let literal = |at: usize| format!("{}{} ", if columns[at / n] as usize == at % n { "" } else { "-" }, at + 1);
    match way {
        0 => each(&|_, at| at.to_string(), " "),
        1 => format!("{columns:?}"),
        2 => format!("q = [{}];", each(&|_, at| (at + 1).to_string(), ", ")),
        3 => each(&|_, at| at.to_string(), "\n"),
        4 => drawn("Q", "."),
        5 => drawn("1 ", "0 "),
        6 => drawn("| Q ", "| _ "),
        7 => each(&|row, at| format!("({row},{at})"), " "),
        8 => format!("{{{}}}", each(&|row, at| format!("{row}: {at}"), ", ")),
        9 => each(&|row, at| format!("queen({},{}).", row + 1, at + 1), " "),
        10 => each(&|row, at| format!("Q_{row} = {}", at + 1), "\n"),
        11 => each(&|row, at| format!("{}{}", char::from(b'a' + at as u8), n - row), " "),
        12 => format!("v {}0", String::from_iter((0..n * n).map(literal))),
        _ => {
            format!("v <instantiation> <list> q[] </list> <values> {} </values> </instantiation>", printed(columns, 0))
        }
    }
}

#[test]
fn damage_at_any_place_gives_the_original_board_a_note_or_an_error() {
    let mut misread = Vec::new();
    for sample in FIXTURES.into_iter().flat_map(samples) {
        let (original, known) = (read(sample), guesses(sample));
        let damaged = sample.char_indices().flat_map(|(at, old)| {
            let ends = [at, at + old.len_utf8()];
            // Damage to a word only makes another word, and so another title.
            let letters = |text: &mut dyn Iterator<Item = char>| text.take_while(|next| next.is_alphabetic()).count();
            let word = letters(&mut sample[..at].chars().rev()) + letters(&mut sample[at..].chars());
            let is_by_word = word > 0 || sample[ends[1]..].starts_with(char::is_alphabetic);
            let is_damage = move |junk: &&str| {
                !(is_by_word && junk.contains(char::is_alphabetic)) && (word < 3 || !old.is_alphabetic())
            };
            let junk = JUNK.into_iter().filter(is_damage);
            junk.flat_map(move |junk| ends.map(|end| [&sample[..at], junk, &sample[end..]].concat()))
        });
        misread.extend(
            damaged.filter(|text| silent_reading(text, &known).is_some_and(|boards| boards != original)).take(3),
        );
    }
    assert!(misread.is_empty(), "{misread:#?}");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_edits_leave_boards_that_keep_to_a_stated_size(edits in prop::collection::vec((any::<prop::sample::Index>(), r#"[\[\](){}|,;:="'0-9Qx#%./ \n\t♛-]{0,2}"#), 1..4)) {
        for sample in FIXTURES.into_iter().flat_map(samples) {
            let mut characters = Vec::from_iter(sample.chars());
            for (at, new) in &edits {
                let at = at.index(characters.len());
                characters.splice(at..=at, new.chars());
            }
            let text = String::from_iter(characters);
            prop_assert!(matches!(read_with(&Reader::new(), &text), Ok(_) | Err(Error::Malformed { .. })), "{}", text);
            let mut boards = Reader::new().size(4).entries(text.as_bytes()).filter_map(|entry| entry.ok()?.board.ok());
            prop_assert!(boards.all(|board| board.size() == 4), "{}", text);
        }
    }

    #[test]
    fn titles_comments_and_statistics_change_no_board(
        boards in (4..=12u32).prop_flat_map(|n| prop::collection::vec(Just(Vec::from_iter(0..n)).prop_shuffle(), 1..4)),
        padding in prop::collection::vec((any::<prop::sample::Index>(), 1..10u32, any::<bool>()), 16),
    ) {
        let lines = [&TITLES[..], &COMMENTS, &STATISTICS].concat();
        let line = |(which, number, has_gap): &(prop::sample::Index, u32, bool)| {
            let (start, rest) = which.get(&lines).split_at(usize::from(which.get(&lines).starts_with("# ")));
            format!("{start}{}\n{}", rest.replace('#', &number.to_string()), if *has_gap { "\n" } else { "" })
        };
        let mut padding = padding.chunks(4).map(|lines| String::from_iter(lines.iter().map(line)));
        let (first, paddings) = (padding.next().unwrap(), Vec::from_iter(padding));
        let expected = Vec::from_iter(boards.iter().map(|columns| Board::from_columns(columns.clone()).unwrap()));
        for way in 0..14 {
            let parts = boards.iter().zip(&paddings).map(|(columns, after)| format!("{}\n{after}\n", printed(columns, way)));
            let text = first.clone() + &String::from_iter(parts);
            let read = read_with(&Reader::new().size(boards[0].len()), &text).map(|read| read.0).map_err(|error| error.to_string());
            prop_assert_eq!(read, Ok(expected.clone()), "{}", text);
        }
    }
}
