//! What the unit tests share.

use proptest::collection::vec;
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed};

use crate::{Board, Engine, Isa, Options, Square};

/// Boards of up to these many rows, queens and blocked squares, peaceful or not.
pub fn any_board(largest: u32, queens: usize, blocked: usize) -> impl Strategy<Value = Board> {
    (1..=largest).prop_flat_map(move |n| {
        let squares = |most| vec((0..n, 0..n).prop_map(|(row, column)| Square::new(row, column)), 0..=most);
        (squares(queens), squares(blocked)).prop_map(move |(queens, blocked)| {
            Board::new(n as usize).unwrap().with_queens(queens).unwrap().with_blocked(blocked).unwrap()
        })
    })
}

/// Property tests are seeded, so that a failure is the same on every machine.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1850), failure_persistence: None, ..Config::default() }
}

/// The rows of a file of numbers.
pub fn rows(text: &str) -> impl Iterator<Item = Vec<u128>> {
    let numbers = |line: &str| line.split_whitespace().map(|number| number.parse().unwrap()).collect();
    text.lines().filter(|line| !line.starts_with('#')).map(numbers)
}

pub fn skipped(what: &str) {
    // Not `eprintln!`, which the test runner would swallow.
    std::io::Write::write_all(&mut std::io::stderr(), format!("SKIPPED: {what}\n").as_bytes()).unwrap();
}

/// The back ends of this processor, and the plain twin of AVX-512. It names the others, so that no test skips them in silence.
pub fn isas() -> Vec<Isa> {
    let available: Vec<Isa> = Isa::available().chain([Isa::Plain]).collect();
    static TOLD: std::sync::Once = std::sync::Once::new();
    TOLD.call_once(|| {
        for isa in Isa::ALL[1..].iter().filter(|isa| !available.contains(isa)) {
            skipped(&format!("every test's run with {isa}, which this processor lacks"));
        }
    });
    available
}

/// Each back end, on one thread and on several.
pub fn isas_and_threads() -> impl Iterator<Item = (Isa, usize)> {
    isas().into_iter().flat_map(|isa| [(isa, 1), (isa, 3)])
}

/// The join and stars on each back end, then the given engines.
pub fn vector_ways_and(engines: &[Engine]) -> Vec<Options> {
    let both = |isa| [Engine::Join, Engine::Stars].map(|engine| Options::new().engine(engine).isa(isa));
    isas().into_iter().flat_map(both).chain(engines.iter().map(|&engine| Options::new().engine(engine))).collect()
}

/// Evaluates `$body` with `$simd` bound to each back end of this processor.
macro_rules! on_each_backend {
    ($simd:ident => $body:expr) => {
        for isa in $crate::testing::isas() {
            $crate::simd::with_simd!($crate::simd::Backend::new(isa).unwrap(), $simd => $body);
        }
    };
}
pub(crate) use on_each_backend;
