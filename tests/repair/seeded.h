/* Random scenes, which must all end clean. OV2_SEED and OV2_ROUNDS ask for others, and for more. */
#ifndef TESTS_REPAIR_SEEDED_H
#define TESTS_REPAIR_SEEDED_H

void boxes_end_clean(void **state);
void decals_end_on_top(void **state);
void stacks_end_in_order(void **state);

#endif
