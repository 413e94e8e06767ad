//! `queens count --estimate`

use std::time::Duration;

use queenside::{Job, Options};
use serde_json::json;

use crate::outcome::{Outcome, Status, say};
use crate::watch::Watch;
use crate::words::{counted, duration, memory, rounded};

const BUDGET: Duration = Duration::from_secs(10);

pub fn report(job: &Job, options: &Options, as_json: bool, watch: &Watch) -> Outcome {
    let estimate = watch.show_busy(&format!("Sampling {job}"), || job.estimate(BUDGET, options))?;
    let (total, (low, high), core_hours) =
        (estimate.total, estimate.total_range.into_inner(), estimate.core_seconds / 3600.0);
    let card_hours = estimate.card_seconds / 3600.0;
    if as_json {
        let whole = |number: f64| format!("{number:.0}");
        say!(
            "{}",
            json!({
                "n": job.size(), "estimate": true, "units": job.units(), "sampled": estimate.sampled, "threads": estimate.threads,
                "seconds": estimate.seconds, "core_hours": core_hours, "memory_bytes": estimate.bytes, "most_memory_bytes": estimate.most_bytes,
                "estimated_solutions": whole(total), "low": whole(low), "high": whole(high), "plan": job.plan().number(),
                "cards": estimate.cards, "card_hours": card_hours, "card_memory_bytes": estimate.card_bytes,
            })
        );
        return Ok(Status::Done);
    }
    say!(
        "Estimate for {job}, from {} of its {}. This is not a count.",
        estimate.sampled,
        counted(job.units() as u64, "unit")
    );
    let (mut devices, mut work) =
        (counted(estimate.threads as u64, "thread"), format!("{} core-hours", rounded(core_hours)));
    let mut room = format!("about {}, and at most {}", memory(estimate.bytes), memory(estimate.most_bytes));
    if estimate.cards > 0 {
        devices = format!("{} and {devices}", counted(estimate.cards as u64, "card"));
        work = format!("{} card-hours and {work}", rounded(card_hours));
        room = format!("{room}; {} on each card", memory(estimate.card_bytes));
    }
    say!("  Time       about {} here, on {devices}", duration(estimate.seconds));
    say!("  Work       about {work}");
    say!("  Memory     {room}");
    say!("  Solutions  about {total:.3e}; from {low:.3e} to {high:.3e} with 95% confidence");
    Ok(Status::Done)
}
