//! Where the nodes of a tree go. Leaves stand side by side, and a parent is centred over its children.
//!
//! A search tree is far wider than deep. So a wide one is folded at its first fork, like lines of text: each *band*
//! holds some of the fork's subtrees.

use crate::methods::tree::Node;

/// A tree that is wider than this for its height is folded, to about half of it.
const WIDEST_SHAPE: f64 = 2.6;

pub(super) struct Layout {
    /// For each node, its middle in leaves from the left, and its level from the top.
    pub places: Vec<[f64; 2]>,
    /// The first node that has other than one child.
    pub fork: usize,
    /// The fork's children, band by band.
    pub bands: Vec<Vec<usize>>,
    /// In leaves and levels.
    pub size: [f64; 2],
}

/// The levels that are left between bands, for the marks under the leaves.
const BAND_GAP: f64 = 0.3;

impl Layout {
    /// `pitch` is the width of a leaf and the height of a level.
    pub fn new(nodes: &[Node], pitch: [f64; 2]) -> Self {
        let fork = nodes.iter().position(|node| node.children.len() != 1).expect("the last node is a leaf");
        let shape = |layout: &Self| layout.size[0] * pitch[0] / (layout.size[1] * pitch[1]);
        let flat = Self::in_bands(nodes, fork, 1);
        if shape(&flat) <= WIDEST_SHAPE {
            return flat;
        }
        let misfit = |layout: &Self| (2.0 * shape(layout) / WIDEST_SHAPE).ln().abs();
        let folded = (2..=nodes[fork].children.len()).map(|bands| Self::in_bands(nodes, fork, bands));
        folded.fold(flat, |best, other| if misfit(&other) < misfit(&best) { other } else { best })
    }

    fn in_bands(nodes: &[Node], fork: usize, count: usize) -> Self {
        let children = &nodes[fork].children;
        let bands = Vec::from_iter(children.chunks(children.len().div_ceil(count).max(1)).map(<[usize]>::to_vec));
        let mut layout = Self { places: vec![[0.5, 0.0]; nodes.len()], fork, bands, size: [1.0, fork as f64 + 1.0] };
        for (index, band) in layout.bands.clone().into_iter().enumerate() {
            let (top, mut leaves) = (layout.size[1] + if index > 0 { BAND_GAP } else { 0.0 }, 0.0);
            band.into_iter().for_each(|child| layout.place(nodes, child, top, &mut leaves));
        }
        let middle = layout.bands.first().map_or(0.5, |band| layout.middle_of(band));
        (0..=fork).for_each(|stem| layout.places[stem] = [middle, stem as f64]);
        layout
    }

    fn place(&mut self, nodes: &[Node], index: usize, level: f64, leaves: &mut f64) {
        let children = &nodes[index].children;
        children.iter().for_each(|&child| self.place(nodes, child, level + 1.0, leaves));
        *leaves += f64::from(children.is_empty());
        self.places[index] = [if children.is_empty() { *leaves - 0.5 } else { self.middle_of(children) }, level];
        self.size = [self.size[0].max(*leaves), self.size[1].max(level + 1.0)];
    }

    fn middle_of(&self, siblings: &[usize]) -> f64 {
        (self.places[siblings[0]][0] + self.places[siblings[siblings.len() - 1]][0]) / 2.0
    }
}
