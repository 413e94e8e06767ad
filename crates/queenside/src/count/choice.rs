//! Which way and plan are the fastest. `docs/performance.md` has the measurements behind the figures.

use super::memory;
use super::plan::{Plan, WorkPlan};
use super::way::Way;
use crate::error::{Result, refuse};
use crate::grid::Grid;
use crate::options::{Engine, Isa, Options};
use crate::simd::Backend;

/// How many times sooner stars count plan 2 than the join counts plan 1, with AVX2.
fn gain(n: usize) -> f64 {
    const FROM_20: [f64; 9] = [0.55, 0.85, 0.9, 1.5, 1.5, 2.7, 3.0, 4.0, 4.0];
    FROM_20[n.saturating_sub(20).min(FROM_20.len() - 1)]
}

/// Roughly how many times longer a way takes than the plan's own engine does with AVX2.
pub(crate) fn slowness(way: Way, n: usize, plan: Plan) -> f64 {
    let back_end = match (way.engine, way.isa) {
        (_, None | Some(Isa::Avx2)) => 1.0,
        (Engine::Join, Some(Isa::Avx512)) => 0.43,
        (_, Some(Isa::Avx512)) => 0.66,
        // Not timed. It has AVX2's operations at half their width.
        (_, Some(Isa::Neon)) => 2.0,
        (Engine::Join, _) => 2.7,
        _ => 6.0,
    };
    let engine = match (way.engine, plan) {
        (Engine::Join, Plan::One) | (Engine::Stars, Plan::Two) => 1.0,
        // Its blocks make small stars.
        (Engine::Stars, Plan::One) => 2.1 / gain(n),
        // Its one `q` fills a lane in eight.
        (Engine::Join, Plan::Two) => match n {
            ..=20 => 5.0,
            21..=26 => 11.0,
            _ => 22.0,
        },
        // The walk falls behind as boards grow.
        _ => 25.0 * 1.3f64.powi(n as i32 - 18).max(0.5) * if plan == Plan::Two { gain(n) } else { 1.0 },
    };
    back_end * engine
}

/// The way in which these options count the units of a plan.
pub(crate) fn way(grid: &Grid, plan: Plan, options: &Options) -> Result<Way> {
    let isa = Some(Backend::new(options.isa)?.isa());
    let [join, stars] = [Engine::Join, Engine::Stars].map(|engine| Way { engine, isa });
    Ok(match options.engine {
        // A puzzle's lists are short, like those of a smaller board.
        Engine::Auto if grid.is_empty() && slowness(stars, grid.n, plan) < slowness(join, grid.n, plan) => stars,
        Engine::Auto | Engine::Join => join,
        Engine::Stars => stars,
        Engine::Walk => Way::WALK,
        Engine::Backtrack => refuse!("the backtrack engine has no units: use join or walk, or stars"),
    })
}

/// How many times sooner these options count a board in plan 2 than in plan 1.
pub(crate) fn speedup_of_plan_two(grid: &Grid, options: &Options) -> Result<f64> {
    let time = |plan| way(grid, plan, options).map(|way| slowness(way, grid.n, plan));
    let speedup = time(Plan::One)? * gain(grid.n) / time(Plan::Two)?;
    Ok(if grid.is_empty() && options.engine != Engine::Walk { speedup } else { 1.0 })
}

/// The plan that these options count soonest, of those that fit their memory.
pub(crate) fn fastest_plan(grid: Grid, options: &Options) -> Result<WorkPlan> {
    let second = (speedup_of_plan_two(&grid, options)? > 1.0).then(|| WorkPlan::new(grid.clone(), Plan::Two));
    let fits = |plan: &WorkPlan| options.memory.is_none_or(|cap| cap >= memory::least(plan));
    Ok(second.filter(fits).unwrap_or_else(|| WorkPlan::new(grid, Plan::One)))
}
