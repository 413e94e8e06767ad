//! `queens ledger status`

use std::num::NonZero;

use queenside::{Progress, Records, Shard};
use serde_json::json;

use super::ranges::ranges;
use crate::outcome::{Outcome, Status, note, say, total_of, warn_of_damage};
use crate::words::{duration, rounded};

/// The ranges of missing units that are named.
const NAMED: usize = 20;

pub fn confirmation(progress: &Progress, units: usize) -> String {
    // Rounded down, so that 100% means all.
    let share = (1000 * progress.confirmed / units) as f64 / 10.0;
    format!("{} of {units} units ({share:.1}%) are confirmed twice.", progress.confirmed)
}

pub fn report(records: &Records, shards: Option<NonZero<usize>>, as_json: bool) -> Outcome {
    warn_of_damage(records);
    let (job, progress, total) = (records.job(), records.progress(), total_of(records));
    let (units, sum) = (job.units(), total.as_ref().ok().copied().flatten());
    let unfinished = shards.map(|shards| records.unfinished_shards(shards));
    if as_json {
        let mut object = json!({
            "n": job.size(), "solutions": sum.map(|sum| sum.to_string()), "units": units, "done": progress.done,
            "confirmed": progress.confirmed, "disputed": progress.disputed, "progress": progress.share,
            "core_seconds": progress.seconds, "core_seconds_left": progress.seconds_left, "plan": job.plan().number(),
        });
        unfinished.into_iter().for_each(|shards| object["unfinished_shards"] = shards.into());
        say!("{object}");
    } else {
        let work = format!("{:.1}% of the work, in {} on one core", 100.0 * progress.share, duration(progress.seconds));
        note!("{job}: {} of {units} units are done: {work}.", progress.done);
        note!("{}", confirmation(&progress, units));
        if progress.done < units {
            tell_time_left(&progress);
            match unfinished {
                Some(shards) => note!("Unfinished shards: --array={}", ranges(&shards).join(",")),
                None => tell_missing_units(records),
            }
        }
    }
    let Some(total) = total? else { return Ok(Status::Unfinished) };
    if !as_json {
        say!("{total}");
    }
    Ok(Status::Done)
}

fn tell_time_left(progress: &Progress) {
    let Some(left) = progress.seconds_left else { return note!("Time left: too early to tell.") };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let (hours, here) = (rounded(left / 3600.0), duration(left / cores as f64));
    note!("Time left: about {hours} core-hours, or {here} on this machine's {cores} cores.");
}

fn tell_missing_units(records: &Records) {
    let ranges = ranges(&records.missing(Shard::WHOLE));
    let (named, more) = ranges.split_at(ranges.len().min(NAMED));
    let more = if more.is_empty() {
        String::new()
    } else {
        format!(" and {} more ranges; --shards K names shards", more.len())
    };
    note!("Missing units: {}{more}", named.join(","));
}
