// Makes a stored level: the lists of many steps at once.
#pragma once

struct Measure {
    Stage stage;
    const Step* steps;
    // For each step: its lists' spans; and its pages, with the length of its longest list.
    uint2* spans;
    uint2* sizes;
};

DEVICE u32 common_ones(uint4 a, uint4 b) {
    return count_ones(a.x & b.x) + count_ones(a.y & b.y) + count_ones(a.z & b.z) + count_ones(a.w & b.w);
}

// A lane finds the length of a list, and gives it its pages.
KERNEL(measure, Measure, 32) {
    const Stage& stage = arguments.stage;
    const Step step = load_step(arguments.steps + block().y);
    const u32 set = 32 * block().x + lane();
    u32 length = 0;
    ROLLED for (u32 i = 0; set < stage.sets && i < stage.size; i++) {
        const u32 source = load(stage.sources + set * stage.size + i), column = source % 32;
        const uint2 own = pages_of(step, load(step.spans + source / 32));
        const uint4* falling = step.pages[own.x].planes[step.falling + column];
        const uint4* rising = step.pages[own.x].planes[32 + step.rising + column];
        for (u32 at = 0; at < own.y * (sizeof(Page) / 16); at += sizeof(Page) / 16) {
            length += common_ones(load(falling + at), load(rising + at));
            length += common_ones(load(falling + at + 1), load(rising + at + 1));
        }
    }
    const u32 pages = (length + PAGE - 1) / PAGE, end = running_sum<32>(pages), longest = greatest(length);
    u32 start = 0;
    if (lane() == 31 && end > 0) {
        start = fetch_add(&arguments.sizes[block().y].x, end);
        raise_to(&arguments.sizes[block().y].y, longest);
    }
    start = from_lane(start, 31);
    if (set < stage.sets) {
        store(arguments.spans + u64(block().y) * stage.sets + set, uint2{start + end - pages, start + end});
    }
}

struct Extend {
    Stage stage;
    const Step* steps;
    const uint2* spans;
    // Each step's pages, or null to leave it out.
    Page* const* targets;
    u32 lists_a_warp, unused;
};

template <u32 WORDS> DEVICE void fill_page(Page* page, Eight<WORDS> own, u32 slicer) {
    uint4* to = reinterpret_cast<uint4*>(page->placements + 8 * lane());
    UNROLL for (u32 i = 0; i < WORDS; i += 2) {
        store(to + i / 2, uint4{own.falling[i], own.rising[i], own.falling[i + 1], own.rising[i + 1]});
    }
    spread_bytes(own, slicer);
}

// A warp makes a few lists, in the pages that `measure` gave them.
KERNEL(extend, Extend, 32) {
    const Stage& stage = arguments.stage;
    Page* const pages = load_address(arguments.targets + block().y);
    if (pages == nullptr) return;
    const Step step = load_step(arguments.steps + block().y);
    const u32 slicer = shared_memory<SLICER_BYTES + QUEUE_BYTES>(), first = block().x * arguments.lists_a_warp;
    ROLLED for (u32 set = first; set < min(first + arguments.lists_a_warp, stage.sets); set++) {
        const uint2 span = load(arguments.spans + u64(block().y) * stage.sets + set);
        if (span.x == span.y) continue;
        Sifter sifter(stage, set, step, slicer + SLICER_BYTES);
        ROLLED for (u32 index = span.x; index < span.y; index++) {
            Page* const page = pages + index;
            const u32 count = sifter.take();
            if (count > PAGE / 2) {
                fill_page(page, Eight<8>(step, sifter.taken(), count), slicer);
            } else {
                fill_page(page, Eight<4>(step, sifter.taken(), count), slicer);
            }
            const Planes planes(slicer);
            uint4* to = page->planes[32 * Planes::are_rising() + Planes::diagonal()];
            UNROLL for (u32 i = 0; i < 4; i++) store(to + i / 2 * 16 + i % 2, planes.halves[i / 2][i % 2]);
        }
    }
}
