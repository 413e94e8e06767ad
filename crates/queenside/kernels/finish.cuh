// The last level, which is never stored: each list's last two queens are counted as a product of bit matrices.
#pragma once

struct Finish {
    Stage stage;
    const Leaf* leaves;
    // For each set: its free columns, ascending, and then the cell of each pair of them, by the later and then the
    // earlier. Cell 0 stands for a pair that is not wanted. The whole is padded to 16 bytes.
    const uint4* pairs;
    // The diagonals of the walkers' first square.
    u32 falling, rising;
    u32 lists_a_warp;
    Width width;
};

// The planes of a page, in the slicer's memory: 16 bytes of each, and then the other 16.
constexpr u32 FIRST_RISING = 34, SECOND_HALF = 16 * (FIRST_RISING + 32);

// A set's numbers, loaded four at a time as they are reached.
template <u32 FREE> struct PairReader {
    static constexpr u32 LOADS = (FREE * (FREE + 1) / 2 + 3) / 4;
    const uint4* at;
    uint4 four = {};
    u32 taken = 0;

    DEVICE u32 next() {
        if (taken % 4 == 0) four = load(at + taken / 4);
        const u32 i = taken++ % 4;
        return i == 0 ? four.x : i == 1 ? four.y : i == 2 ? four.z : four.w;
    }
};

// Lane 4g + t has a star's slots 8g + 2t and 8g + 2t + 1.
struct Seat {
    // Its part of cell 0.
    u32* table;
    // A half for each slot: 16 times the distance between its rows, and all ones if it is a member's.
    u32 gaps, members;
    u32 picks;
    // Less a free column, the row of planes that it names to `read_matrices`.
    u32 window;

    DEVICE Seat(const Finish& arguments, const Leaf* leaf, u32 planes) : table(load_address(&leaf->table) + lane()) {
        const u32 rows = load(&leaf->rows);
        const auto row = [&](u32 index) { return rows >> 4 * index & 15; };
        const auto gap = [&](u32 slot) {
            return 16 * (max(row(slot / 8), row(slot % 8)) - min(row(slot / 8), row(slot % 8)));
        };
        const u32 own = u32(load(&leaf->slots) >> 2 * lane());
        picks = arguments.width == BOTH_SLOTS ? 0x5410 : arguments.width == FIRST_SLOT ? 0x3210 : 0x7654;
        gaps = pick_bytes(gap(2 * lane()), gap(2 * lane() + 1), picks);
        members = pick_bytes((own & 1) * 0xFFFF, (own >> 1 & 1) * 0xFFFF, picks);
        const u32 plane =
            lane() < 16 ? arguments.falling - row(lane() % 8) : FIRST_RISING + arguments.rising + row(lane() % 8);
        window = planes + 16 * plane + lane() / 8 % 2 * SECOND_HALF - COLUMN_BIAS;
    }
};

// Adds the counts to the table. Its first sum is all that it added, against which the table is checked.
struct Filler {
    u32 added = 0;

    DEVICE void take(const Seat& seat, u32 cell, uint2 counts, u32 clashing, u32 column) {
        const u32 both = pick_bytes(counts.x, counts.y, seat.picks) & seat.members & halves_unlike(clashing, column);
        add_if(cell != 0, step_by<128>(seat.table, cell), both);
        if (cell != 0) added += both;
    }

    // 120 pairs of 512 placements fit a half.
    DEVICE uint2 sums() const { return {(added & 0xFFFF) + (added >> 16), 0}; }
};

// Multiplies the counts by the table, with a sum for each slot. 120 pairs of 512 placements cannot fill one.
struct Prober {
    uint2 products = {0, 0};

    DEVICE void take(const Seat& seat, u32 cell, uint2 counts, u32 clashing, u32 column) {
        const u32 entries = load(step_by<128>(seat.table, cell));
        multiply_unlike(products, {entries & 0xFFFF, entries >> 16}, counts, clashing, column);
    }

    DEVICE uint2 sums() const { return products; }
};

// Slices the places that were taken last, and leaves their planes in place of the slicer's bytes.
DEVICE void lay_planes(const Step& step, u32 places, u32 count, u32 memory) {
    if (count > PAGE / 2) {
        spread_bytes(Eight<8>(step, places, count), memory);
    } else {
        spread_bytes(Eight<4>(step, places, count), memory);
    }
    const Planes planes(memory);
    const u32 to = memory + 16 * (FIRST_RISING * Planes::are_rising() + Planes::diagonal());
    UNROLL for (u32 i = 0; i < 4; i++) write(to + i / 2 * 8 * 16 + i % 2 * SECOND_HALF, planes.halves[i / 2][i % 2]);
    meet();
}

