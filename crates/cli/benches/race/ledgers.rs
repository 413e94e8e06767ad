use std::fs;

use crate::counting::published;
use crate::signing::signed;
use crate::track::{race, time};

pub fn ledgers() {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let path = folder.path().join("q.ledger").display().to_string();
    let lines = ["count 20 --device cpu".into(), format!("count 20 --device cpu --ledger {path}")];
    race("The cost of a ledger", &lines, |_, output| {
        let _ = fs::remove_file(&path);
        Some(output.trim()) == published(20).as_deref()
    });

    // The last unit of N = 30 is quick, and gives the header. The other records are made up, near enough to pass the checks.
    time(&format!("count 30 --plan 1 --ledger {path} --shard 608009/608010"));
    let header = fs::read_to_string(&path)
        .expect("the ledger exists")
        .lines()
        .next()
        .map(String::from)
        .expect("it has a header");
    let record = |unit| {
        signed(
            &header,
            &format!("count unit={unit} value=554000000000000 seconds=400.000000 engine=join isa=avx512 version=0.1.0"),
        )
    };
    let text: Vec<String> = [header.clone()].into_iter().chain((0..608_010).map(record)).collect();
    fs::write(&path, text.join("\n") + "\n").expect("the ledger is written");
    race("The status of 608,010 units", &[format!("ledger status {path}")], |_, output| {
        output.trim() == (608_010 * 554_000_000_000_000u128).to_string()
    });
}
