// How much memory the process has in use.

#include "check.h"

enum {
    KiB = 1 << 10,
    MiB = 1 << 20
};

/// Counts from the page tables, since the totals in /proc/self/status may lag.
static inline long resident_bytes(void) {
    FILE *file = fopen("/proc/self/smaps_rollup", "r");
    CHECK(file);
    char line[256];
    long kibibytes = -1;
    while (fgets(line, sizeof line, file)) {
        sscanf(line, "Anonymous: %ld", &kibibytes);
    }
    fclose(file);
    CHECK(kibibytes >= 0);
    return kibibytes * KiB;
}
