// Linked into programs that are measured whole. Given BENCH_PEAK_MEMORY, prints the most memory that
// the process has had. The figure from `wait4` would include the driver's own.

#include <stdio.h>
#include <stdlib.h>

__attribute__((destructor)) static void report_peak_memory(void) {
    FILE *file = getenv("BENCH_PEAK_MEMORY") ? fopen("/proc/self/status", "r") : NULL;
    char line[256];
    long kibibytes;
    while (file && fgets(line, sizeof line, file)) {
        if (sscanf(line, "VmHWM: %ld", &kibibytes) == 1) {
            printf("%ld bytes\n", kibibytes * 1024);
        }
    }
}
