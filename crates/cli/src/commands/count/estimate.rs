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
    if as_json {
        let whole = |number: f64| format!("{number:.0}");
        say!(
            "{}",
            json!({
                "n": job.size(), "estimate": true, "units": job.units(), "sampled": estimate.sampled, "threads": estimate.threads,
                "seconds": estimate.seconds, "core_hours": core_hours, "memory_bytes": estimate.bytes, "most_memory_bytes": estimate.most_bytes,
                "estimated_solutions": whole(total), "low": whole(low), "high": whole(high), "plan": job.plan().number(),
            })
        );
        return Ok(Status::Done);
    }
    say!(
        "Estimate for {job}, from {} of its {}. This is not a count.",
        estimate.sampled,
        counted(job.units() as u64, "unit")
    );
    say!("  Time       about {} here, on {}", duration(estimate.seconds), counted(estimate.threads as u64, "thread"));
    say!("  Work       about {} core-hours", rounded(core_hours));
    say!("  Memory     about {}, and at most {}", memory(estimate.bytes), memory(estimate.most_bytes));
    say!("  Solutions  about {total:.3e}; from {low:.3e} to {high:.3e} with 95% confidence");
    Ok(Status::Done)
}
