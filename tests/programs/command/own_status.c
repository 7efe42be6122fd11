// The streams, the environment and the exit status are the program's own.
// flags: -DSTATUS=7
// env: GREETING=hello there
// status: 7
// stdout: ^hello there$
// stderr: ^own_status$

#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    puts(getenv("GREETING"));
    fprintf(stderr, "%s\n", program_invocation_short_name);
    return STATUS;
}
