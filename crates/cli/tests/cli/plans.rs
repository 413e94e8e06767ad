use crate::support::*;

#[test]
fn a_plan_numbers_the_units_and_changes_no_total() {
    for engine in ["auto", "stars", "join", "walk"] {
        assert_eq!(output(&format!("count 17 --plan 2 --unit 453 --engine {engine} --threads 3")), "629056\n");
        assert_eq!(output(&format!("count 17 --unit 95 --engine {engine}")), "1167350\n");
        assert_eq!(output(&format!("count 12 --plan 2 --unique --engine {engine}")), "1787\n");
    }
    assert_eq!(output("count 3..5 --plan 2"), output("count 3..5 --plan 1"));
    assert_eq!(
        output("count 12 --plan 2 --unit 77 --json").trim(),
        r#"{"n":12,"unit":77,"units":104,"count":"350","plan":2}"#
    );
    assert_eq!(output("count 8 --queen b4 --queen d5 --engine stars"), "2\n");
    assert!(output("count 13 --plan 2 --estimate").contains("N = 13 in plan 2, from 253 of its 253 units"));
}

#[test]
fn a_plan_that_cannot_be_used_is_refused() {
    assert_refused("count 8 --plan 3", "1, 2");
    assert_refused("count 8 --plan 2 --queen b4", "a puzzle has only plan 1");
    assert_refused("count 12 --plan 2 --unit 104", "0 to 103");
    assert_refused("count 12 --plan 2 --engine backtrack", "has no units");
}

#[test]
fn ledgers_decide_the_plan_and_a_new_one_has_the_first() {
    let folder = Folder::new();
    let [a, b, c] = ["a", "b", "c"].map(|name| folder.path(name));
    output(&format!("count 12 --plan 2 --ledger {a} --shard 0/3"));
    output(&format!("count 12 --ledger {a} --shard 1/3"));
    assert_eq!(output(&format!("count 12 --ledger {b} --skip-done {a}")), "14200\n");
    assert!(
        folder.read("b").starts_with("queenside-ledger 1 plan=2 n=12 ") && folder.read("b").contains("engine=stars")
    );
    assert!(output(&format!("ledger status {a} {b} --json")).ends_with("\"plan\":2}\n"));
    assert!(run(&format!("ledger audit {b} --all")).err.contains("by the join on"));
    output(&format!("count 12 --ledger {c} --engine stars"));
    assert!(folder.read("c").starts_with("queenside-ledger 1 plan=1 n=12 "));
    assert_refused(&format!("count 12 --queen b4 --ledger {a}"), "a ledger of N = 12 in plan 2");
}

#[test]
fn ledgers_of_different_plans_are_never_summed() {
    let folder = Folder::new();
    let [one, two, new] = ["one", "two", "new"].map(|name| folder.path(name));
    output(&format!("count 12 --ledger {one} --shard 0/2"));
    output(&format!("count 12 --plan 2 --ledger {two} --shard 1/2"));
    let before = ["one", "two"].map(|name| folder.read(name));
    for (line, remedy) in [
        (format!("ledger status {one} {two}"), "--plan 2"),
        (format!("ledger merge --output {new} {two} {one}"), "--plan 1"),
        (format!("ledger merge --output {one} {two}"), "--plan 1"),
        (format!("count 12 --plan 1 --ledger {two}"), "--plan 2"),
        (format!("count 12 --ledger {one} --skip-done {two}"), "--plan 2"),
        (format!("count 12 --plan 2 --ledger {new} --skip-done {one}"), "--plan 1"),
    ] {
        assert_refused(&line, remedy);
    }
    assert_eq!((["one", "two"].map(|name| folder.read(name)), folder.files()), (before.clone(), 2));
    assert_refused(&format!("ledger status {}", folder.write("joined", &before.concat())), "cut the file in two");
}

#[test]
fn a_new_ledger_of_a_large_empty_board_has_the_second_plan_everywhere() {
    let folder = Folder::new();
    let jobs =
        [("22", 1), ("23", 2), ("23 --isa portable --engine join", 2), ("23 --plan 1", 1), ("23 --block 0,0", 1)];
    for (name, (job, plan)) in jobs.into_iter().enumerate() {
        output(&format!("count {job} --shard 0/999999 --ledger {}", folder.path(&name.to_string())));
        assert!(folder.read(&name.to_string()).contains(&format!(" plan={plan} ")), "{job}");
    }
    assert!(!output("count 24 --unit 0 --json").contains("plan"));
}
