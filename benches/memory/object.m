// Memory for each live object.

#include "bench.h"

BENCH("a plain object", .goal = 2) {
    long count = 4000000;
    KEEP([NSObject new]);
    long before = bench_resident_bytes();
    for (long index = 0; index < count; index++) {
        KEEP([NSObject new]);
    }
    bench_report_bytes((double)(bench_resident_bytes() - before) / count);
}
