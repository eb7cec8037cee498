// The seeded input of crates/hairline/examples/replay/random.rs.
//
// C does not say in which order it works out arguments, so each draw has a statement of its own.

#ifndef RANDOM_H
#define RANDOM_H

#include <hairline.h>

static uint32_t seed;

static inline uint32_t below(uint32_t end) {
    seed ^= seed << 13;
    seed ^= seed >> 17;
    seed ^= seed << 5;
    return seed % end;
}

static inline float between(double low, double high) {
    const uint32_t steps = 1 << 24;
    double share = (double)below(steps) / steps;
    return (float)(low + (high - low) * share);
}

static inline HlVec2 any_point(double half) {
    HlVec2 point;
    point.x = between(-half, half);
    point.y = between(-half, half);
    return point;
}

static inline void any_ring(HlVec2 *points, uint32_t count, double inner, double outer) {
    double sector = 360.0 / count;
    for (uint32_t corner = 0; corner < count; corner++) {
        double start = corner * sector;
        float degrees = between(start, start + 0.8 * sector);
        float radius = between(inner, outer);
        points[corner] = hl_pose_to_world(hl_pose_from_degrees(0, 0, degrees), (HlVec2){radius, 0});
    }
}

#endif
