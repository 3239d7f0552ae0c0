/* A card is dropped on a pinned one and slides off, a little each frame, with no clock. */
#include <overlap2d/world.h>

#include <stdio.h>

static const char *const names[] = {"king", "queen", "ace"};

static bool add_card(ov2_world *world, uint64_t index, double x, bool pinned) {
    ov2_body_settings card;
    ov2_body_defaults(&card, sizeof card);
    card.shape = ov2_box((ov2_vec2){0, 0}, 60, 90, 0);
    card.position = (ov2_vec2){x, 0};
    card.pinned = pinned;
    card.user = index;
    ov2_body body;
    return ov2_body_add(world, &card, &body, NULL) == OV2_OK;
}

static bool print_events(ov2_world *world) {
    const ov2_contact *contacts;
    size_t count;
    if (ov2_world_update(world, &contacts, &count) != OV2_OK) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (contacts[i].phase != OV2_STAY) {
            printf("%s and %s %s\n", names[contacts[i].user_a], names[contacts[i].user_b],
                   contacts[i].phase == OV2_BEGIN ? "begin to overlap" : "are apart");
        }
    }
    return true;
}

int main(void) {
    ov2_world *world;
    bool ok = ov2_world_create(NULL, &world) == OV2_OK && add_card(world, 0, 0, true) &&
              add_card(world, 1, 40, false) && add_card(world, 2, 200, false);

    ov2_push_options options;
    ov2_push_defaults(&options, sizeof options);
    options.max_step = 1.1;
    ov2_push_result result = {0};
    for (int frame = 0; ok && !result.settled && frame < 600; frame++) {
        ok = print_events(world) && ov2_world_step(world, &options, &result, NULL) == OV2_OK;
    }
    ok = ok && print_events(world);
    puts(result.settled ? "settled" : "still moving");
    ov2_world_free(world);
    return ok ? 0 : 1;
}
