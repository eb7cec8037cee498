// Races hl_contact(), from the shared library, against the same call made in Rust.

#define _POSIX_C_SOURCE 200809L

#include <hairline.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void rust_add_polygon(const HlVec2 points[8], size_t count);
void rust_add_pair(const size_t polygons[2], const HlPose poses[2]);
float rust_pass(void);

enum {
    POLYGONS = 1024,
    PAIRS = 16384,
    PASSES = 200
};

static const float FULL_TURN = 6.2831853f;

// With both positions in a square of this side, about half the pairs overlap.
static const float SIDE = 2.4f;

static HlShape *polygons[POLYGONS];
static HlPlaced pairs[PAIRS][2];

static float any_share(void) {
    return (float)rand() / (float)RAND_MAX;
}

// 3 to 8 points on an ellipse with half axes from 0.5 to 1.
static void make_polygons(void) {
    for (int i = 0; i < POLYGONS; i++) {
        size_t count = 3 + (size_t)rand() % 6;
        float width = 0.5f + 0.5f * any_share();
        float height = 0.5f + 0.5f * any_share();
        HlVec2 points[8] = {{0, 0}};
        for (size_t corner = 0; corner < count; corner++) {
            float angle = ((float)corner + 0.8f * any_share()) * FULL_TURN / (float)count;
            points[corner] = (HlVec2){width * cosf(angle), height * sinf(angle)};
        }
        hl_shape_polygon(points, count, &polygons[i]);
        rust_add_polygon(points, count);
    }
}

static void make_pairs(void) {
    for (int i = 0; i < PAIRS; i++) {
        size_t numbers[2];
        HlPose poses[2];
        for (int side = 0; side < 2; side++) {
            float x = SIDE * any_share();
            float y = SIDE * any_share();
            poses[side] = hl_pose(x, y, FULL_TURN * any_share());
            numbers[side] = (size_t)rand() % POLYGONS;
            pairs[i][side] = hl_shape_at(polygons[numbers[side]], poses[side]);
        }
        rust_add_pair(numbers, poses);
    }
}

static int hits;

static float c_pass(void) {
    float sum = 0;
    int count = 0;
    for (int i = 0; i < PAIRS; i++) {
        HlContact contact;
        if (hl_contact(pairs[i][0], pairs[i][1], &contact) == HL_OK && contact.found) {
            sum += contact.depth * (contact.normal.x + contact.normal.y);
            count++;
        }
    }
    hits = count;
    return sum;
}

static double nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e9 * (double)now.tv_sec + (double)now.tv_nsec;
}

int main(void) {
    make_polygons();
    make_pairs();

    float (*const passes[2])(void) = {c_pass, rust_pass};
    double best[2] = {INFINITY, INFINITY};
    float sums[2];
    for (int turn = 0; turn < 2 * PASSES; turn++) {
        int side = turn % 2;
        double start = nanoseconds();
        sums[side] = passes[side]();
        best[side] = fmin(best[side], (nanoseconds() - start) / PAIRS);
    }
    if (hits == 0 || sums[0] != sums[1]) {
        fprintf(stderr, "the pushes do not agree: %g and %g\n", (double)sums[0], (double)sums[1]);
        return 1;
    }
    printf("| `hl_contact`, with %d%% hits | `contact` in Rust | %.1f ns | %.1f ns | %.2f× the "
           "time |\n",
           100 * hits / PAIRS, best[0], best[1], best[0] / best[1]);
    return 0;
}
