//! Boards in colour, each in a frame.

use super::board::{Palette, Picture, largest};
use super::glyphs::{self, lettering};
use crate::board::FILES;

const SCREEN: Palette = Palette {
    paper: "#fbf8f1",
    ink: "#22333b",
    light: "#f1e7d0",
    dark: "#8fb0a0",
    blocked: "#5d686d",
    cross: "#f1e7d0",
};

/// One board with its labels, or several with their numbers.
pub(crate) fn sheet(boards: &[Picture]) -> String {
    let (count, largest) = (boards.len(), largest(boards) as f64);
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
        [picture] => format!("A chessboard: {}", picture.board.check()),
        _ => format!("{count} chessboards with queens"),
    };
    let mut svg = SCREEN.open(width, height, &title, boards);
    if count != 1 {
        svg += &format!("<rect width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n", SCREEN.paper);
    }
    for (index, board) in boards.iter().enumerate() {
        let (x, y) =
            (gap + (index % across) as f64 * (side + gap), gap + (index / across) as f64 * (side + caption + gap));
        svg += &draw(board, x, y, side, count == 1);
        if count > 1 {
            svg += &lettering(
                SCREEN.ink,
                &glyphs::text(&(index + 1).to_string(), x + side / 2.0, y + side + caption, caption * 0.7),
            );
        }
    }
    svg + "</svg>\n"
}

fn draw(picture: &Picture, x: f64, y: f64, side: f64, is_alone: bool) -> String {
    let n = picture.board.size();
    let has_labels = is_alone && n <= FILES;
    // Squares of whole pixels have sharp edges.
    let room = side * if has_labels { 0.89 } else { 0.965 } / n as f64;
    let scale = if room >= 4.0 { room.floor() } else { room };
    let border = ((side - scale * n as f64) / 2.0).floor();
    let mut svg = format!(
        r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" rx="{:.1}" fill="{}"/>"#,
        border / 3.0,
        SCREEN.ink
    );
    if has_labels {
        let (middle, height) =
            (|index: usize| border + (index as f64 + 0.5) * scale, (border * 0.36).min(scale * 0.45));
        let files = ('a'..='z')
            .take(n)
            .enumerate()
            .map(|(at, file)| glyphs::text(&file.to_string(), middle(at), side - border * 0.55, height));
        let ranks = (0..n).map(|row| glyphs::text(&(n - row).to_string(), border / 2.0, middle(row), height));
        svg += &lettering(SCREEN.light, &files.chain(ranks).collect::<String>());
    }
    svg + &SCREEN.draw(picture, x + border, y + border, scale)
}
