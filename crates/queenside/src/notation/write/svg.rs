//! Pictures of boards. Inside a board, a square is one unit wide.

use super::glyphs;
use crate::board::FILES;
use crate::{Board, Square};

const PAPER: &str = "#fbf8f1";
const FRAME: &str = "#22333b";
const LIGHT: &str = "#f1e7d0";
const DARK: &str = "#8fb0a0";
const ALARM: &str = "#d62f2f";

/// Past this size a queen is a dot, and the squares are not drawn.
const LARGEST_CHEQUERED: usize = 100;

/// The queen, in a square of 100.
const QUEEN: &str = r#"<path d="M27 70 17 32 35 53 33 23 45 50 50 18 55 50 67 23 65 53 83 32 73 70Q50 64 27 70z"/><path d="M28 74Q50 68 72 74L76 85Q50 90 24 85z"/><circle cx="16" cy="29" r="5"/><circle cx="32.5" cy="20" r="5"/><circle cx="50" cy="15" r="5"/><circle cx="67.5" cy="20" r="5"/><circle cx="84" cy="29" r="5"/>"#;

/// One board with its labels, or several with their numbers.
pub(super) fn sheet(boards: &[Board]) -> String {
    let (count, largest) = (boards.len(), boards.iter().map(Board::size).max().unwrap_or(1) as f64);
    let across = if count <= 4 { count.max(1) } else { (count as f64 * 1.3).sqrt().round() as usize };
    let (side, gap, caption) = match count {
        0 | 1 => ((72.0 * largest).clamp(360.0, 720.0).max((4.0 * largest).min(2000.0)), 0.0, 0.0),
        _ => {
            let side = (32.0 * largest).clamp(160.0, 480.0).max(2.0 * largest).min(5000.0 / across as f64).round();
            (side, (side / 9.0).round(), (side / 14.0).round())
        }
    };
    let (width, height) =
        (gap + across as f64 * (side + gap), gap + count.div_ceil(across).max(1) as f64 * (side + caption + gap));
    let title = match boards {
        [board] => format!("A chessboard: {}", board.check()),
        _ => format!("{count} chessboards with queens"),
    };
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" stroke-linejoin="round">
<title>{title}</title>
<defs><g id="queen" transform="scale(.01)" fill="{FRAME}" stroke="{PAPER}" stroke-width="5" paint-order="stroke">{QUEEN}</g></defs>
"#
    );
    if count != 1 {
        svg += &format!("<rect width=\"{width}\" height=\"{height}\" fill=\"{PAPER}\"/>\n");
    }
    for (index, board) in boards.iter().enumerate() {
        let (x, y) =
            (gap + (index % across) as f64 * (side + gap), gap + (index / across) as f64 * (side + caption + gap));
        svg += &draw(board, x, y, side, count == 1);
        if count > 1 {
            svg += &lettering(
                FRAME,
                &glyphs::text(&(index + 1).to_string(), x + side / 2.0, y + side + caption, caption * 0.7),
            );
        }
    }
    svg + "</svg>\n"
}

fn lettering(colour: &str, glyphs: &str) -> String {
    format!("<g fill=\"none\" stroke=\"{colour}\" stroke-width=\"1.3\" stroke-linecap=\"round\">{glyphs}</g>\n")
}

fn draw(board: &Board, x: f64, y: f64, side: f64, is_alone: bool) -> String {
    let n = board.size();
    let has_labels = is_alone && n <= FILES;
    // Squares of whole pixels have sharp edges.
    let room = side * if has_labels { 0.89 } else { 0.965 } / n as f64;
    let scale = if room >= 4.0 { room.floor() } else { room };
    let border = ((side - scale * n as f64) / 2.0).floor();
    let mut svg =
        format!(r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" rx="{:.1}" fill="{FRAME}"/>"#, border / 3.0);
    if has_labels {
        let (middle, height) =
            (|index: usize| border + (index as f64 + 0.5) * scale, (border * 0.36).min(scale * 0.45));
        let files = ('a'..='z')
            .take(n)
            .enumerate()
            .map(|(at, file)| glyphs::text(&file.to_string(), middle(at), side - border * 0.55, height));
        let ranks = (0..n).map(|row| glyphs::text(&(n - row).to_string(), border / 2.0, middle(row), height));
        svg += &lettering(LIGHT, &files.chain(ranks).collect::<String>());
    }
    svg += &format!(
        r#"<g transform="translate({} {}) scale({scale:.4})"><rect width="{n}" height="{n}" fill="{LIGHT}"/>"#,
        x + border,
        y + border
    );
    if n <= LARGEST_CHEQUERED {
        // A dashed line for each row. As in chess, a1 is dark.
        let rows: String = (0..n).map(|row| format!("M{} {row}.5H{n}", (n - 1 - row) % 2)).collect();
        svg += &format!(r#"<path d="{rows}" stroke="{DARK}" stroke-dasharray="1"/>"#);
    }
    svg + &blocked_squares(board) + &conflicts(board) + &queens(board) + "</g>\n"
}

fn path(squares: &[Square], shape: &str, style: &str) -> String {
    let moves: String = squares.iter().map(|square| format!("M{} {}{shape}", square.column, square.row)).collect();
    if squares.is_empty() { moves } else { format!(r#"<path d="{moves}" {style}/>"#) }
}

fn blocked_squares(board: &Board) -> String {
    let ground = path(board.blocked(), "h1v1h-1z", r##"fill="#5d686d""##);
    if board.size() > LARGEST_CHEQUERED {
        return ground;
    }
    ground
        + &path(
            board.blocked(),
            "m.3.3l.4.4m0-.4l-.4.4",
            &format!(r#"stroke="{LIGHT}" stroke-width=".07" stroke-linecap="round""#),
        )
}

/// A ring around each queen at fault, and a line between each two that attack each other.
fn conflicts(board: &Board) -> String {
    let attacks: Vec<[Square; 2]> = board.attacks().map(|attack| attack.queens).collect();
    let mut at_fault: Vec<Square> = attacks.iter().flatten().copied().collect();
    at_fault.extend(board.queens().iter().filter(|&&queen| board.is_blocked(queen)));
    if at_fault.is_empty() {
        return String::new();
    }
    at_fault.sort_unstable();
    at_fault.dedup();
    let lines: String =
        attacks.iter().map(|[a, b]| format!("M{}.5 {}.5L{}.5 {}.5", a.column, a.row, b.column, b.row)).collect();
    let style = format!(r#"stroke="{ALARM}" stroke-width="{:.2}""#, (board.size() as f64 / 500.0).max(0.07));
    format!(r#"<path class="conflict" d="{lines}" {style}/>"#)
        + &path(&at_fault, "m.05.5a.45.45 0 0 0 .9 0a.45.45 0 0 0-.9 0", &format!(r##"fill="#f8c9c0" {style}"##))
}

fn queens(board: &Board) -> String {
    if board.size() > LARGEST_CHEQUERED {
        let width = (board.size() as f64 / 200.0).max(1.0);
        return path(
            board.queens(),
            "m.5.5h.01",
            &format!(r#"stroke="{FRAME}" stroke-width="{width:.2}" stroke-linecap="round""#),
        );
    }
    board
        .queens()
        .iter()
        .map(|queen| format!(r##"<use href="#queen" x="{}" y="{}"/>"##, queen.column, queen.row))
        .collect()
}
