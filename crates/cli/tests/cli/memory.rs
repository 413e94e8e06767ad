//! A limit on addresses, as a batch system sets it, is heeded or refused, and is never a crash.

use crate::support::{Folder, QUEENS, Ran};

fn within(mebibytes: usize, line: &str) -> Ran {
    let script = format!("ulimit -v {}; exec '{QUEENS}' {line}", mebibytes << 10);
    std::process::Command::new("sh").args(["-c", &script]).output().unwrap().into()
}

#[test]
fn a_count_fits_itself_in() {
    let ran = within(200, "count 18 --threads 64");
    assert_eq!((ran.status, ran.out.as_str()), (0, "666090624\n"), "{ran:?}");
}

#[test]
fn a_board_that_cannot_fit_is_refused() {
    for (limit, line) in [
        (200, "count 32 --threads 1 --no-ledger --time-limit 20"),
        (1000, "list 100000000 --queen 0,0 --limit 1"),
        (500, "solve 100000000 --random --seed 1"),
        (200, "generate 100000000 --queens 9 --seed 1 --time-limit 20"),
    ] {
        let ran = within(limit, line);
        assert!(ran.status == 2 && ran.err.contains("the limit on this process leaves"), "{ran:?}");
    }
}

#[test]
fn any_other_want_of_memory_is_an_error_that_leaves_no_draft() {
    let folder = Folder::new();
    // A picture is made whole while its draft is open, and this one has four million attacks to draw.
    let crowded = folder.write("crowded.txt", &("Q".repeat(1000) + "\n").repeat(1000));
    let ran = within(200, &format!("show {crowded} -o {}", folder.path("a.svg")));
    assert!(ran.status == 4 && ran.err.starts_with("error: there is not enough memory"), "{ran:?}");
    assert_eq!(folder.files(), 1);
}
