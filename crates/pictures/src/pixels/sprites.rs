//! Draws pictures that are much alike. Each element is rasterised once, and then only laid over the others.

use std::collections::HashMap;

use queenside::Result;
use resvg::tiny_skia::{IntRect, Pixmap, Transform};
use resvg::usvg::roxmltree::{Document, Node};
use resvg::usvg::{Options, Tree};

use super::png::with_own_font;
use crate::cannot_draw;

/// When the sprites take more bytes than this, all are forgotten.
const MOST_KEPT: usize = 48 << 20;

/// It takes our own pictures only: of one size, with the same definitions, and whose groups only transform.
pub(super) struct Sprites {
    options: Options<'static>,
    /// By an element's text. It is `None` if nothing of it shows.
    drawn: HashMap<String, Option<(IntRect, Pixmap)>>,
    bytes: usize,
}

impl Sprites {
    pub fn new() -> Self {
        Self { options: with_own_font(), drawn: HashMap::new(), bytes: 0 }
    }

    pub fn draw(&mut self, svg: &str) -> Result<Pixmap> {
        let document = Document::parse(svg).map_err(cannot_draw)?;
        let (root, is_shown) =
            (document.root_element(), |node: &Node| !["", "title", "defs"].contains(&node.tag_name().name()));
        let side = |name| root.attribute(name).and_then(|side| side.parse().ok()).unwrap_or(0);
        let mut picture = Pixmap::new(side("width"), side("height")).ok_or_else(|| cannot_draw("it is empty"))?;
        let head = &svg[..root.children().find(is_shown).map_or(0, |first| first.range().start)];
        if self.bytes > MOST_KEPT {
            (self.drawn, self.bytes) = Default::default();
        }
        for node in root.children().filter(is_shown) {
            let transform = node.attribute("transform").filter(|_| node.has_tag_name("g"));
            let parts = if transform.is_some() { node.children().filter(is_shown).collect() } else { vec![node] };
            for part in parts {
                let element = format!(r#"<g transform="{}">{}</g>"#, transform.unwrap_or_default(), &svg[part.range()]);
                if !self.drawn.contains_key(&element) {
                    let sprite = self.rasterise(&format!("{head}{element}</svg>"), &picture)?;
                    self.bytes += sprite.as_ref().map_or(0, |sprite| sprite.1.data().len());
                    self.drawn.insert(element.clone(), sprite);
                }
                self.drawn[&element].iter().for_each(|(place, sprite)| lay(sprite, *place, &mut picture));
            }
        }
        Ok(picture)
    }

    fn rasterise(&self, svg: &str, picture: &Pixmap) -> Result<Option<(IntRect, Pixmap)>> {
        let tree = Tree::from_str(svg, &self.options).map_err(cannot_draw)?;
        let within = || {
            let whole = IntRect::from_xywh(0, 0, picture.width(), picture.height())?;
            let place =
                tree.root().abs_layer_bounding_box().to_rect().outset(1.0, 1.0)?.round_out()?.intersect(&whole)?;
            let mut sprite = Pixmap::new(place.width(), place.height())?;
            resvg::render(&tree, Transform::from_translate(-place.x() as f32, -place.y() as f32), &mut sprite.as_mut());
            Some((place, sprite))
        };
        Ok(within())
    }
}

/// The rasteriser's own way samples the sprite as a pattern, and takes ten times as long.
fn lay(sprite: &Pixmap, place: IntRect, picture: &mut Pixmap) {
    let (width, left) = (picture.width() as usize, place.x() as usize);
    let rows = picture.data_mut().as_chunks_mut::<4>().0.chunks_mut(width).skip(place.y() as usize);
    for (under, over) in rows.zip(sprite.data().as_chunks::<4>().0.chunks(sprite.width() as usize)) {
        for (under, over) in under[left..].chunks_mut(16).zip(over.chunks(16)) {
            let (least, most) = over.iter().fold((!0, 0), |(all, any), pixel| {
                (all & u32::from_le_bytes(*pixel), any | u32::from_le_bytes(*pixel))
            });
            if least >> 24 == 255 {
                under[..over.len()].copy_from_slice(over);
            } else if most != 0 {
                for (under, over) in under.iter_mut().zip(over) {
                    let through = |part: u8| ((u32::from(part) * u32::from(255 - over[3]) + 127) / 255) as u8;
                    *under = [0, 1, 2, 3].map(|part| over[part].saturating_add(through(under[part])));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use queenside::{Board, Labels, Method, Options, Square, Walkthrough};

    use super::*;
    use crate::pixels::png::pixels;

    #[test]
    fn a_slide_of_sprites_is_the_slide_drawn_whole() {
        let puzzle = Board::new(4).unwrap().with_blocked([Square::new(1, 0)]).unwrap();
        for &method in Method::ALL {
            let (mut search, mut sprites) =
                (Walkthrough::new(&puzzle, method, 2, &Options::new()).unwrap(), Sprites::new());
            for _ in 0..2 {
                search.nth(1);
                let svg = search.svg(Labels::Numbers).unwrap();
                let (laid, whole) = (sprites.draw(&svg).unwrap(), pixels(svg.as_bytes(), |_| 1.0).unwrap());
                // An edge may be rounded otherwise.
                let differing = laid.data().iter().zip(whole.data()).filter(|(a, b)| a.abs_diff(**b) > 24).count();
                assert!(differing < 20, "{method}: {differing}");
            }
        }
    }
}
