use serde_json::{Value, json};

use crate::support::{Folder, assert_refused, output, run, run_with};

fn object(line: &str) -> Value {
    serde_json::from_str(&output(&format!("{line} --json"))).unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_str().unwrap().parse().unwrap()
}

#[test]
fn an_approximate_count_has_a_range_and_can_be_had_again() {
    let found = object("count 20 --approximate --runs 64 --seed 1");
    let [low, estimate, high] = ["low", "estimate", "high"].map(|name| number(&found[name]));
    assert!(low < estimate && estimate < high && (low..high).contains(&39_029_188_884.0), "{found}");
    let timed = run("count 128 --approximate --seconds 0.05");
    assert!(timed.out.starts_with("about ") && timed.out.ends_with(" with 95% confidence\n"), "{timed:?}");
    let flags = timed.err.strip_prefix("note: ").unwrap().split(" gives").next().unwrap();
    assert_eq!(output(&format!("count 128 --approximate --threads 3 {flags}")), timed.out);
    assert_eq!(output("count 2..5 --approximate"), "  2  0\n  3  0\n  4  2\n  5  10\n");
    let nauck = object("count 8 --queen b4 --queen d5 --approximate");
    assert_eq!([&nauck["low"], &nauck["high"], &nauck["exact"]], [&json!("2"), &json!("2"), &json!(true)]);
}

