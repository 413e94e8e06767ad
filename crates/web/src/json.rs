//! The JSON that the routes and the command's `--json` share. Counts are strings.

use queenside::{Classes, Counters, Event, Line, Measured, Square, Trace};
use serde_json::{Map, Value, json};

/// A square, as `[row, column]`.
pub fn pair(square: Square) -> [u32; 2] {
    [square.row, square.column]
}

/// Squares, as `[row, column]` each.
pub fn pairs(squares: &[Square]) -> Vec<[u32; 2]> {
    squares.iter().copied().map(pair).collect()
}

/// A count.
pub fn count(n: usize, solutions: u128) -> Value {
    json!({"n": n, "solutions": solutions.to_string()})
}

/// A count with its classes.
pub fn classes(n: usize, classes: Classes) -> Value {
    let by_size: Map<_, _> =
        classes.by_size().iter().map(|(size, count)| (size.to_string(), count.to_string().into())).collect();
    json!({"n": n, "solutions": classes.solutions().to_string(), "unique": classes.unique().to_string(), "classes": by_size})
}

/// The latest step of a trace, and the state after it.
pub fn step(trace: &Trace) -> Value {
    let (event, square, attack) = match trace.event() {
        Event::Start => ("start", None, None),
        Event::Reject { square, by, line } => ("reject", Some(square), Some((pair(by), line.to_string()))),
        Event::Place(square) => ("place", Some(square), None),
        Event::TakeBack(square) => ("take_back", Some(square), None),
        Event::Solution => ("solution", None, None),
        Event::End => ("end", None, None),
    };
    let (Counters { steps, tried, placed, taken_back, solutions, .. }, (by, line)) = (trace.counters(), attack.unzip());
    let set = |line| Vec::from_iter(trace.taken(line));
    json!({
        "step": steps, "event": event, "square": square.map(pair), "by": by, "line": line, "queens": trace.queens(),
        "columns": set(Line::Column), "differences": set(Line::Falling), "sums": set(Line::Rising),
        "tried": tried.to_string(), "placed": placed.to_string(), "taken_back": taken_back.to_string(),
        "solutions": solutions.to_string(), "sentence": trace.to_string(),
    })
}

/// The measurements of one size, and their ratios to those of the size before.
pub fn growth(size: &Measured, before: Option<&Measured>) -> Value {
    let ratio =
        |value: &dyn Fn(&Measured) -> Option<f64>| Some(value(size)? / value(before?).filter(|&before| before > 0.0)?);
    let mut growth = json!({"solutions": ratio(&|size| Some(size.solutions? as f64)), "nodes": ratio(&|size| Some(size.nodes()? as f64))});
    let mut seconds = Map::new();
    for (index, (engine, time)) in size.seconds.iter().enumerate() {
        seconds.insert(engine.to_string(), json!(time));
        growth[engine.name()] = json!(ratio(&|size| size.seconds[index].1));
    }
    let text = |count: Option<u128>| count.map(|count| count.to_string());
    let by_depth = size.nodes_by_depth.as_ref().map(|nodes| Vec::from_iter(nodes.iter().map(u128::to_string)));
    json!({
        "n": size.n, "solutions": text(size.solutions), "unique": text(size.unique), "nodes": text(size.nodes()),
        "nodes_by_depth": by_depth, "factorial": size.factorial, "power": size.power, "seconds": seconds, "growth": growth,
    })
}