// One product has the counts of two earlier columns with a later one.
template <u32 FREE, class Role, u32 PAGES> DEVICE uint2 count_pairs(const Seat& seat, const uint4* pairs) {
    passing(PAGES == 1 ? "one page" : "two pages");
    PairReader<FREE> reader = {pairs};
    u32 columns[FREE];
    UNROLL for (u32 i = 0; i < FREE; i++) columns[i] = reader.next();
    // For each free column, the placements of a page that leave the lane's row open there.
    uint2 open[FREE][PAGES];
    Role role;
    UNROLL for (u32 later = 0; later < FREE; later++) {
        uint2 right[PAGES];
        UNROLL for (u32 page = 0; page < PAGES; page++) {
            const uint4 planes = read_matrices(seat.window + columns[later] + page * SLICER_BYTES);
            open[later][page] = {planes.x & planes.z, planes.y & planes.w};
            // A product wants its two factors in different orders of registers.
            right[page] = {twin(planes.x & planes.z), twin(planes.y & planes.w)};
        }
        UNROLL for (u32 earlier = 0; earlier < later; earlier += 2) {
            uint4 counts = {0, 0, 0, 0};
            UNROLL for (u32 page = 0; page < PAGES; page++) {
                counts = bit_product(open[earlier][page], open[earlier + 1][page], right[page], counts);
            }
            // Two queens clash where the later column is as far from the earlier as their rows are apart.
            const auto take = [&](u32 column, uint2 both) {
                role.take(seat, reader.next(), both, seat.gaps + columns[column] * 0x10001, columns[later]);
            };
            take(earlier, {counts.x, counts.y});
            if (earlier + 1 < later) take(earlier + 1, {counts.z, counts.w});
        }
    }
    return role.sums();
}

// A warp finishes a few lists. Their pages visit the table two at a time.
template <u32 FREE, class Role> DEVICE void finish(const Finish& arguments) {
    // The widest kernel has no registers for two, and its lists are short.
    constexpr u32 MOST_PAGES = FREE <= 12 ? 2 : 1;
    const Leaf* leaf = arguments.leaves + block().y;
    const Step step = load_step(&leaf->step);
    const u32 memory = shared_memory<MOST_PAGES * SLICER_BYTES + QUEUE_BYTES>();
    const u32 first = block().x * arguments.lists_a_warp;
    const Seat seat(arguments, leaf, memory);
    u64 totals[2] = {0, 0};
    ROLLED for (u32 set = first; set < min(first + arguments.lists_a_warp, arguments.stage.sets); set++) {
        Sifter sifter(arguments.stage, set, step, memory + MOST_PAGES * SLICER_BYTES);
        u32 count = PAGE;
        while (count == PAGE) {
            u32 pages = 0;
            ROLLED for (; pages < MOST_PAGES && count == PAGE; pages++) {
                count = sifter.take();
                if (count == 0) break;
                lay_planes(step, sifter.taken(), count, memory + pages * SLICER_BYTES);
            }
            if (pages == 0) break;
            const uint4* pairs = step_by<16 * PairReader<FREE>::LOADS>(arguments.pairs, set);
            const uint2 sums = pages == MOST_PAGES ? count_pairs<FREE, Role, MOST_PAGES>(seat, pairs)
                                                   : count_pairs<FREE, Role, 1>(seat, pairs);
            totals[0] += sums.x;
            totals[1] += sums.y;
        }
    }
    UNROLL for (u32 i = 0; i < 2; i++) add_sums(load_address(&leaf->sums), i, totals[i]);
}

// A kernel for each number of free columns that matters. The host pads a set to the next.
KERNEL(fill_7, Finish, 20) { finish<7, Filler>(arguments); }
KERNEL(fill_8, Finish, 20) { finish<8, Filler>(arguments); }
KERNEL(fill_9, Finish, 20) { finish<9, Filler>(arguments); }
KERNEL(fill_10, Finish, 16) { finish<10, Filler>(arguments); }
KERNEL(fill_11, Finish, 16) { finish<11, Filler>(arguments); }
KERNEL(fill_12, Finish, 16) { finish<12, Filler>(arguments); }
KERNEL(fill_16, Finish, 16) { finish<16, Filler>(arguments); }
KERNEL(probe_6, Finish, 20) { finish<6, Prober>(arguments); }
KERNEL(probe_7, Finish, 20) { finish<7, Prober>(arguments); }
KERNEL(probe_8, Finish, 20) { finish<8, Prober>(arguments); }
KERNEL(probe_9, Finish, 20) { finish<9, Prober>(arguments); }
KERNEL(probe_10, Finish, 16) { finish<10, Prober>(arguments); }
