//! The steps of a search as a GIF. Each frame holds only the pixels that change.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::Duration;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use queenside::{Control, Error, Labels, Result, Step, Walkthrough};
use resvg::tiny_skia::Pixmap;

use super::png::pixels;
use crate::cannot_draw;

/// Enough for the whole of N = 6, or for N = 8 to its first solution.
const MOST_STEPS: u64 = 1200;

/// A solution and the last frame stay so many times as long.
const LINGER: u32 = 3;

/// The palette's last entry lets the frame before show through.
const UNCHANGED: u8 = 255;

type Colour = [u8; 3];

/// Draws a search to its end or for `limit` steps, with `delay` for each. It is left at its last step.
///
/// # Errors
/// If there are too many steps, the labels cannot name the board, or the job is stopped.
pub fn animation(
    search: &mut Walkthrough,
    limit: Option<u64>,
    labels: Labels,
    delay: Duration,
    control: &Control,
) -> Result<Vec<u8>> {
    let steps = search.clone().take(limit.unwrap_or(u64::MAX).min(MOST_STEPS + 1) as usize).count();
    if steps as u64 > MOST_STEPS {
        return Err(Error::Invalid(format!("the search has over {MOST_STEPS} steps, too many to animate")));
    }
    let draw = |search: &Walkthrough| pixels(search.svg(labels)?.as_bytes(), |_| 1.0);
    let (mut before, mut now) = (None, draw(search)?);
    let mut gif = Encoder::new(Vec::new(), now.width() as u16, now.height() as u16, &[]).map_err(cannot_draw)?;
    gif.set_repeat(Repeat::Infinite).map_err(cannot_draw)?;
    for step in 0..=steps {
        control.check()?;
        let time = if step == steps || search.step() == Step::Solution { LINGER * delay } else { delay };
        // In hundredths of a second. Viewers show a shorter frame for far longer.
        let delay = (time.as_millis() / 10).clamp(2, u16::MAX.into()) as u16;
        gif.write_frame(&Frame { delay, ..changes(before.as_ref(), &now) }).map_err(cannot_draw)?;
        if step < steps {
            search.next();
            before = Some(std::mem::replace(&mut now, draw(search)?));
        }
    }
    gif.into_inner().map_err(cannot_draw)
}

fn changes(before: Option<&Pixmap>, now: &Pixmap) -> Frame<'static> {
    let is_new = |&at: &usize| before.is_none_or(|before| before.pixels()[at] != now.pixels()[at]);
    let colour = |at: usize| [now.pixels()[at].red(), now.pixels()[at].green(), now.pixels()[at].blue()];
    let changed = Vec::from_iter((0..now.pixels().len()).filter(is_new));
    let (palette, entries) = palette(changed.iter().map(|&at| colour(at)));
    let mut indices = vec![UNCHANGED; now.pixels().len()];
    changed.into_iter().for_each(|at| indices[at] = entries[&colour(at)]);
    let (width, height) = (now.width() as u16, now.height() as u16);
    let frame = Frame::from_palette_pixels(width, height, indices, palette.concat(), Some(UNCHANGED));
    Frame { dispose: DisposalMethod::Keep, ..frame }
}

/// The commonest colours, and the nearest of them to each. A quantiser would shift the flat ones, which then flicker.
fn palette(pixels: impl Iterator<Item = Colour>) -> (Vec<Colour>, HashMap<Colour, u8>) {
    let mut counts = HashMap::<Colour, usize>::new();
    pixels.for_each(|colour| *counts.entry(colour).or_default() += 1);
    let mut palette = Vec::from_iter(counts.keys().copied());
    palette.sort_by_cached_key(|colour| (Reverse(counts[colour]), *colour));
    palette.truncate(UNCHANGED.into());
    palette.resize(usize::from(UNCHANGED) + 1, [0; 3]);
    let nearest = |colour: Colour| {
        let distance = |other: Colour| (0..3).map(|at| u32::from(colour[at].abs_diff(other[at])).pow(2)).sum::<u32>();
        (colour, (0..UNCHANGED).min_by_key(|&entry| distance(palette[usize::from(entry)])).unwrap_or(0))
    };
    let entries = counts.into_keys().map(nearest).collect();
    (palette, entries)
}
