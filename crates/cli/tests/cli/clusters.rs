//! What a long run on many machines needs from its ledgers.

use serde_json::{Value, json};

use crate::signing::signed;
use crate::support::*;

/// A ledger with each record's body changed, and signed again.
pub fn edited(text: &str, edit: impl Fn(&str) -> String) -> String {
    let (header, records) = text.split_once('\n').unwrap();
    let records = records.lines().map(|line| signed(header, &edit(line.split(" check=").next().unwrap())) + "\n");
    format!("{header}\n{}", String::from_iter(records))
}

pub fn from_host(body: &str, host: &str) -> String {
    format!("{} host={host} commit=0123456789ab", body.split(" host=").next().unwrap())
}

pub fn status_json(line: &str) -> Value {
    serde_json::from_str(&run(&format!("ledger status --json {line}")).out).unwrap()
}

#[test]
fn status_names_what_to_submit_again() {
    let folder = Folder::new();
    let path = folder.path("q");
    for shard in ["1/6", "5/6"] {
        output(&format!("count 12 --shard {shard} --ledger {path}"));
    }
    assert!(run(&format!("ledger status {path}")).err.contains("Missing units: 0,2-4,6,8\n"));
    let ran = run(&format!("ledger status {path} --shards 6"));
    assert!(ran.status == 3 && ran.err.contains("--array=0,2-4\n"), "{ran:?}");
    assert_eq!(status_json(&format!("{path} --shards 6"))["unfinished_shards"], json!([0, 2, 3, 4]));
    assert_eq!(status_json(&format!("{path} --shards 1000"))["unfinished_shards"], json!([0, 2, 3, 4, 6, 8]));
    output(&format!("count 12 --ledger {path}"));
    assert_eq!(status_json(&format!("{path} --shards 6"))["unfinished_shards"], json!([]));
    assert_refused(&format!("ledger status {path} --shards 0"), "from 1");
}

#[test]
fn empty_units_give_no_time_left() {
    let folder = Folder::new();
    let path = folder.path("q");
    output(&format!("count 26 --plan 2 --shard 0/999999 --ledger {path}"));
    assert!(folder.read("q").contains("value=0 ") && status_json(&path)["core_seconds_left"].is_null());
    assert!(run(&format!("ledger status {path}")).err.contains("too early to tell"));
}

#[test]
fn a_bad_host_is_named_and_audited() {
    let folder = Folder::new();
    output(&format!("count 12 --ledger {}", folder.path("right")));
    let right = folder.read("right");
    assert!(right.lines().skip(1).all(|line| line.contains(" host=") && line.contains(" commit=")));
    let on_node = |body: &str| {
        from_host(body, if body.contains("unit=5 ") || body.contains("unit=6 ") { "n7.example" } else { "n1" })
    };
    let good = folder.write("good", &edited(&right, |body| from_host(body, "n2")));
    let bad = folder.write("bad", &edited(&right, |body| on_node(body).replace("value=4156", "value=4164")));
    let dispute = run(&format!("ledger status {bad} {good}")).err;
    assert!(dispute.contains("host=n7.example commit=0123456789ab") && dispute.contains("host=n2"), "{dispute}");
    assert_refused(&format!("ledger audit {bad} --host n9"), "n1, n7.example");
    let audit = run(&format!("ledger audit {bad} --host n7"));
    assert!(
        audit.status == 1 && audit.err.contains("Auditing 2 units") && audit.err.contains("unit 5 disagree"),
        "{audit:?}"
    );
}

#[test]
fn a_wrong_total_gives_its_advice_once() {
    let folder = Folder::new();
    output(&format!("count 12 --ledger {}", folder.path("q")));
    let path = folder.write("q", &edited(&folder.read("q"), |body| body.replace("value=4156", "value=4164")));
    let ran = run(&format!("count 12 --ledger {path}"));
    assert_eq!((ran.status, ran.err.matches("ledger audit").count()), (1, 1), "{ran:?}");
}

#[test]
fn arrays_stay_within_what_slurm_takes() {
    let folder = Folder::new();
    output(&format!("count 24 --shard 0/9999 --ledger {}", folder.path("q")));
    let said = run(&format!("ledger status {} --shards 2048", folder.path("q"))).err;
    for array in ["=0-1000\n", "=1-1000 --export=ALL,FIRST=1000\n", "=1-47 --export=ALL,FIRST=2000\n"] {
        assert!(said.contains(&format!("--array{array}")), "{said}");
    }
}

#[test]
fn a_puzzle_with_few_completions_needs_no_ledger() {
    let folder = Folder::new();
    let puzzle = folder.write("puzzle.csv", &output("solve 32 --random --seed 1 --keep 24 --format csv"));
    let ran = run(&format!("count --board {puzzle} --ledger {}", folder.path("q")));
    assert!(ran.out == output(&format!("count --board {puzzle}")) && ran.err.contains("no ledger"), "{ran:?}");
    assert_eq!(folder.files(), 1);
}
