//! The ways to make each mistake, and whether a program's answers fit one.

use super::call::{Call, Demand, listed};
use super::mistake::Mistake;
use super::mistaken::{DIFFERENCE, EVERY, Index, Numbering, SUM, Search};
use super::reply::Answer;
use crate::count::count_unique;
use crate::error::Result;
use crate::options::Options;

/// Programs often have special cases below this size, so a right answer there clears no suspect.
pub const FIRST_ORDINARY: usize = 4;

/// A slow program is not asked for a size at which its mistaken search places more queens than this.
const MOST_AWAITED_NODES: u64 = 20_000;

#[derive(Clone, Copy, Debug)]
pub struct Suspect {
    pub mistake: Mistake,
    /// `None` where the mistake lies around a search that is right.
    pub search: Option<Search>,
}

/// The plainer come first: a test that is so mixed up that it never fails leaves a diagonal unchecked.
pub fn all(demand: Demand) -> Vec<Suspect> {
    use Mistake::*;
    let around: &[Mistake] = match demand {
        Demand::All => &[NothingReturned, LeakedState, SameList, FirstOnly, ClassesCounted],
        Demand::Classes => &[NothingReturned, LeakedState, SameList, FirstOnly],
        Demand::One => &[NothingReturned],
    };
    let searches = [
        (OneDiagonal, Search::Comparing([EVERY, 0, EVERY])),
        (NoDiagonals, Search::Comparing([EVERY, 0, 0])),
        (NoColumns, Search::Comparing([0, EVERY, EVERY])),
        (NeighbouringRows, Search::Comparing([1, 1, 1])),
        (NeighbouringRows, Search::Comparing([EVERY, 1, 1])),
        (NeighbouringRows, Search::Comparing([1, EVERY, EVERY])),
        (RowEarly, Search::RowEarly),
        (OddMirror, Search::Halved { has_middle: true }),
        (OddMirror, Search::Halved { has_middle: false }),
        // A column that stays taken hides whatever else does.
        (NeverTakenBack, Search::Keeping { is_emptied: [false; 3] }),
        (NeverTakenBack, Search::Keeping { is_emptied: [true, false, false] }),
        (NeverTakenBack, Search::Keeping { is_emptied: [true, true, false] }),
        (NeverTakenBack, Search::Keeping { is_emptied: [true, false, true] }),
        (NeverTakenBack, Search::StaleMatrix { sees_itself: false }),
        (NeverTakenBack, Search::StaleMatrix { sees_itself: true }),
        (NeverTakenBack, Search::StaleList),
    ];
    let searches = searches.into_iter().chain(mixed().map(|search| (MixedDiagonals, search)));
    let searches = searches.filter(|_| demand == Demand::All).map(|(mistake, search)| (mistake, Some(search)));
    let suspects = around.iter().map(|&mistake| (mistake, None)).chain(searches);
    suspects.map(|(mistake, search)| Suspect { mistake, search }).collect()
}

fn mixed() -> impl Iterator<Item = Search> {
    let indices = [Index::Signed, Index::Shifted(-1), Index::Shifted(0), Index::Wrapped(-1), Index::Wrapped(0)];
    let numberings = indices.into_iter().flat_map(|index| [1, -1].map(|sign| Numbering { sign, index }));
    numberings.flat_map(|numbering| {
        [[SUM, DIFFERENCE], [SUM, SUM], [DIFFERENCE, DIFFERENCE]]
            .into_iter()
            .flat_map(move |looked_up| [false, true].map(|copies| Search::Mixed { looked_up, numbering, copies }))
    })
}

impl Suspect {
    /// Whether this mistake would give the answer of a call, after the `earlier` ones.
    pub fn fits(&self, call: &Call, earlier: &[Call], options: &Options) -> Result<bool> {
        let Some(amount) = call.answer.amount() else { return Ok(false) };
        let expected = call.expected;
        if let Some(found) = self.search.map(|search| search.run(call.n)) {
            return Ok(amount == found.count || !found.is_whole && amount > found.count);
        }
        Ok(match self.mistake {
            Mistake::FirstOnly => amount == expected.min(1) && call.has_only_solutions(Demand::All),
            Mistake::ClassesCounted => {
                amount == count_unique(call.n, options)?.unique() && call.has_only_solutions(Demand::Classes)
            }
            Mistake::SameList => {
                amount == expected && (amount == 0 || matches!(call.answer, Answer::Boards { are_alike: true, .. }))
            }
            // What ran as the file loaded may have left any amount behind.
            Mistake::LeakedState => match earlier.iter().rfind(|before| before.n >= FIRST_ORDINARY) {
                Some(before) if call.n >= FIRST_ORDINARY => before.answer.amount() == amount.checked_sub(expected),
                _ => amount >= expected,
            },
            _ => call.answer == Answer::Nothing,
        })
    }

    pub fn is_quick_at(&self, n: usize) -> bool {
        self.search.is_none_or(|search| search.run(n).nodes <= MOST_AWAITED_NODES)
    }

    /// A board that shows the mistake in a wrong call. A count cannot tell a board from its mirror image.
    pub fn accepted(&self, call: &Call) -> Option<String> {
        let Some(Search::Comparing(reach)) = self.search else { return None };
        let side = if reach[DIFFERENCE] == reach[SUM] { "" } else { " or its mirror image" };
        call.accepted().or_else(|| Some(listed(&self.search?.run(call.n).accepted?) + side))
    }
}
