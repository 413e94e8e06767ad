use serde_json::Value;

use crate::counting::published;
use crate::track::{race, time};

fn timed_object(line: &str) -> (Value, f64) {
    let (output, seconds) = time(&format!("{line} --json"));
    (serde_json::from_str(&output).expect("the output is JSON"), seconds)
}

fn number(value: &Value) -> f64 {
    value.as_str().and_then(|text| text.parse().ok()).expect("a count is a number in a string")
}

pub fn approximate() {
    println!("\nApproximate counts, on one thread");
    for n in [30, 64, 100, 128] {
        let (found, seconds) = timed_object(&format!("count {n} --approximate --threads 1"));
        let error = number(&found["standard_error"]) / number(&found["estimate"]);
        let cost = 1e6 * error * error * seconds;
        println!(
            "N = {n}: {}, error {:.2}% in {seconds:.1} s; error² × time {cost:.1} µs",
            found["estimate"],
            100.0 * error
        );
    }
    for n in [12, 13, 20, 29] {
        let count: f64 = published(n).and_then(|count| count.parse().ok()).expect("the count is published");
        let holds = |seed: &u32| {
            let (found, _) = timed_object(&format!("count {n} --approximate --seconds 0.1 --seed {seed}"));
            (number(&found["low"])..=number(&found["high"])).contains(&count)
        };
        println!("N = {n}: the range holds the count for {} of 200 seeds", (0..200).filter(holds).count());
    }
}

pub fn uniform() {
    let lines = ["30 --count 1000", "128 --count 1", "128 --count 100"]
        .map(|end| format!("solve {end} --uniform --threads 1 -f lines"));
    race("Uniform samples", &lines, |line, output| line.contains(&format!("--count {} ", output.lines().count())));
}

pub fn squares() {
    let (found, seconds) = timed_object("count 18 --by-square --threads 1");
    let separately = |(row, column): (usize, usize)| {
        let (count, seconds) = time(&format!("count 18 --queen {row},{column} --threads 1"));
        assert_eq!(found["by_square"][row][column], count.trim());
        seconds
    };
    let sum: f64 = (0..9).flat_map(|row| (row..9).map(move |column| (row, column))).map(separately).sum();
    println!("\nN = 18 by square: {seconds:.2} s, which is {:.2} of the {sum:.1} s of 45 counts", seconds / sum);
}
