//! `queens count`

use clap::Args;
use queenside::{Board, Engine, MAX_COUNT_SIZE, Options};
use serde_json::{Map, Value, json};

use crate::arguments::{Machine, Sizes, choice};
use crate::input::{Puzzle, report_clashes};
use crate::outcome::{Failure, Outcome, Status, say};
use crate::watch::Watch;

#[derive(Args)]
#[command(after_help = "Examples:\n  queens count 20\n  queens count 4..12 --unique")]
pub struct Count {
    /// The board's size, from 0 to 32, or a range such as 4..12 (both ends included); a puzzle may be larger
    #[arg(value_name = "N", allow_negative_numbers = true)]
    sizes: Option<String>,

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
    puzzle: Puzzle,

    #[command(flatten)]
    machine: Machine,
}

impl Count {
    pub fn run(self, watch: &Watch) -> Outcome {
        self.puzzle.refuse_unique(self.unique)?;
        let sizes =
            self.sizes.as_ref().map(|text| Sizes::parse(text, self.puzzle.limit(MAX_COUNT_SIZE))).transpose()?;
        let table = sizes.clone().filter(|sizes| sizes.is_range).map(|sizes| sizes.range);
        if table.is_some() && (self.unit.is_some() || self.puzzle.has_file()) {
            return Err(Failure::bad_input("--unit and --board need one size, not a range"));
        }
        let first = self.puzzle.load(sizes.map(|sizes| *sizes.range.start()))?;
        let options = self.machine.options(watch).engine(self.engine);
        let heading = if self.unique { "unique" } else { "solutions" };
        let (start, end) = table.clone().map_or((first.size(), first.size()), |range| range.into_inner());
        // Q(n) has fewer than 0.75 n digits up to n = 32.
        let width = heading.len().max(end.min(MAX_COUNT_SIZE) * 3 / 4);
        for puzzle in [Ok(first)].into_iter().chain((start + 1..=end).map(|n| self.puzzle.load(Some(n)))) {
            let (n, puzzle) = puzzle.map(|puzzle| (puzzle.size(), puzzle))?;
            report_clashes(&puzzle);
            let (count, object) = watch.show(format!("N = {n}"), || self.count(&puzzle, &options))?;
            if self.json {
                say!("{object}");
            } else if table.is_some() {
                if n == start {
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
    fn count(&self, puzzle: &Board, options: &Options) -> Outcome<(u128, Value)> {
        let n = puzzle.size();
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
            let count = queenside::count_completions(puzzle, options)?;
            Ok((count, json!({"n": n, "solutions": count.to_string()})))
        }
    }
}
