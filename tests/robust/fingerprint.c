/* Prints the hash of each workload, for scripts/check-platforms to compare between builds. Fails if
 * a scheduler changes one. */
#include "tests/robust/workloads.h"
#include "tests/support/hooks.h"

#include <stdio.h>

static void print_hash(const char *name, workload *work, bool takes_scheduler) {
    size_t tasks = 0;
    trial plain = {0}, scheduled = {.scheduler = backwards_scheduler(&tasks)};
    work(&plain);
    printf("%016llx %s\n", (unsigned long long)plain.hash, name);
    if (takes_scheduler) {
        work(&scheduled);
        require(tasks > 0 && scheduled.hash == plain.hash, "a scheduler changes no answer");
    }
}

#define PRINT_HASH(work) print_hash(#work, work, false)

int main(void) {
    PRINT_HASH(relate_pairs);
    PRINT_HASH(relate_batches);
    PRINT_HASH(measure_batches);
    PRINT_HASH(search_index);
    PRINT_HASH(find_contacts);
    PRINT_HASH(push_by_steps);
    PRINT_HASH(push_to_solution);
    PRINT_HASH(push_towards_homes);
    PRINT_HASH(triangulate_comb);
    PRINT_HASH(audit_village);
    PRINT_HASH(audit_with_evidence);
    PRINT_HASH(audit_planks);
    PRINT_HASH(audit_for_baking);
    PRINT_HASH(audit_lightmaps);
    print_hash("audit_city_uvs", audit_city_uvs, true);
    print_hash("audit_city_surfaces", audit_city_surfaces, true);
    print_hash("audit_sheet", audit_sheet, true);
    return 0;
}
