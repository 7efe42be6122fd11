// A message to nil returns zero of every type.

#import <objc/NSObject.h>
#import <objc/message.h>
#import "check.h"

typedef struct {
    long a, b;
} Integers;
typedef struct {
    double a, b;
} Reals;
typedef struct {
    long words[5];
} Large;

@protocol Results
- (id)object:(long)a:(long)b;
- (Integers)integers:(long)a;
- (Reals)reals:(double)a:(double)b;
- (Large)large;
- (long double)extended;
- (_Complex long double)complex;
@end

static id<Results> volatile nobody;

static void checkRegistersAreZeroed(void) {
    CHECK_EQUAL([nobody object:1:2], nil);
    Integers integers = [nobody integers:7];
    CHECK(integers.a == 0 && integers.b == 0);
    Reals reals = [nobody reals:1.5:2.5];
    CHECK(reals.a == 0 && reals.b == 0);
}

static void checkX87StackStaysBalanced(void) {
    for (int i = 0; i < 20; i++) {
        CHECK_EQUAL([nobody extended], 0);
        CHECK(((_Complex long double (*)(id, SEL))objc_msgSend_fp2ret)(nil, @selector(complex)) == 0);
    }
}

static void checkStructInMemory(void) {
    CHECK_EQUAL([nobody large].words[4], 0);

    Large buffer = {{1, 2, 3, 4, 5}};
    Large *(*send)(Large *, id, SEL) = (void *)objc_msgSend_stret;
    CHECK_EQUAL(send(&buffer, nil, @selector(large)), &buffer);
    CHECK_EQUAL(buffer.words[0], 1);
}

int main(void) {
    checkRegistersAreZeroed();
    checkX87StackStaysBalanced();
    checkStructInMemory();
}
