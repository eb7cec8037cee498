#include "digest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint64_t digest;

void ok(HlStatus status) {
    if (status != HL_OK) {
        fprintf(stderr, "%s\n", hl_last_error());
        exit(1);
    }
}

void add_word(uint64_t word) {
    uint64_t product = (digest ^ word) * UINT64_C(0x100000001b3);
    digest = product << 29 | product >> 35;
}

void add_number(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    add_word(bits);
}

bool add_option(bool is_present) {
    add_number(is_present);
    return is_present;
}

void add_id(HlBodyId id) {
    add_word(hl_body_id_to_bits(id));
}

void add_point(HlVec2 point) {
    add_number(point.x);
    add_number(point.y);
}

void add_pose(HlPose pose) {
    add_point(pose.position);
    add_number(pose.cos);
    add_number(pose.sin);
}

static void add_part(HlPartId part) {
    HlCell cell = hl_part_id_cell(part);
    add_number((double)hl_part_id_member(part));
    add_number((double)hl_part_id_index(part));
    if (add_option(cell.x >= 0)) {
        add_number(2);
        add_number(cell.x);
        add_number(cell.y);
    }
}

void add_outlines(const HlShape *shape) {
    static HlOutline outlines[CAPACITY];
    HlCount outline_count;
    ok(hl_shape_outlines(shape, outlines, CAPACITY, &outline_count));
    add_number((double)outline_count.written);
    for (size_t number = 0; number < outline_count.written; number++) {
        HlOutline outline = outlines[number];
        ADD_LIST(HlVec2, add_point, hl_shape_outline_points(shape, number, 0, LIST));
        add_number((double)outline.hole_count);
        for (size_t ring = 1; ring <= outline.hole_count; ring++) {
            ADD_LIST(HlVec2, add_point, hl_shape_outline_points(shape, number, ring, LIST));
        }
        add_number(outline.is_closed);
        add_number(outline.radius);
        add_number((double)outline.member);
    }
}

void add_contact(HlContact contact) {
    add_point(contact.normal);
    add_number(contact.depth);
    add_part(contact.part_a);
    add_part(contact.part_b);
    add_number(contact.is_shortest);
}

void add_contact_point(HlContactPoint point) {
    add_point(point.point);
    add_point(point.normal);
    add_number(point.depth);
    add_part(point.part_a);
    add_part(point.part_b);
}

void add_axis(HlAxis axis) {
    add_point(axis.direction);
    add_number(axis.a.min);
    add_number(axis.a.max);
    add_number(axis.b.min);
    add_number(axis.b.max);
    add_number(axis.gap);
}

void add_hit(HlHit hit) {
    add_number(hit.time);
    add_point(hit.normal);
    add_point(hit.point);
    add_point(hit.position);
    add_number(hit.started_inside);
    add_part(hit.part);
    add_part(hit.own_part);
}

void add_impact(HlImpact impact) {
    add_number(impact.time);
    add_point(impact.normal);
    add_point(impact.point);
    add_pose(impact.pose_a);
    add_pose(impact.pose_b);
    add_number(impact.started_inside);
    add_part(impact.part_a);
    add_part(impact.part_b);
    add_number(impact.is_cut_short);
}

void add_body_hit(HlBodyHit found) {
    add_id(found.body);
    add_hit(found.hit);
}

void add_optional_body_hit(HlBodyHit found) {
    if (add_option(found.hit.found)) {
        add_body_hit(found);
    }
}

void add_nearest(HlNearest nearest) {
    add_id(nearest.body);
    add_number(nearest.distance);
}

void add_contact_pair(HlContactPair pair) {
    add_id(pair.a);
    add_id(pair.b);
    add_contact(pair.contact);
    add_number(pair.is_sensor);
}

void add_event(HlEvent event) {
    add_number(event.kind);
    add_id(event.a);
    add_id(event.b);
    add_number(event.is_sensor);
    add_contact(event.contact);
}

void add_encounter(HlEncounter encounter) {
    add_number(encounter.kind);
    add_id(encounter.mover);
    add_id(encounter.target);
    if (add_option(encounter.hit.found)) {
        add_hit(encounter.hit);
    }
}

static void add_crushed_body(HlCrush crush) {
    add_id(crush.body);
}

static void add_crush(HlCrush crush) {
    add_id(crush.body);
    add_id(crush.pressed_by);
    add_id(crush.blocked_by);
}

void add_moved(HlMoved moved) {
    add_point(moved.position);
    ADD_LIST(HlBodyHit, add_body_hit, hl_moved_hits(&moved, LIST));
    ADD_LIST(HlBodyId, add_id, hl_moved_sensors(&moved, LIST));
    ADD_LIST(HlBodyId, add_id, hl_moved_entered(&moved, LIST));
    ADD_LIST(HlBodyId, add_id, hl_moved_exited(&moved, LIST));
    if (add_option(moved.was_corrected)) {
        add_point(moved.corrected_by);
    }
    if (add_option(moved.was_freed)) {
        add_point(moved.freed_by);
    }
    if (add_option(moved.crush.body != HL_NO_BODY)) {
        add_crush(moved.crush);
    }
    add_number(moved.is_cut_short);
}

void add_pushed(HlPushed pushed) {
    add_moved(pushed.moved);
    ADD_LIST(HlBodyId, add_id, hl_pushed_shoved(&pushed, LIST));
    ADD_LIST(HlCrush, add_crushed_body, hl_pushed_crush_causes(&pushed, LIST));
    ADD_LIST(HlCrush, add_crush, hl_pushed_crush_causes(&pushed, LIST));
}

void add_turned(HlTurned turned) {
    add_pose(turned.pose);
    if (add_option(turned.stopped_by != HL_NO_BODY)) {
        add_id(turned.stopped_by);
    }
    if (add_option(turned.crush.body != HL_NO_BODY)) {
        add_crush(turned.crush);
    }
    add_number(turned.is_cut_short);
}

static void add_body_pair(HlBodyPair pair) {
    add_number(2);
    add_id(pair.a);
    add_id(pair.b);
}

void add_separated(HlSeparated separated) {
    ADD_LIST(HlBodyPair, add_body_pair, hl_separated_stuck(&separated, LIST));
    ADD_LIST(HlCrush, add_crush, hl_separated_crush_causes(&separated, LIST));
    add_number(separated.is_cut_short);
}

void add_walked(HlWalked walked) {
    add_moved(walked.moved);
    add_optional_body_hit(walked.floor);
    add_optional_body_hit(walked.wall);
    add_optional_body_hit(walked.ceiling);
    add_point(walked.floor_motion);
    add_number(walked.is_crushed);
    ADD_LIST(HlBodyId, add_id, hl_walked_shoved(&walked, LIST));
}
