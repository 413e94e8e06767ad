use crate::support::*;

#[test]
fn puzzles_count_as_they_are_meant() {
    for (text, flags) in [
        ("N = 7\n[(0, 1), (2, 5)]", "7 --queen 0,1 --queen 2,5"),
        ("n = 9\n% queen(1,1).\nqueen(2,4).", "9 --queen 1,3"),
        ("size: 6\ncolumn,row\n1,0", "6 --queen 0,1"),
        ("n = 5\nnumdiags = 2\ndiags = [[1, 1], [8, 0]]", "5 --block 0,1 --block 1,0 --block 4,0"),
    ] {
        assert_eq!(run_with("list --board -", text).out, output(&format!("list {flags}")), "{text}");
    }
}

#[test]
fn the_first_diagonals_are_the_puzzles_alone() {
    let folder = Folder::new();
    let puzzle = folder.write("puzzle.param", "n = 4\nnumdiags = 3\ndiags = [[0, 1], [1, 1], [2, 1]]");
    let counts = [0, 1, 2].map(|first| output(&format!("count --board {puzzle} --first-diagonals {first}")));
    assert_eq!(counts, ["2\n", "2\n", "0\n"]);
    assert_eq!(run_with(&format!("check --board {puzzle} --first-diagonals 1"), "1 3 0 2").status, 0);
    assert_eq!(run_with(&format!("check --board {puzzle}"), "1 3 0 2").status, 1);
    assert_refused(&format!("count --board {puzzle} --first-diagonals 4"), "there are 3");
    assert_refused("count 4 --first-diagonals 1", "--board");
}

#[test]
fn a_doubt_is_refused_with_the_flag_that_settles_it() {
    for (line, text, flag, value) in [
        ("count --board -", "0 0 4 0 0", "--input-base", "1"),
        ("count 8 --board -", "(1,2) (3,5)", "--input-base", "0"),
        ("count --board -", "5 _ _ 3 _ _ _ _", "--input-base", "1"),
        ("count --board -", "X...\n....\n....\n....", "--marks", "blocked"),
        ("show", "b4 d5", "--size", "8"),
        ("count 6 --board -", "6 1\n2 3", "--input-format", "pairs"),
        ("check", "1 2 4 1 3\n2 3 1 4 2", "--size", "4"),
        ("count --board -", "n = 4\nnumdiags = 1\ndiags = [[0, 1], [1, 1]]", "--first-diagonals", "1"),
    ] {
        let ran = run_with(line, text);
        assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains(&format!("{flag} settles it")), "{ran:?}");
        assert_eq!(run_with(&format!("{line} {flag} {value}"), text).status, 0, "{text}");
    }
}

#[test]
fn a_stated_size_and_a_forced_form_bind() {
    for (line, cause) in [
        ("show --size 5", "5 is stated"),
        ("count 5 --board -", "5 is stated"),
        ("show --input-format grid", "grid is asked for"),
    ] {
        let ran = run_with(line, "1 3 0 2");
        assert!(ran.status == 2 && ran.err.contains(cause), "{ran:?}");
    }
}

#[test]
fn what_was_skipped_or_stated_is_told_on_standard_error() {
    let ran = run_with("check", "1 3 0 2\nnot 7 8 9 as before\nTotal solutions: 2");
    assert_eq!((ran.status, &*ran.out), (0, "Board 1: a solution of N = 4\n"));
    assert!(
        ran.err.contains("line 2: numbers or queens were skipped")
            && ran.err.contains("line 3: the total is stated as 2")
    );
}

#[test]
fn with_all_a_total_must_be_right_and_an_empty_list_lacks_everything() {
    for (line, text, status) in [
        ("--size 4 --all", "1 3 0 2\n2 0 3 1\nTotal: 2", 0),
        ("--size 4 --all", "1 3 0 2\n2 0 3 1\nTotal: 3", 1),
        ("--size 4 --all --unique", "1 3 0 2\nTotal: 2", 0),
        ("--size 3 --all", "6", 1),
        ("--size 3 --all", "[]", 0),
        ("--size 6 --all", "[]", 1),
    ] {
        assert_eq!(run_with(&format!("check {line}"), text).status, status, "{line}: {text}");
    }
    let table = run_with("check --size 4 --all --csv", "1 3 0 2\n2 0 3 1\nTotal: 3").out;
    assert_eq!(table.matches("the total is stated as 3").count(), 2, "{table}");
}

#[test]
fn a_puzzle_from_1_is_never_taken_for_one_from_0() {
    for format in ["lines", "csv", "json", "jsonl"] {
        let puzzle = output(&format!("generate 8 --seed 0 --one-based -f {format}"));
        assert_eq!(run_with("count --board -", &puzzle).status, 2, "{puzzle}");
        assert_eq!(run_with("count --board - --input-base 1", &puzzle).out, "1\n", "{puzzle}");
    }
}

#[test]
fn the_input_base_holds_for_squares_on_the_command_line() {
    let from_0 = output("list 8 --queen 0,3 --queen b4 --block 2,7");
    assert_eq!(output("list 8 --queen 1,4 --queen b4 --block 3,8 --input-base 1"), from_0);
    assert_eq!(output("list 8 --queen 0,3 --queen b4 --block 2,7 --input-base 0"), from_0);
    assert_refused("count 8 --queen 0,3 --input-base 1", "counts from 1");
    assert_refused("count 8 --block 9,1 --input-base 1", "counts from 1");

    // Beside a file, the base may be meant for the file alone.
    let ran = run_with("count --board - --input-base 1 --queen 2,4", "2 _ _ _");
    assert!(ran.status == 2 && ran.err.contains("2,4 could count from 0, or from 1"), "{ran:?}");
    assert_eq!(run_with("count --board - --input-base 1 --queen d3", "2 _ _ _").out, "1\n");
}

#[test]
fn an_answer_with_no_queen_fails_the_file() {
    for blank in ["_ _ _ _", "[]", "| | | | |\n| | | | |\n| | | | |\n| | | | |", "c = [0, 1, 2, 3]"] {
        assert_eq!(run_with("check", format!("1 3 0 2\n{blank}")).status, 1, "{blank}");
    }
}
