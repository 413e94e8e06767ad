//! The first card: whole counts, and projections of the sizes that matter to records.

use std::env;
use std::time::Duration;

use queenside::{Board, Device, Job, Options, Plan};

use crate::counting::published;
use crate::records::{UNITS, projected_sizes, run_rival};
use crate::track::race;

/// `CARD_RIVAL` is a command that projects the size `{n}`, and prints a number followed by the word `hours`.
pub fn cards() {
    if !queenside::devices().is_ok_and(|cards| cards.first().is_some_and(|card| card.threads.is_ok())) {
        return println!("\nSKIPPED: the race on a card, since card 0 cannot be used");
    }
    for n in [20, 22, 24, 25] {
        let lines = ["cuda:0", "cpu"].map(|device| format!("count {n} --device {device}"));
        race(&format!("A card, N = {n}"), &lines[..if n <= 22 { 2 } else { 1 }], |_, output| {
            Some(output.trim()) == published(n).as_deref()
        });
    }
    for (n, unit, recorded) in UNITS {
        let line = format!("count {n} --plan 2 --unit {unit} --device cuda:0");
        race(&format!("A card, one unit of N = {n}"), &[line], |_, output| output.trim() == recorded);
    }
    for (n, seconds) in projected_sizes("28:20 30:30") {
        let project = || {
            let options = Options::new().device(Device::cards(&[0])?);
            Job::with_plan(&Board::new(n)?, Plan::Two)?.estimate(Duration::from_secs(seconds), &options)
        };
        let estimate = project().expect("the card works");
        let hours = estimate.card_seconds / 3600.0;
        println!("\nProjection of N = {n} on a card, from {seconds} s");
        println!("{hours:12.2} card-hours   {} samples, Q about {:.3e}", estimate.samples, estimate.total);
        if let Ok(rival) = env::var("CARD_RIVAL") {
            let output = run_rival(&rival.replace("{n}", &n.to_string())).0;
            let before = output.split_once(" hours").and_then(|(before, _)| before.rsplit(' ').next());
            let theirs: f64 = before.and_then(|hours| hours.parse().ok()).expect("the rival prints its hours");
            println!("{theirs:12.2} card-hours   the rival, of whose time ours is {:.2}", hours / theirs);
        }
    }
}
