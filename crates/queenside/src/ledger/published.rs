//! The published counts. They check a ledger's total, and never stand in for one.

/// Up to this size, independent computations agree on the count.
pub(super) const LARGEST_CONFIRMED: usize = 28;

/// OEIS A000170. Q(28) is from ColorSplit and pnqueens, which agree, and Q(29) from pnqueens alone.
pub(super) const PUBLISHED: [u128; 30] = [
    1,
    1,
    0,
    0,
    2,
    10,
    4,
    40,
    92,
    352,
    724,
    2_680,
    14_200,
    73_712,
    365_596,
    2_279_184,
    14_772_512,
    95_815_104,
    666_090_624,
    4_968_057_848,
    39_029_188_884,
    314_666_222_712,
    2_691_008_701_644,
    24_233_937_684_440,
    227_514_171_973_736,
    2_207_893_435_808_352,
    22_317_699_616_364_044,
    234_907_967_154_122_528,
    2_564_269_152_506_723_832,
    28_898_919_943_828_158_328,
];
