//! Runs the classic mistakes, and checks that the lesson's table has what they count.

use std::collections::HashSet;

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    None,
    NeverTakingBack,
    ForgettingADiagonal,
    ForgettingBothDiagonals,
    SwappingNamesEverywhere,
    SwappingNamesInTheTestOnly,
}

/// The lesson's search, with three sets: columns, then the two kinds of diagonal.
fn search(n: i32, row: i32, sets: &mut [HashSet<i32>; 3], mistake: Mistake) -> u32 {
    if row == n {
        return 1;
    }
    let mut count = 0;
    for column in 0..n {
        let (right, swapped) = ([column, row - column, row + column], [column, row + column, row - column]);
        let (tested, stored) = match mistake {
            Mistake::SwappingNamesEverywhere => (&swapped[..], swapped),
            Mistake::SwappingNamesInTheTestOnly => (&swapped[..], right),
            Mistake::ForgettingADiagonal => (&right[..2], right),
            Mistake::ForgettingBothDiagonals => (&right[..1], right),
            _ => (&right[..], right),
        };
        if tested.iter().zip(&*sets).any(|(line, set)| set.contains(line)) {
            continue;
        }
        sets.iter_mut().zip(stored).for_each(|(set, line)| _ = set.insert(line));
        count += search(n, row + 1, sets, mistake);
        if mistake != Mistake::NeverTakingBack {
            sets.iter_mut().zip(stored).for_each(|(set, line)| _ = set.remove(&line));
        }
    }
    count
}

#[test]
fn the_lesson_has_what_each_mistake_counts() {
    let lesson = include_str!("../../../docs/lesson.md");
    for (mistake, name) in [
        (Mistake::None, "None"),
        (Mistake::NeverTakingBack, "Not taking a queen back"),
        (Mistake::ForgettingADiagonal, "Forgetting a diagonal"),
        (Mistake::ForgettingBothDiagonals, "Forgetting both"),
        (Mistake::SwappingNamesEverywhere, "Swapping the diagonals' names everywhere"),
        (Mistake::SwappingNamesInTheTestOnly, "Swapping them in the test only"),
    ] {
        let counts = [4, 5, 6, 8].map(|n| search(n, 0, &mut Default::default(), mistake).to_string());
        let row = format!("| {name} | {} |", counts.join(" | "));
        assert!(lesson.contains(&row), "the lesson lacks: {row}");
    }
}
