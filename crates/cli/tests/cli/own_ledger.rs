//! The ledger that a long count keeps unasked.
#![cfg(unix)]

use crate::clusters::edited;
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
fn a_total_that_is_not_published_keeps_its_ledger_and_a_second_run_says_where_it_comes_from() {
    let folder = Folder::new();
    let state = folder.path("state");
    let job = "count 19 --queen 0,0 --queen 1,2 --queen 2,4 --queen 3,1 --queen 4,3 --engine join";
    // A short count takes a ledger of its own only if one is there already.
    output(&format!("{job} --shard 0/2 --ledger {}", folder.path("half")));
    let half = folder.read("half");
    let checksum = half.lines().next().unwrap().rsplit('=').next().unwrap();
    std::fs::create_dir_all(folder.path("state/queenside")).unwrap();
    let own = folder.write(&format!("state/queenside/q19-plan1-{checksum}.ledger"), &half);

    let first = in_state(&state, job);
    assert!(first.err.contains(&format!("stays in {own}")) && !first.err.contains("comes from"), "{first:?}");
    let second = in_state(&state, job);
    assert!(second.err.contains(&format!("the total comes from {own}")), "{second:?}");
    assert_eq!([first.out, second.out], [output(job), output(&format!("ledger status {own}"))]);
}

#[test]
fn a_settled_dispute_keeps_its_ledger() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("queenside")).unwrap();
    let name = "queenside/q19-plan1.ledger";
    let own = folder.path(name);
    output(&format!("count 19 --ledger {own}"));
    let sound = folder.read(name);
    let wrong = edited(&sound, |body| body.replace("unit=0 value=0 ", "unit=0 value=8 "));
    folder.write(name, &(sound + &wrong));
    assert_eq!(in_state(&folder.path(""), "count 19").status, 1);
    output(&format!("ledger recount {own} --unit 0"));
    let ran = in_state(&folder.path(""), "count 19");
    assert!(ran.out == "4968057848\n" && ran.err.contains(&format!("{own}, since it records a dispute")), "{ran:?}");
    assert!(std::fs::exists(&own).unwrap());
}

#[test]
fn a_long_count_that_can_keep_no_ledger_says_so() {
    for line in ["32 --symmetry half", "26 --by-square", "24 --engine backtrack"] {
        let ran = run(&format!("count {line} --threads 1 --time-limit 1"));
        assert!(
            ran.status == 3 && ran.err.contains("cannot resume if it is stopped. It should take roughly"),
            "{ran:?}"
        );
    }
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
