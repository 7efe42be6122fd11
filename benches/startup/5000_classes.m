// 5,000 classes of 20 methods from 20,000 selectors, each class messaged once. Optimizing 100,000
// methods that never run would take minutes.
// flags: -O0

#include "portable.h"

// clang-format off
#define METHOD(name) - (long)name { return 1; }
#define FIVE_METHODS(name) METHOD(name##a) METHOD(name##b) METHOD(name##c) METHOD(name##d) METHOD(name##e)
#define DEFINE(family, n) \
    @interface family##n : NSObject @end \
    @implementation family##n FIVE_METHODS(p##n) FIVE_METHODS(q##n) FIVE_METHODS(r##n) FIVE_METHODS(s##n) @end
#define MESSAGE(family, n) total += [[[family##n alloc] init] p##n##a];

#define TEN(F, family, n) \
    F(family, n##0) F(family, n##1) F(family, n##2) F(family, n##3) F(family, n##4) \
    F(family, n##5) F(family, n##6) F(family, n##7) F(family, n##8) F(family, n##9)
#define HUNDRED(F, family, n) \
    TEN(F, family, n##0) TEN(F, family, n##1) TEN(F, family, n##2) TEN(F, family, n##3) TEN(F, family, n##4) \
    TEN(F, family, n##5) TEN(F, family, n##6) TEN(F, family, n##7) TEN(F, family, n##8) TEN(F, family, n##9)
#define THOUSAND(F, family) \
    HUNDRED(F, family, 0) HUNDRED(F, family, 1) HUNDRED(F, family, 2) HUNDRED(F, family, 3) \
    HUNDRED(F, family, 4) HUNDRED(F, family, 5) HUNDRED(F, family, 6) HUNDRED(F, family, 7) \
    HUNDRED(F, family, 8) HUNDRED(F, family, 9)
#define ALL(F) THOUSAND(F, Ash) THOUSAND(F, Beech) THOUSAND(F, Cedar) THOUSAND(F, Date) THOUSAND(F, Elm)

ALL(DEFINE)

int main(void) {
    long total = 0;
    ALL(MESSAGE)
    return total != 5000;
}
