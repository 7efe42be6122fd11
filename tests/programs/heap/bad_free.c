// Freeing what is not a live block aborts, with a Mac's message.
// flags: -fno-builtin
// skip: asan (it has its own malloc)

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "check.h"

static void check_aborts(void (*mistake)(void *), void *pointer, const char *action) {
    int ends[2];
    CHECK_EQUAL(pipe(ends), 0);
    pid_t child = fork();
    if (child == 0) {
        dup2(ends[1], STDERR_FILENO);
        mistake(pointer);
        _exit(0);
    }
    int status;
    CHECK_EQUAL(waitpid(child, &status, 0), child);
    CHECK(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);

    char actual[200] = "";
    char expected[200];
    CHECK(read(ends[0], actual, sizeof actual - 1) > 0);
    snprintf(expected, sizeof expected,
             "malloc: *** error for object %p: pointer being %s was not allocated\n", pointer, action);
    CHECK_STRING(actual, expected);
}

static void free_twice(void *block) {
    free(block);
    free(block);
}

static void free_twice_far_apart(void *block) {
    static void *others[100000];
    for (int index = 0; index < 100000; index++) {
        others[index] = malloc(48);
    }
    free(block);
    for (int index = 0; index < 100000; index++) {
        free(others[index]);
    }
    free(block);
}

static void resize_after_free(void *block) {
    free(block);
    CHECK(realloc(block, 100));
}

int main(void) {
    _Alignas(16) char a_local[32];
    check_aborts(free_twice, malloc(16), "freed");
    check_aborts(free_twice, malloc(1000), "freed");
    check_aborts(free_twice, malloc(100 << 20), "freed");
    check_aborts(free_twice_far_apart, malloc(48), "freed");
    check_aborts(free, (char *)malloc(48) + 16, "freed");
    check_aborts(free, a_local, "freed");
    check_aborts(resize_after_free, malloc(16), "realloc'd");
}
