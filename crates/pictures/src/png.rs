//! PNG files from our own SVG.

use queenside::{Board, Error, Format, Result, Writer};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

/// Smaller pictures are drawn at twice their size, for screens of high density.
const DOUBLED_UP_TO: f32 = 1500.0;

/// Draws one of our own SVG pictures as a PNG file.
///
/// # Errors
/// If the picture cannot be drawn.
pub fn png(svg: &[u8]) -> Result<Vec<u8>> {
    let cannot = |cause: &dyn std::fmt::Display| Error::Invalid(format!("cannot draw the picture: {cause}"));
    let tree = Tree::from_data(svg, &Options::default(), &Resolvers::default()).map_err(|error| cannot(&error))?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = if width.max(height) <= DOUBLED_UP_TO { 2.0 } else { 1.0 };
    let mut pixels =
        Pixmap::new((scale * width) as u32, (scale * height) as u32).ok_or_else(|| cannot(&"it is empty"))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    pixels.encode_png().map_err(|error| cannot(&error))
}

/// One board in the format of this name, which may be `png`.
///
/// # Errors
/// If there is no such format, or it cannot hold the board.
pub fn write_board(board: &Board, format: &str, one_based: bool) -> Result<Vec<u8>> {
    let is_png = format == "png";
    let mut writer = Writer::new(Vec::new(), if is_png { Format::Svg } else { format.parse()? }).one_based(one_based);
    writer.write_board(board)?;
    if is_png { png(&writer.finish()?) } else { writer.finish() }
}
