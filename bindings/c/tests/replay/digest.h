// The hash of crates/hairline/examples/replay/digest.rs, which says how a result becomes words.

#ifndef DIGEST_H
#define DIGEST_H

#include <hairline.h>

#define EMPTY_DIGEST UINT64_C(0xcbf29ce484222325)

// Ends the program unless the status is HL_OK.
void ok(HlStatus status);

// The most items in any one list.
enum {
    CAPACITY = 1 << 14
};

// Declares `items`, fills it by a call that takes LIST as its last arguments, and adds it.
#define LIST items, CAPACITY, &count
#define ADD_LIST(Type, add_item, call)                                                             \
    do {                                                                                           \
        static Type items[CAPACITY];                                                               \
        HlCount count;                                                                             \
        ok(call);                                                                                  \
        add_number((double)count.written);                                                         \
        for (size_t i = 0; i < count.written; i++) {                                               \
            add_item(items[i]);                                                                    \
        }                                                                                          \
    } while (0)

extern uint64_t digest;

void add_word(uint64_t word);
void add_number(double number);

// Adds whether an option has its value, and gives that back.
bool add_option(bool is_present);

void add_id(HlBodyId id);
void add_point(HlVec2 point);
void add_pose(HlPose pose);
void add_outlines(const HlShape *shape);
void add_contact(HlContact contact);
void add_contact_point(HlContactPoint point);
void add_axis(HlAxis axis);
void add_hit(HlHit hit);
void add_impact(HlImpact impact);
void add_body_hit(HlBodyHit found);
void add_optional_body_hit(HlBodyHit found);
void add_nearest(HlNearest nearest);
void add_contact_pair(HlContactPair pair);
void add_event(HlEvent event);
void add_encounter(HlEncounter encounter);
void add_moved(HlMoved moved);
void add_pushed(HlPushed pushed);
void add_turned(HlTurned turned);
void add_separated(HlSeparated separated);
void add_walked(HlWalked walked);

#endif
