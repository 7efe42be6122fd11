// Running code in a forked process, to see how it ends and what it says.

#ifndef CHILD_H
#define CHILD_H

#include <regex.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "check.h"

typedef struct {
    int status; ///< As from `waitpid`.
    char errors[16384];
} Child;

/// A child that hangs is ended by SIGALRM.
static inline Child inChild(void (^body)(void)) {
    int ends[2];
    CHECK_EQUAL(pipe(ends), 0);
    fflush(NULL);
    pid_t pid = fork();
    CHECK(pid >= 0);
    if (pid == 0) {
        prctl(PR_SET_DUMPABLE, 0);
        alarm(30);
        dup2(ends[1], STDERR_FILENO);
        body();
        _exit(0);
    }
    close(ends[1]);
    Child child = {0, ""};
    FILE *errors = fdopen(ends[0], "r");
    child.errors[fread(child.errors, 1, sizeof child.errors - 1, errors)] = 0;
    fclose(errors);
    waitpid(pid, &child.status, 0);
    return child;
}

static inline void checkChild(const char *file, int line, int signal, const char *pattern,
                              void (^body)(void)) {
    Child child = inChild(body);
    regex_t regex;
    CHECK_EQUAL(regcomp(&regex, pattern, REG_EXTENDED | REG_NOSUB), 0);
    if ((child.status & ~WCOREFLAG) != signal || regexec(&regex, child.errors, 0, NULL, 0) != 0) {
        check_fail(file, line, "expected status %d and /%s/, got status %d and:\n%s", signal, pattern,
                   child.status, child.errors);
    }
    regfree(&regex);
}

/// The statements abort, having written something that matches the POSIX extended pattern.
#define CHECK_ABORTS(pattern, ...)                                                                           \
    checkChild(__FILE__, __LINE__, SIGABRT, pattern, ^{                                                      \
        __VA_ARGS__;                                                                                         \
    })

/// The statements write something that matches the pattern, and carry on.
#define CHECK_SAYS(pattern, ...)                                                                             \
    checkChild(__FILE__, __LINE__, 0, pattern, ^{                                                            \
        __VA_ARGS__;                                                                                         \
    })

#endif
