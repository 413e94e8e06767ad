//! `queens growth`

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use queenside::MAX_COUNT_SIZE;
use queenside_pictures::{Panel, chart};
use serde_json::Value;

use crate::arguments::{Machine, Sizes, seconds};
use crate::destination::Destination;
use crate::outcome::{Failure, Outcome, Status, say};
use crate::watch::Watch;
use crate::words::rounded;

/// Each column: its place in the JSON of a size, its name in CSV, and its heading and width in a table.
const COLUMNS: [(&str, &str, &str, usize); 14] = [
    ("/n", "n", "n", 2),
    ("/solutions", "solutions", "solutions", 11),
    ("/growth/solutions", "solutions_growth", "", 6),
    ("/unique", "unique", "unique", 10),
    ("/nodes", "nodes", "nodes", 11),
    ("/growth/nodes", "nodes_growth", "", 5),
    ("/factorial", "factorial", "N!", 11),
    ("/power", "power", "N^N", 11),
    ("/seconds/backtrack", "backtrack_seconds", "backtrack", 10),
    ("/growth/backtrack", "backtrack_growth", "", 5),
    ("/seconds/walk", "walk_seconds", "walk", 10),
    ("/growth/walk", "walk_growth", "", 5),
    ("/seconds/join", "join_seconds", "join", 10),
    ("/growth/join", "join_growth", "", 5),
];

#[derive(Args)]
#[command(after_help = "Examples:\n  queens growth 4..14\n  queens growth 4..18 --plot growth.svg")]
pub struct Growth {
    /// A range of sizes, with both ends included, up to 32
    #[arg(value_name = "SIZES", default_value = "4..14", allow_negative_numbers = true)]
    sizes: String,

    /// Leave an engine out from the size at which it takes longer than this
    #[arg(long, value_name = "SECONDS", default_value = "2", allow_negative_numbers = true, value_parser = seconds)]
    budget: Duration,

    /// Print one JSON object a size
    #[arg(long)]
    json: bool,

    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    /// Draw a chart too, on a log scale
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,

    #[command(flatten)]
    machine: Machine,
}

impl Growth {
    pub fn run(self, watch: &Watch) -> Outcome {
        let range = Sizes::parse(&self.sizes, MAX_COUNT_SIZE)?.range;
        if self.plot.as_ref().is_some_and(|path| !path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("svg")))
        {
            return Err(Failure::bad_input("a chart is drawn as SVG: name a file that ends in .svg"));
        }
        let mut growth = queenside::Growth::new(self.budget, &self.machine.options(watch));
        let plot = self.plot.as_ref().map(|path| Destination::open(Some(path), watch)).transpose()?;
        let mut sizes = Vec::new();
        for n in range {
            let size = watch.show_busy(&format!("N = {n}"), || growth.measure(n))?;
            self.print(&queenside_web::json::growth(&size, sizes.last()), sizes.is_empty())?;
            sizes.push(size);
        }
        if let Some(mut plot) = plot {
            plot.write_all(chart(&sizes, &[Panel::Counts, Panel::Seconds])?.as_bytes())?;
            plot.commit()?;
        }
        Ok(Status::Done)
    }

    fn print(&self, size: &Value, is_first: bool) -> Outcome<()> {
        let value = |place| size.pointer(place).unwrap_or(&Value::Null);
        let (heading, row) = if self.csv {
            let field =
                |value: &Value| if value.is_null() { String::new() } else { value.to_string().replace('"', "") };
            (COLUMNS.map(|column| column.1).join(","), COLUMNS.map(|column| field(value(column.0))).join(","))
        } else {
            let line = |cell: &dyn Fn(&str, &str, usize) -> String| {
                COLUMNS
                    .map(|(place, _, heading, width)| format!("{:>width$}", cell(place, heading, width)))
                    .join(" ")
                    .trim_end()
                    .to_owned()
            };
            (
                line(&|_, heading, _| heading.into()),
                line(&|place, _, width| cell(place, size.pointer(place).unwrap_or(&Value::Null), width)),
            )
        };
        if self.json {
            say!("{size}");
        } else {
            say!("{}{row}", if is_first { heading + "\n" } else { String::new() });
        }
        Ok(())
    }
}

fn cell(place: &str, value: &Value, width: usize) -> String {
    match value {
        _ if place.starts_with("/growth") => value.as_f64().map_or(String::new(), |ratio| format!("x{ratio:.1}")),
        Value::Null => "left out".into(),
        Value::String(count) if count.len() > width => format!("{:.2e}", count.parse::<f64>().unwrap_or(f64::NAN)),
        Value::String(count) => count.clone(),
        _ if place.starts_with("/seconds") => format!("{} ms", rounded(1000.0 * value.as_f64().unwrap_or(f64::NAN))),
        _ => value.to_string(),
    }
}
