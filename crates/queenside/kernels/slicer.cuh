// Makes a page from the places that a sifter found: fetches them, adds the new queen, and slices them into planes.
#pragma once

// Each of four blocks has 16 bytes a lane. The gaps keep their rows in different banks.
constexpr u32 SLICER_BLOCK = 32 * 16 + 32;
constexpr u32 SLICER_BYTES = 4 * SLICER_BLOCK;

// A lane's placements, which are places 8 * lane and on of the page. Those past `WORDS` are empty.
template <u32 WORDS> struct Eight {
    u32 falling[8] = {}, rising[8] = {};

    // There are at most 32 * WORDS places, and if that is a page, over half as many.
    DEVICE Eight(const Step& step, u32 places, u32 count) {
        // The queen's diagonals are free, so to subtract them is to clear them.
        const u32 falling_queen = ~0u << step.falling, rising_queen = ~0u << step.rising;
        UNROLL for (u32 i = 0; i < WORDS; i++) {
            const bool is_there = i + 4 < WORDS || 32 * i + lane() < count;
            const u32 place = read(places + 4 * (32 * i + lane()));
            const uint2* at = step_by<8>(reinterpret_cast<const uint2*>(step.pages), place / 32);
            const uint2 old = i + 4 < WORDS ? load(at) : load_or_zero(is_there, at);
            const u32 column = shift_by_low_bits(is_there, place);
            falling[i] = old.x + falling_queen * column;
            rising[i] = old.y + rising_queen * column;
        }
    }
};

// Bit j of byte b of word i becomes bit i of byte b of word j.
DEVICE void transpose_bytes(u32 (&words)[8]) {
    // Turned by its index, each word has its bits where they belong, and only has to pass them to the right word.
    u32 turned[8];
    UNROLL for (u32 i = 0; i < 8; i++) turned[i] = rotate_left(words[i], i);
    UNROLL for (u32 by = 1; by < 8; by *= 2) {
        const u32 mask = by == 1 ? 0xAAAAAAAA : by == 2 ? 0xCCCCCCCC : 0xF0F0F0F0;
        UNROLL for (u32 i = 0; i < 8; i++) words[i] = choose_bits(mask, turned[(i + by) % 8], turned[i]);
        UNROLL for (u32 i = 0; i < 8; i++) turned[i] = words[i];
    }
    UNROLL for (u32 i = 0; i < 8; i++) words[i] = rotate_left(turned[(8 - i) % 8], (32 - i) % 32);
}

// Leaves a byte for each diagonal and lane in the slicer's memory.
template <u32 WORDS> DEVICE void spread_bytes(Eight<WORDS> own, u32 memory) {
    transpose_bytes(own.falling);
    transpose_bytes(own.rising);
    UNROLL for (u32 part = 0; part < 4; part++) {
        const u32* words = (part < 2 ? own.falling : own.rising) + part % 2 * 4;
        write(memory + part * SLICER_BLOCK + 16 * lane(), uint4{words[0], words[1], words[2], words[3]});
    }
}

// A lane's two planes, each in two halves.
struct Planes {
    uint4 halves[2][2];

    // Of the first. The second is eight further on.
    static DEVICE u32 diagonal() { return lane() / 4 % 2 * 16 + lane() % 2 * 4 + lane() / 8; }
    static DEVICE bool are_rising() { return lane() / 2 % 2; }

    // Gathers what `spread_bytes` left. Each transposed matrix brings two diagonals' bytes from two more lanes.
    explicit DEVICE Planes(u32 memory) {
        const u32 row = memory + lane() % 8 / 2 * SLICER_BLOCK + 16 * (lane() / 8 * 2 + lane() % 2);
        meet();
        UNROLL for (u32 half = 0; half < 2; half++) {
            const uint4 a = read_matrices_transposed(row + 256 * half);
            const uint4 b = read_matrices_transposed(row + 256 * half + 128);
            UNROLL for (u32 plane = 0; plane < 2; plane++) {
                const u32 picks = plane == 0 ? 0x6420 : 0x7531;
                halves[plane][half] = {pick_bytes(a.x, a.y, picks), pick_bytes(a.z, a.w, picks),
                                       pick_bytes(b.x, b.y, picks), pick_bytes(b.z, b.w, picks)};
            }
        }
        meet();
    }
};
