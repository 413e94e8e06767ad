// Finds the placements of a new list among those of its sources, by their planes alone.
#pragma once

// The places that can wait. A round adds about 200, and at most 1,024.
constexpr u32 QUEUE = 640;
constexpr u32 QUEUE_BYTES = 4 * QUEUE;

// Each of the first `LANES` lanes gets the sum of its own value and all the lower lanes'.
template <u32 LANES> DEVICE u32 running_sum(u32 x) {
    UNROLL for (u32 distance = 1; distance < LANES; distance *= 2) x = add_lower_lane(x, distance);
    return x;
}

// The first page of a source that a step takes, and how many.
DEVICE uint2 pages_of(const Step& step, uint2 span) {
    const u32 first = max(span.x, step.first_page);
    return {first, max(min(span.y, step.end_page), first) - first};
}

// The sources' pages are laid end to end, and a round takes four of them: a word of 32 placements for each lane.
// A *place* is where a survivor lies, in steps of eight bytes from the node's start, over five bits for its column.
class Sifter {
public:
    DEVICE Sifter(const Stage& stage, u32 set, const Step& step, u32 queue) : queue(queue) {
        const bool has_source = lane() < stage.size;
        const u32 source = load_or_zero(has_source, step_by<4>(stage.sources, set * stage.size + lane()));
        const uint2 own = pages_of(step, load_or_zero(has_source, step_by<8>(step.spans, source / 32)));
        source_end = running_sum<16>(own.y);
        source_origin = (own.x + own.y - source_end) * sizeof(Page) + source % 32 * sizeof(Page::planes[0]);
        pages = greatest(source_end);
        const u32* word = reinterpret_cast<const u32*>(step.pages) + lane() % 8;
        falling = step_by<32>(word, step.falling);
        rising = step_by<32>(word, 32 + step.rising);
        look_ahead();
    }

    // Takes up to a page of places off the queue, and says how many: fewer only at the end. They lie at `taken()`.
    DEVICE u32 take() {
        while (waiting < PAGE && has_rounds()) round();
        meet();
        const u32 count = min(waiting, PAGE);
        waiting -= count;
        return count;
    }

    DEVICE u32 taken() const { return queue + 4 * waiting; }

private:
    const u32 queue;
    // That of the lane's first placement in page 0.
    const u32 own_place = (sizeof(Page::planes) / 8 + lane() % 8 * 32) * 32;
    const u32 *falling, *rising;
    // Lane i holds these for source i: its end among all the pages, and the offset of its planes if it began at 0.
    u32 source_end, source_origin;
    u32 pages, next_page = 0;
    // Lane i holds the offset of page i, of the 32 that `next_page` lies among.
    u32 offsets = 0;
    // The next round's, loaded a round early.
    u32 offset = 0, falling_word = 0, rising_word = 0;
    u32 survivors = 0, first_place = 0, waiting = 0;
    // Where the queue would have ended after the last round.
    u32 wanted_end = 0;

    DEVICE bool is_held_up() const { return wanted_end > QUEUE; }
    DEVICE bool has_rounds() const { return is_held_up() || next_page < pages; }

    DEVICE void look_ahead() {
        if (next_page >= pages) return;
        if (next_page % 32 == 0) {
            if (next_page > 0) passing("over 32 pages");
            const u32 page = next_page + lane();
            u32 source = 0;
            UNROLL for (u32 half = 8; half > 0; half /= 2) {
                if (from_lane(source_end, source + half - 1) <= page) source += half;
            }
            offsets = from_lane(source_origin, source) + page * sizeof(Page);
        }
        const u32 page = next_page + lane() / 8;
        offset = from_lane(offsets, page);
        falling_word = load_or_zero(page < pages, step_by<1>(falling, offset));
        rising_word = load_or_zero(page < pages, step_by<1>(rising, offset));
    }

    DEVICE void round() {
        if (!is_held_up()) {
            survivors = falling_word & rising_word;
            first_place = choose_bits(31, offset / 32, choose_bits(4 * sizeof(Page) - 1, own_place, 4 * offset));
            next_page += 4;
            look_ahead();
        }
        u32 count = count_ones(survivors), own = survivors;
        const u32 end = waiting + running_sum<32>(count);
        u32 to = queue + 4 * (end - count);
        wanted_end = greatest(end);
        if (is_held_up()) {
            // The lanes that find no room keep their survivors for the next round.
            passing("a full queue");
            if (end > QUEUE) own = count = 0;
            survivors ^= own;
            waiting = greatest(end > QUEUE ? waiting : end);
        } else {
            waiting = wanted_end;
        }
        const u32 most = greatest(count);
        // Tests of a mask's bits become predicates in one instruction.
        u32 turns = bits_below(~0u, count);
        enqueue<7>(own, turns, to);
        ROLLED for (u32 done = 7; done < most; done += 4) enqueue<4>(own, turns, to);
    }

    template <u32 TURNS> DEVICE void enqueue(u32& own, u32& turns, u32& to) const {
        UNROLL for (u32 turn = 0; turn < TURNS; turn++) {
            const u32 bit = highest_one(own);
            write_if(turns & 1 << turn, to + 4 * turn, first_place + 32 * bit);
            own = bits_below(own, bit);
        }
        turns >>= TURNS;
        to += 4 * TURNS;
    }
};
