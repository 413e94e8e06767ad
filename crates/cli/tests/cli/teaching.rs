use serde_json::{Value, json};

use crate::support::*;

fn objects(line: &str) -> Vec<Value> {
    output(line).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_lesson_shows_the_real_trace() {
    let (trace, lesson) = (output("trace 4 --limit 9"), include_str!("../../../../docs/lesson.md"));
    assert_eq!(trace.lines().count(), 9);
    assert!(lesson.contains(&trace), "{trace}");
    assert!(output("trace 4").ends_with("The search is over. Squares tried: 60. Solutions: 2.\n"));
}

#[test]
fn a_trace_in_json_names_the_queen_and_the_line() {
    let step = &objects("trace 32 --limit 3 --json")[2];
    assert_eq!(
        [&step["square"], &step["by"], &step["line"], &step["sums"]],
        [&json!([1, 1]), &json!([0, 0]), &json!("row - column"), &json!([0])]
    );
}

#[test]
fn a_summary_has_each_square_of_the_first_row() {
    assert!(output("trace 4 --summary").contains("0, 1, 1, 0"));
    assert_eq!(objects("trace 7 --summary --json")[0]["by_first_column"], json!(["4", "7", "6", "6", "6", "7", "4"]));
    assert_eq!(objects("trace 0 --summary --json")[0]["solutions"], "1");
    assert_refused("trace 33", "from 0 to 32");
}

#[test]
fn growth_measures_each_size() {
    let sizes = objects("growth 0..5 --json --budget 100");
    let five = &sizes[5];
    assert_eq!(sizes[4]["nodes_by_depth"], json!(["1", "4", "6", "4", "2"]));
    assert_eq!([&five["solutions"], &five["unique"], &five["factorial"], &five["power"]], ["10", "2", "120", "3125"]);
    assert!(five["growth"]["solutions"] == 5.0 && five["seconds"]["walk"].is_f64());
    let csv = output("growth 4..5 --csv --budget 100");
    assert!(csv.starts_with("n,solutions,") && csv.lines().nth(2).unwrap().starts_with("5,10,5.0,2,54,"), "{csv}");
}

#[test]
fn what_passes_the_budget_is_shown_as_left_out() {
    let folder = Folder::new();
    let table = output(&format!("growth 22..32 --budget 0.01 --plot {}", folder.path("chart.svg")));
    assert!(table.lines().count() == 12 && table.contains("left out") && table.contains("1.46e48"), "{table}");
    assert!(folder.read("chart.svg").contains("backtrack (left out from 22)"));
    assert_refused("growth 4..5 --plot chart.png", ".svg");
}
