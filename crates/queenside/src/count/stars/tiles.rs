//! Cuts a unit into tiles: some stars of one colour by some of the other, whose table fits its memory.

use std::ops::Range;

use super::star::Star;
use crate::count::part::Part;

pub(super) struct Tile<'a> {
    pub fillers: &'a [Star],
    pub probers: &'a [Star],
}

/// The arms of some neighbouring stars.
pub(super) fn arms(stars: &[Star]) -> Range<usize> {
    stars[0].arms.start..stars[stars.len() - 1].arms.end
}

impl Tile<'_> {
    /// Its share of the cost of `whole`, whose probers cost `odds` times what its fillers do.
    pub fn cost(&self, whole: &Self, odds: f64) -> f64 {
        // Each star takes a pass for each member of the other side.
        let passes = |own: &[Star], other| own.iter().map(|star| star.cost).sum::<f64>() * arms(other).len() as f64;
        let filling = passes(self.fillers, self.probers) / passes(whole.fillers, whole.probers);
        let probing = passes(self.probers, self.fillers) / passes(whole.probers, whole.fillers);
        (filling + odds * probing) / (1.0 + odds)
    }

    /// One of some parts of about equal cost, in tiles of at most this many squares.
    pub fn cut(&self, squares: usize, part: Part, odds: f64) -> Vec<Self> {
        // Stars share their first levels within a tile, so the dearer colour has its longer side.
        let area = squares.min((arms(self.fillers).len() * arms(self.probers).len()).div_ceil(part.of));
        let width = ((area as f64 / odds.max(1.0)).sqrt() as usize).max(1);
        let (mut before, mut tiles) = (0.0, Vec::new());
        for fillers in groups(self.fillers, width) {
            let part_of = |probers| {
                let cost = Self { fillers, probers }.cost(self, odds);
                before += cost;
                (((before - cost / 2.0) * part.of as f64) as usize).min(part.of - 1)
            };
            let parts: Vec<usize> = self.probers.chunks(1).map(part_of).collect();
            let own = parts.partition_point(|&at| at < part.index)..parts.partition_point(|&at| at <= part.index);
            let probers = groups(&self.probers[own], (squares / arms(fillers).len()).max(1));
            tiles.extend(probers.into_iter().map(|probers| Self { fillers, probers }));
        }
        tiles
    }
}

/// Groups of neighbours of about one size, each with at most this many arms or else a single star.
fn groups(mut stars: &[Star], most_arms: usize) -> Vec<&[Star]> {
    let mut groups = Vec::new();
    while !stars.is_empty() {
        let left = arms(stars);
        let even_share = left.len().div_ceil(left.len().div_ceil(most_arms));
        let fits = |star: &Star| star.arms.start - left.start < even_share && star.arms.end - left.start <= most_arms;
        let group;
        (group, stars) = stars.split_at(stars.partition_point(fits).max(1));
        groups.push(group);
    }
    groups
}
