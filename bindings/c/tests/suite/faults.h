// Gives each argument of a call each of its bad values in turn.
//
// Write the call once, with a function from here for each argument. TRY makes it again and again,
// and each time one of those functions gives a bad value. The last time none does.

#ifndef FAULTS_H
#define FAULTS_H

#include "check.h"

#define TRY(call)                                                                                  \
    for (start_faults(); next_fault();)                                                            \
    judge(call, #call, __LINE__)

void start_faults(void);
bool next_fault(void);
void judge(HlStatus status, const char *call, int line);

// The good objects. They are made afresh for each time.
typedef struct {
    HlWorld *world;
    HlShape *shape;
    HlTileGrid *grid;
    HlWalker *walker;
    HlSnapshot *snapshot;
    HlLoader *loader;
    HlScene *scene;
    HlBodyId body, other, level, removed;
} Objects;

extern Objects good;

// Takes the object that a call makes, to free it afterwards.
extern Objects made;

// Null, freed, of another kind, or made up.
HlWorld *a_world(void);
HlShape *a_shape(void);
HlTileGrid *a_grid(void);
HlWalker *a_walker(void);
HlSnapshot *a_snapshot(void);
HlLoader *a_loader(void);
HlScene *a_scene(void);

// The same but for null, for a call that frees it.
void *to_free(void *object);

// Zero, removed, or made up.
HlBodyId live(HlBodyId id);

// Zero, for a call that takes any other id.
HlBodyId nonzero(HlBodyId id);

// Null, or misaligned unless its items are bytes.
void *pointer_to(const void *items, size_t item_size);
#define P(items) pointer_to(items, sizeof *(items))

// Misaligned.
void *optional(const void *items);

// More than any array has.
size_t count_of(size_t count);

// Null, or not UTF-8.
const char *a_text(const char *text);

// Out of any enum's range.
int choice(int value);

// Not zero.
uint64_t reserved(void);

// These may be taken or refused, but not as a bug.
float number(float value);
size_t any_size(size_t value);
HlCell a_cell(void);

HlVec2 a_point(float x, float y);
HlPose a_pose(void);
HlPlaced a_placed(void);
HlMotion a_motion(void);
HlRect a_rect(void);
HlBody a_body(void);
const HlFilter *a_filter(void);
const HlMoveOptions *move_options(void);
const HlSeparateOptions *separate_options(void);
const HlSketch *a_sketch(void);
HlTracer a_tracer(void);

#endif
