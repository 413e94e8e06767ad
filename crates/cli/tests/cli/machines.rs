//! How ledgers tell one machine from another.

use serde_json::json;

use crate::clusters::{edited, from_host, status_json};
use crate::support::*;

/// The ledger of N = 12, as this machine writes it.
fn counted_here(folder: &Folder) -> String {
    output(&format!("count 12 --isa portable --ledger {}", folder.path("here")));
    folder.read("here")
}

/// A ledger whose records have another host, and these identifiers.
fn moved(text: &str, host: &str, identifiers: &str) -> String {
    edited(text, |body| format!("{} {identifiers}", from_host(body, host)))
}

#[test]
fn another_name_does_not_make_this_machine_another() {
    let folder = Folder::new();
    let text = counted_here(&folder);
    let renamed = folder.write("renamed", &edited(&text, |body| body.replace(" host=", " host=container-on-")));
    let status = status_json(&format!("{} {renamed}", folder.path("here")));
    assert_eq!((&status["on_two_machines"], &status["confirmed"]), (&json!(0.0), &json!(0)));
    assert_refused(&format!("ledger audit {renamed} --isa portable"), "needs another engine");
}

#[test]
fn a_record_gives_no_identifier_away() {
    let text = counted_here(&Folder::new());
    assert!(text.lines().skip(1).all(|line| line.contains(" system=")));
    for path in ["/etc/machine-id", "/proc/sys/kernel/random/boot_id"] {
        let identifier = std::fs::read_to_string(path).unwrap_or_default().replace('-', "");
        assert!(identifier.get(..16).is_none_or(|start| !text.replace('-', "").contains(start)), "{path}");
    }
}

#[test]
fn two_machines_of_one_name_are_listed_and_audited_apart() {
    let folder = Folder::new();
    let text = counted_here(&folder);
    let first = moved(&text, "localhost", "system=aaaa boot=1111");
    let second = moved(&text, "localhost", "system=bbbb boot=2222");
    let both = folder.write("both", &(first.clone() + &second));
    let status = status_json(&format!("{both} --hosts"));
    assert_eq!((&status["on_two_machines"], &status["by_host_names"]), (&json!(1.0), &json!(0.0)));
    assert_eq!((&status["hosts"][0]["system"], &status["hosts"][1]["boots"]), (&json!("aaaa"), &json!(["2222"])));
    assert!(run(&format!("ledger status {both}")).err.contains("told apart by their identifiers"));
    assert!(output(&format!("ledger audit {both} --host localhost")).starts_with("No unit was audited"));
    let alone = folder.write("alone", &first);
    assert!(output(&format!("ledger audit {alone} --host aaaa")).starts_with("9 units audited"));
}

#[test]
fn an_audit_of_a_container_takes_in_its_whole_machine() {
    let folder = Folder::new();
    // One container counted unit 5, and its neighbour all the units.
    let text = counted_here(&folder);
    let neighbour = moved(&text, "pod-b", "system=unknown boot=1111");
    let named = moved(&text, "pod-a", "system=unknown boot=1111");
    let fifth = named.lines().find(|line| line.contains("unit=5 ")).unwrap();
    let path = folder.write("q", &format!("{neighbour}{fifth}\n"));
    assert!(output(&format!("ledger audit {path} --host pod-a")).starts_with("9 units audited"));
}

#[test]
fn a_claim_that_rests_on_host_names_says_so() {
    let folder = Folder::new();
    let text = counted_here(&folder);
    let [first, second] = ["n1", "n2"].map(|host| edited(&text, |body| from_host(body, host)));
    let path = folder.write("q", &(first + &second));
    assert_eq!(status_json(&path)["by_host_names"], 1.0);
    assert!(run(&format!("ledger status {path}")).err.contains("For 100.0% of the work only host names"));
}
