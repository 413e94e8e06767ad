//! The ledger that a long count keeps unasked.
#![cfg(unix)]

use crate::support::*;
use crate::trust::made_up;

fn in_state(state: &str, line: &str) -> Ran {
    command(line).env("XDG_STATE_HOME", state).output().unwrap().into()
}

#[test]
fn a_long_count_keeps_its_work_and_removes_it_at_the_end() {
    let folder = Folder::new();
    let (state, own) = (folder.path("state"), folder.path("state/queenside/q26-plan2.ledger"));
    for line in ["count 26 --no-ledger", "count 26 --unit 0", "count 19", "count 26 --approximate"] {
        assert!(!in_state(&state, &format!("{line} --time-limit 0.3")).err.contains("ledger") && folder.files() == 0);
    }
    let stopped = in_state(&state, "count 26 --threads 2 --time-limit 1");
    assert!(stopped.status == 3 && stopped.err.matches(&own).count() == 2, "{stopped:?}");
    assert_eq!(run(&format!("ledger status {own}")).status, 3);

    std::fs::rename(made_up(&folder, 26, 8), &own).unwrap();
    let wrong = in_state(&state, "count 26 --threads 2");
    assert!(wrong.status == 1 && wrong.out.is_empty() && std::fs::exists(&own).unwrap(), "{wrong:?}");
    std::fs::rename(made_up(&folder, 26, 22_317_699_616_364_044), &own).unwrap();
    assert_eq!(in_state(&state, "count 26 --threads 2").out, "22317699616364044\n");
    assert!(!std::fs::exists(&own).unwrap());
}

#[test]
fn puzzles_have_ledgers_of_their_own() {
    let folder = Folder::new();
    for line in ["--queen 0,0", "--queen 0,1", "--queen 0,0"] {
        in_state(&folder.path(""), &format!("count 26 {line} --threads 2 --time-limit 1"));
    }
    assert_eq!(std::fs::read_dir(folder.path("queenside")).unwrap().count(), 2);
}

#[test]
fn a_count_goes_on_without_a_place_for_its_ledger() {
    let folder = Folder::new();
    for (state, options) in [(folder.write("file", ""), ""), (folder.path("state"), "--memory 100M")] {
        let ran = in_state(&state, &format!("count 28 --threads 2 --time-limit 2 {options}"));
        assert!(ran.status == 3 && ran.err.contains("warning: this count keeps no ledger"), "{ran:?}");
    }
}
