// What the tests share. They run from the root of the checkout.

#ifndef CHECK_H
#define CHECK_H

#include <hairline.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == HL_OK)
#define REFUSED(call, status, words) CHECK((call) == (status) && strstr(hl_last_error(), words))
#define RUN(test) run(test, #test)

#define V(x, y) ((HlVec2){x, y})
#define CELL(x, y) ((HlCell){x, y})
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define QUARTER_TURN 1.57079633f

void check(bool holds, const char *text, const char *file, int line);

// Runs a test, frees the shapes and worlds that it got from here, and checks that it has left nothing.
void run(void (*test)(void), const char *name);

HlShape *keep(HlShape *shape);
HlShape *box(float width, float height);
HlShape *ball(float radius);
HlWorld *new_world(void);

HlPose pose(float x, float y);
HlPlaced at(const HlShape *shape, float x, float y);
HlBodyId add(HlWorld *world, const HlShape *shape, HlBody body);
HlBodyId add_movable(HlWorld *world, const HlShape *shape, float x, float y);
HlBodyId add_fixed(HlWorld *world, const HlShape *shape, float x, float y);
HlBodyId add_sensor(HlWorld *world, const HlShape *shape, float x, float y);
HlVec2 position_of(const HlWorld *world, HlBodyId id);
float area_of(const HlShape *shape);
uint64_t hash_of(const HlWorld *world);

bool is(HlVec2 point, float x, float y);
bool is_close(float a, float b);
bool is_text(const char *text, const char *expected);

// The caller frees its bytes.
HlFile read_file(const char *path);

void test_shapes(void);
void test_pairs(void);
void test_worlds(void);
void test_queries(void);
void test_moves(void);
void test_saving(void);
void test_levels(void);
void test_conventions(void);
void test_bad_input(void);

#endif