#[test]
fn finding_nothing_prints_no_zero() {
    // Sixty queens on 41 falling diagonals.
    let row = |row: u32| (0..60).map(|column| if row.abs_diff(column) > 20 { '#' } else { '.' }).collect::<String>();
    let puzzle = Vec::from_iter((0..60).map(row)).join("\n");
    let ran = run_with("count --board - --approximate --runs 16", &puzzle);
    assert!(ran.status == 3 && ran.out.is_empty() && ran.err.contains("does not prove"), "{ran:?}");
    let ran = run_with("count --board - --approximate --runs 16 --json", &puzzle);
    assert!(ran.status == 3 && ran.out.contains(r#""estimate":null,"low":null,"high":null"#), "{ran:?}");
}

#[test]
fn what_cannot_be_counted_names_the_flag() {
    for line in
        ["count 40", "count 30..128", "count 40 --estimate", "count 40 --queen 0,0 --estimate", "count 64 --by-square"]
    {
        assert_refused(line, "--approximate");
    }
    assert!(run("count 40 --queen 0,0 --time-limit 4").err.contains("--approximate"));
    assert!(run("count 26 --by-square --time-limit 0.1").err.contains("--approximate"));
}

#[test]
fn flags_that_would_do_nothing_are_refused() {
    for (line, cause) in [
        ("count 129 --approximate", "0 to 128"),
        ("count 20 --seconds 1", "--approximate"),
        ("count 20 --approximate --runs 3", "from 16"),
        ("count 20 --approximate --unique", "--unique"),
        ("count 20 --by-square --engine walk", "--engine"),
        ("count 20 --symmetry half --approximate", "--approximate"),
        ("count 20 --symmetry half --unique", "--unique"),
        ("count 33 --symmetry half", "0 to 32"),
        ("count 8 --output a.svg", "--by-square"),
        ("count 4..8 --by-square", "one size"),
        ("count 8 --by-square --output a.jpg", ".svg, .png"),
        ("count 8 --by-square --csv --output a.svg", "another format"),
        ("solve 8 --random --count 2", "--count"),
        ("solve 8 --stats --count 2", "--count"),
        ("count 8 --unique --output a.svg", "--output"),
        ("count 8 --symmetry half --csv", "--csv"),
        ("count 8 --unique --seconds 3", "--seconds"),
        ("count 8 --symmetry half --seed 3", "--seed"),
        ("count 8 --symmetry half --shard 0/2", "--shard"),
        ("count 8 --by-square --part 0/2", "--part"),
        ("count 8 --approximate --skip-done a", "--skip-done"),
        ("count 8 --unit 0 --shard 0/2", "--shard"),
        ("count 8 --estimate --shard 0/2", "--shard"),
        ("count 8 --no-ledger --shard 0/2", "--shard"),
        ("solve 129 --uniform", "0 to 128"),
        ("solve 8 --count 2", "--uniform"),
        ("solve 8 --uniform --random", "--random"),
    ] {
        assert_refused(line, cause);
    }
}

#[test]
fn squares_come_as_a_table_csv_json_or_a_picture() {
    assert!(output("count 8 --by-square").starts_with(" 4   8  16  18  18  16   8   4\n 8  16"));
    assert_eq!(output("count 4 --by-square --csv"), "0,1,1,0\n1,0,0,1\n1,0,0,1\n0,1,1,0\n");
    let puzzle = object("count 4 --by-square --queen 0,1");
    assert_eq!((&puzzle["solutions"], &puzzle["by_square"][1]), (&json!("1"), &json!(["0", "0", "0", "1"])));
    let folder = Folder::new();
    for (line, name, part) in [
        ("8", "a.svg", "all 92 solutions"),
        ("8 --queen b4 --block 0,0", "b.SVG", "Grey: in none. Dot: in all. Cross: blocked."),
        ("3", "c.svg", "There is no solution"),
        ("0", "d.svg", "the one solution"),
        ("40 --approximate --runs 16", "e.svg", "An estimate of the share"),
        ("5", "f.csv", "2,2,2,2,2\n"),
        ("5", "g.json", r#""by_square":[["2","#),
    ] {
        assert_eq!(output(&format!("count {line} --by-square --output {}", folder.path(name))), "");
        assert!(folder.read(name).contains(part) && !folder.read(name).contains("NaN"), "{line}");
    }
    #[cfg(feature = "png")]
    {
        output(&format!("count 6 --by-square --output {}", folder.path("a.png")));
        assert!(std::fs::read(folder.path("a.png")).unwrap().starts_with(b"\x89PNG"));
    }
}

#[test]
fn queens_avoid_the_corners_and_the_centre() {
    let squares = &object("count 40 --by-square --approximate --runs 150 --seed 2")["by_square"];
    let [corner, centre, edge] = [(0, 0), (20, 20), (0, 20)].map(|(row, column)| number(&squares[row][column]));
    assert!(1.3 * corner < centre && 1.5 * centre < edge, "{corner} {centre} {edge}");
}

#[test]
fn uniform_solutions_follow_their_seed() {
    let many = output("solve 30 --uniform --count 20 --seed 5 --format lines");
    assert_eq!(run_with("check --size 30", &many).out, "20 boards: all are solutions\n");
    assert!(many.starts_with(&output("solve 30 --uniform --seed 5 --format lines --threads 1")));
    let mut both =
        Vec::from_iter(output("solve 8 --queen b4 --queen d5 --uniform --count 50 -f lines").lines().map(String::from));
    both.sort();
    both.dedup();
    assert_eq!(both.join("\n") + "\n", output("list 8 --queen b4 --queen d5 -f lines"));
    assert_eq!(output("solve 8 --uniform --count 3 --keep 2 -f board").matches('Q').count(), 6);
    assert_eq!(run("solve 3 --uniform").status, 1);
}

#[test]
fn a_turn_fixes_the_published_numbers_of_solutions() {
    // OEIS A032522 and A033148.
    assert_eq!(output("count 32 --symmetry quarter"), "406784\n");
    assert_eq!(object("count 16 --symmetry half"), json!({"n": 16, "solutions": "3000", "symmetry": "half"}));
    assert_eq!(output("list 17 --symmetry quarter -f lines").lines().count(), 128);
    assert_eq!(output("list 5 --symmetry quarter -f lines"), "1 4 2 0 3\n3 0 2 4 1\n");
}

#[test]
fn growth_goes_on_with_estimates_that_are_marked() {
    let folder = Folder::new();
    let table = output(&format!("growth 32..34 --budget 0.01 --plot {}", folder.path("chart.svg")));
    assert!(table.contains("stars") && table.matches('~').count() == 3, "{table}");
    assert!(folder.read("chart.svg").contains("solutions, approximate"));
    let size = object("growth 100 --budget 0.01");
    assert!(size["solutions"].is_null() && (1e116..1e119).contains(&number(&size["approximate"]["estimate"])));
}
