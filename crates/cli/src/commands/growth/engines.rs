//! The table of `queens growth`, and its CSV.

use serde_json::Value;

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

/// The heading and the row.
pub fn table(size: &Value) -> (String, String) {
    let line = |cell: &dyn Fn(&str, &str, usize) -> String| {
        let cells = COLUMNS.map(|(place, _, heading, width)| format!("{:>width$}", cell(place, heading, width)));
        cells.join(" ").trim_end().to_owned()
    };
    (line(&|_, heading, _| heading.into()), line(&|place, _, width| cell(place, value(size, place), width)))
}

/// The heading and the row.
pub fn csv(size: &Value) -> (String, String) {
    let field = |value: &Value| if value.is_null() { String::new() } else { value.to_string().replace('"', "") };
    (COLUMNS.map(|column| column.1).join(","), COLUMNS.map(|column| field(value(size, column.0))).join(","))
}

fn value<'a>(size: &'a Value, place: &str) -> &'a Value {
    size.pointer(place).unwrap_or(&Value::Null)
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
