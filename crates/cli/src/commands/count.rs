//! `queens count`

use clap::Args;
use queenside::{Engine, MAX_COUNT_SIZE, Options};
use serde_json::{Map, Value, json};

use crate::arguments::{Machine, Sizes, choice};
use crate::outcome::{Failure, Outcome, Status, say};
use crate::watch::Watch;

#[derive(Args)]
#[command(after_help = "Examples:\n  queens count 20\n  queens count 4..12 --unique")]
pub struct Count {
    /// The board's size, from 0 to 32, or a range such as 4..12 (both ends included)
    #[arg(value_name = "N", allow_negative_numbers = true, value_parser = Sizes::up_to(MAX_COUNT_SIZE))]
    sizes: Sizes,

    /// Count up to rotation and reflection
    #[arg(long)]
    unique: bool,

    /// Print one JSON object a size, with counts as strings
    #[arg(long)]
    json: bool,

    /// The method
    #[arg(long, default_value = "auto", value_parser = choice!(Engine))]
    engine: Engine,

    /// Count one unit of the work plan; the units add up to the whole
    #[arg(long, value_name = "ID", conflicts_with = "unique", allow_negative_numbers = true)]
    unit: Option<usize>,

    #[command(flatten)]
    machine: Machine,
}

impl Count {
    pub fn run(self, watch: &Watch) -> Outcome {
        if self.unit.is_some() && self.sizes.is_range {
            return Err(Failure::bad_input("--unit needs one size, not a range"));
        }
        let options = self.machine.options(watch).engine(self.engine);
        let heading = if self.unique { "unique" } else { "solutions" };
        // Q(n) has fewer than 0.75 n digits up to n = 32.
        let width = heading.len().max(self.sizes.range.end() * 3 / 4);
        for n in self.sizes.range.clone() {
            let (count, object) = watch.show(format!("N = {n}"), || self.count(n, &options))?;
            if self.json {
                say!("{object}");
            } else if self.sizes.is_range {
                if n == *self.sizes.range.start() {
                    say!(" n  {heading:>width$}");
                }
                say!("{n:>2}  {count:>width$}");
            } else {
                say!("{count}");
            }
        }
        Ok(Status::Done)
    }

    /// The number to print, and the same result as JSON.
    fn count(&self, n: usize, options: &Options) -> Outcome<(u128, Value)> {
        if let Some(unit) = self.unit {
            let count = queenside::count_unit(n, unit, options)?;
            Ok((count, json!({"n": n, "unit": unit, "units": queenside::units(n)?, "count": count.to_string()})))
        } else if self.unique {
            let classes = queenside::count_unique(n, options)?;
            let by_size: Map<_, _> =
                classes.by_size().iter().map(|(size, count)| (size.to_string(), count.to_string().into())).collect();
            let (solutions, unique) = (classes.solutions().to_string(), classes.unique().to_string());
            Ok((classes.unique(), json!({"n": n, "solutions": solutions, "unique": unique, "classes": by_size})))
        } else {
            let count = queenside::count_with(n, options)?;
            Ok((count, json!({"n": n, "solutions": count.to_string()})))
        }
    }
}
