//! `queens ledger status`

use queenside::{Progress, Records};
use serde_json::json;

use crate::outcome::{Outcome, Status, note, say, warn_of_damage};
use crate::words::{duration, rounded};

pub fn confirmation(progress: &Progress, units: usize) -> String {
    // Rounded down, so that 100% means all.
    let share = (1000 * progress.confirmed / units) as f64 / 10.0;
    format!("{} of {units} units ({share:.1}%) are confirmed twice.", progress.confirmed)
}

pub fn report(records: &Records, as_json: bool) -> Outcome {
    warn_of_damage(records);
    let (job, progress, total) = (records.job(), records.progress(), records.total());
    let (units, sum) = (job.units(), total.as_ref().ok().copied().flatten());
    if as_json {
        say!(
            "{}",
            json!({
                "n": job.size(), "solutions": sum.map(|sum| sum.to_string()), "units": units, "done": progress.done,
                "confirmed": progress.confirmed, "disputed": progress.disputed, "progress": progress.share,
                "core_seconds": progress.seconds, "core_seconds_left": progress.seconds_left, "plan": job.plan().number(),
            })
        );
    } else {
        let work = format!("{:.1}% of the work, in {} on one core", 100.0 * progress.share, duration(progress.seconds));
        note!("{job}: {} of {units} units are done: {work}.", progress.done);
        note!("{}", confirmation(&progress, units));
        if let Some(left) = progress.seconds_left.filter(|_| progress.done < units) {
            let cores = std::thread::available_parallelism().map_or(1, usize::from);
            note!(
                "Time left: about {} core-hours, or {} on this machine's {cores} cores.",
                rounded(left / 3600.0),
                duration(left / cores as f64)
            );
        }
    }
    let Some(total) = total? else { return Ok(Status::Unfinished) };
    if !as_json {
        say!("{total}");
    }
    Ok(Status::Done)
}
